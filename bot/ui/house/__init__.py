"""The cards for the numbers and rolls of the house rules."""
