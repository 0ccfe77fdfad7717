"""The small language in which a GM writes effects: changes to a sheet, a domain or what a character has."""
