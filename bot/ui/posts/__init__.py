"""The cards for posts."""
