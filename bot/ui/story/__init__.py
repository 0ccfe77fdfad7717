"""Listens to the story's channels, catches up after downtime, and draws the cards that go with that."""
