"""One small language for what changes: on a sheet, on a domain, or among the things that a character has."""
