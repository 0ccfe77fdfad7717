"""The rules for naming places on the map."""
