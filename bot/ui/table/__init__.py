"""Cards and forms that both games use: sheets, orders, notes and the parts of a roll."""
