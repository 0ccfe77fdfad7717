"""Times every command, suggestion, button and form on campaigns made by play."""
