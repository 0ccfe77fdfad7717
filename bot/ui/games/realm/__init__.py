"""The cards, forms and buttons of the Realm game."""
