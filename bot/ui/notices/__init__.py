"""Getting the outbox into Discord."""
