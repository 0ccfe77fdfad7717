"""Realm at the table."""
