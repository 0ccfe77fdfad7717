"""The map, and the cards and forms of places."""
