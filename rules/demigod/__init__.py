"""Demigod: d10 pools, invented abilities and opposed victories."""
