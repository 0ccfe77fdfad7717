"""How Demigod looks."""
