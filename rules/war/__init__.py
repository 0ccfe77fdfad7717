"""Major battles, a house rule."""
