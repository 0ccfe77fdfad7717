"""The names of places."""
