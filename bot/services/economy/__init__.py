"""Domains, their coin and their projects."""
