"""The services of the Realm game: d100 checks, combat, wounds, spells and runes."""
