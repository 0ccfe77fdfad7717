"""The basics of a roll in either game: the function that rolls a die, and named modifiers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.errors import Refusal

Dice = Callable[[int], int]
"""Given a number of sides, returns one face."""


class NotRolledYet(Refusal):
    """Raised for a die in a forecast, which rolls nothing."""


def no_dice(sides: int) -> int:
    raise NotRolledYet("That needs dice, which are not rolled yet.")


def middle_face(sides: int) -> int:
    """Stands in for a die where effects are only being checked, or shown as a sample."""
    return (sides + 1) // 2


def throw(dice: Dice, count: int, sides: int) -> tuple[int, ...]:
    return tuple(dice(sides) for _ in range(count))


@dataclass(frozen=True)
class Modifier:
    """A named bonus or penalty on a roll. `claimed` marks one that a player typed, which the GM has not granted."""

    source: str
    amount: int
    claimed: bool = False


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)
