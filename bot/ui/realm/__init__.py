"""How Realm looks."""
