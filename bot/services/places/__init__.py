"""Places: the truth of them, what each character knows, and who holds them."""
