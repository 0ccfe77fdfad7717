"""The economy of domains, which either game may use. Coin is kept in whole numbers."""
