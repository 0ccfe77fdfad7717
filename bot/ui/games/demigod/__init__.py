"""The cards, forms and buttons of the Demigod game."""
