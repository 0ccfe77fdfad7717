"""Places: reading a pasted region, and their names and numbers."""
