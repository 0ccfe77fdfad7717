"""Where a person starts: their inbox, help and the rules."""
