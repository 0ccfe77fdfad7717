"""Reads and rolls ordinary dice notation, such as `2d6+3`, `4d6kh3` or `6x4d6 # stats`."""

from rules.notation.dice_reader import looks_like_dice, read
from rules.notation.roller import DiceGroup, Face
from rules.notation.terms import Target
from rules.notation.throws import Throw, Throws, roll

__all__ = ["DiceGroup", "Face", "Target", "Throw", "Throws", "looks_like_dice", "read", "roll"]
