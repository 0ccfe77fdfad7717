"""Characters, rolls, scenes and posts, in any game."""
