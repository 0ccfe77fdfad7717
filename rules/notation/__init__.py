"""Free dice, such as `2d6+3`, `4d6kh3` or `6x4d6 # stats`."""

from rules.notation.reading import looks_like_dice, read
from rules.notation.terms import Target
from rules.notation.throws import Face, Group, Throw, Throws, roll

__all__ = ["Face", "Group", "Target", "Throw", "Throws", "looks_like_dice", "read", "roll"]
