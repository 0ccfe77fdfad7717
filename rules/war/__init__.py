"""Major battles between armies, which are a house rule."""
