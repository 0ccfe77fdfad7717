"""Posts in character, whichever way they come: who speaks, the actions in their brackets, and /say."""
