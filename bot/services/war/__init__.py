"""Major battles."""
