"""Demigod at the table."""
