"""Effects, applied through the same services as the single commands."""
