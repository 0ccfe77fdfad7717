"""The real bot in a simulated Discord, for the demo and the play tests."""
