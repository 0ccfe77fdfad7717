"""Rounds, in either game: everyone has one action, and may take it in any order unless the scene uses initiative."""

from collections.abc import Iterable, Mapping

INITIATIVE = "Agility"


def actions_left(granted: int, spent: int) -> int:
    return max(0, 1 + granted - spent)


def initiative(stats: Mapping[str, int]) -> int:
    """A character's place in the order of acting. The highest acts first."""
    return stats[INITIATIVE]


def must_wait(own: Mapping[str, int], yet_to_act: Iterable[Mapping[str, int]]) -> bool:
    """Whether someone with a higher initiative has yet to act. Those who tie may act in either order."""
    return any(initiative(other) > initiative(own) for other in yet_to_act)
