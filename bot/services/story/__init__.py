"""Reading ordinary messages into the story: where, from whom, and each player's private thread."""
