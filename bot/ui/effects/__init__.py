"""How effects and their results look."""
