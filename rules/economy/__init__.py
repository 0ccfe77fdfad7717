"""Domains, which either game may use. Coin is kept in whole numbers."""
