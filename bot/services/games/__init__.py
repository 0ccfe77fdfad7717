"""Each game's own services, and the registry through which the shared ones reach them."""
