"""What both games share: a source of faces, and named modifiers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

Dice = Callable[[int], int]
"""Given a number of sides, returns one face."""


def throw(dice: Dice, count: int, sides: int) -> tuple[int, ...]:
    return tuple(dice(sides) for _ in range(count))


@dataclass(frozen=True)
class Modifier:
    """One term of a roll's working. `claimed` marks one that a player typed, which the GM has not granted."""

    source: str
    amount: int
    claimed: bool = False


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)
