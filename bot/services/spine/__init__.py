"""What every service is handed: the caller's ctx, the action, and the values that it hands back."""
