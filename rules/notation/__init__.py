"""Free dice, such as `2d6+3`, `4d6kh3` or `6x4d6 # stats`."""

from rules.notation.grammar import looks_like_dice
from rules.notation.throws import Face, Group, Throw, Throws, roll

__all__ = ["Face", "Group", "Throw", "Throws", "looks_like_dice", "roll"]
