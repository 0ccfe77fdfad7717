"""The custom game, whose numbers and rolls all come from the house rules."""
