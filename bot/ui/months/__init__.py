"""The cards and forms of a turn."""
