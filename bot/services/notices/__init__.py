"""Messages that are not replies: the outbox, and notices that follow the state."""
