"""Delivers the outbox's notices to Discord."""
