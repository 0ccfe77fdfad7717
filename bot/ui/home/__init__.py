"""The inbox, help and the rules."""
