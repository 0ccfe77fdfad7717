"""The numbers and rolls of a campaign's house rules, beside those of its game."""
