"""Campaigns made by seeded play, through the real commands."""
