"""The cards of the custom game."""
