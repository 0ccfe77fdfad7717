"""The rules of a Realm character sheet: stats, their bonuses and wounds."""

from rules.dice import Dice, throw

SHORT = {
    "Weapon Skill": "WS",
    "Ballistic Skill": "BS",
    "Strength": "S",
    "Toughness": "T",
    "Agility": "Ag",
    "Intelligence": "Int",
    "Willpower": "WP",
    "Fellowship": "Fel",
}
STATS = tuple(SHORT)
ALIASES = {word.lower(): name for name, short in SHORT.items() for word in (name, short)} | {
    "agi": "Agility",
    "str": "Strength",
    "will power": "Willpower",
}
# Columns of other games' stat blocks, which have no place on this sheet.
LACKING = frozenset({"m", "i", "dex", "a", "ld", "cl", "mag", "ip", "fp", "sb", "tb"})
DEFAULT_STAT = 30
MAX_POWER = 4


def bonus(stat: int) -> int:
    return stat // 10


def max_wounds(toughness: int, granted: int = 0) -> int:
    return max(1, 10 + bonus(toughness) + granted)


def roll_stats(dice: Dice) -> dict[str, tuple[int, ...]]:
    """Two d10 for each stat, in the sheet's order."""
    return {name: throw(dice, 2, 10) for name in STATS}


def rolled_stat(faces: tuple[int, ...]) -> int:
    return 20 + sum(faces)


def wounds_are_legal(left: int, standing: bool, is_pc: bool) -> bool:
    """Whether wounds and state agree. Anyone with wounds left is on their feet, and at 0 only a PC may be."""
    if left < 0:
        return False
    if left > 0:
        return standing
    return is_pc or not standing


def wounds_within(wounds: int, most: int) -> int:
    """Clamp wounds, so that healing stops at the maximum and harm at 0."""
    return min(most, max(0, wounds))
