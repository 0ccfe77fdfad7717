"""What a player or GM can do, and who may. Nothing here knows Discord."""
