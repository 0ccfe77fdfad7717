"""What every card, form and reply is made of."""
