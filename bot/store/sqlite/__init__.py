"""The SQLite backend, with one thread that writes and a few that read."""
