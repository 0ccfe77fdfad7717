"""A GM's own rules: the page that holds them, and the arithmetic of its numbers."""
