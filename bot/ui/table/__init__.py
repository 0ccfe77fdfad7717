"""Parts of cards that both games use."""
