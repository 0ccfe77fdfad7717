"""Realm: d100 checks, wounds, magic, runes, fate and domains."""
