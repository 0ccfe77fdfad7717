"""The core that every service uses: its context or action, the view models it returns, and who sees them."""
