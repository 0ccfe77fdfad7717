"""What every service is handed: the caller's seat, the action, and the values that it hands back."""
