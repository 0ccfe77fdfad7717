"""A campaign's own cards."""
