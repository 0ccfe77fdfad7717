"""Each game's own cards and forms, and the registry through which the shared ones reach them."""
