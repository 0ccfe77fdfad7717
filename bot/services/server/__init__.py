"""Campaigns in a server, and the installation's housekeeping."""
