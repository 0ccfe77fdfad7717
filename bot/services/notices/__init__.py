"""Notices, which are the messages that are not replies: their outbox, and keeping live ones up to date."""
