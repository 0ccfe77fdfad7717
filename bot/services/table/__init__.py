"""What both games share: the roster, scene rounds, rolls from a sheet, orders, items and conditions."""
