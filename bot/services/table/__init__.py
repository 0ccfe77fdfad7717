"""What the games build on: who is there, whose round it is, and what they have ordered."""
