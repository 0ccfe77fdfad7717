"""A turn from its opening to its close."""
