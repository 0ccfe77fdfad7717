"""Cards and forms for characters, rolls, scenes and posts, in any game."""
