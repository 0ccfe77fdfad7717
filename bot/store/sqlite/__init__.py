"""SQLite: one thread that writes, and a few that read."""
