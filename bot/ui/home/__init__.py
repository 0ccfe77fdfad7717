"""The home cards that /play opens, the inbox, /help and /rules."""
