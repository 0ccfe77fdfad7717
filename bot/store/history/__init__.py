"""What each action changed, and taking it back."""
