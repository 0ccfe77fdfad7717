"""Cards, forms, the router and the reply path."""
