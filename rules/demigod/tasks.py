"""Demigod's long-term tasks: how progress adds up, and how many attempts each player has."""

from collections import Counter
from collections.abc import Collection, Sequence


def advance(progress: int, successes: int) -> int:
    """The progress after an attempt. Successes add up, and an attempt with none starts the task over."""
    return progress + successes if successes else 0


def attempts_left(attempts: int, tried: Sequence[int], player: int) -> int:
    """How many attempts a player has: those that were released, less their own."""
    return max(0, attempts - tried.count(player))


def spend_attempt(
    attempts: int, tried: Sequence[int], player: int, party: Collection[int]
) -> tuple[int, tuple[int, ...]]:
    """The new `attempts` and `tried` after a player's attempt. One that the whole party has made is struck off."""
    made = Counter([*tried, player])
    if all(made[each] for each in party):
        one_each = Counter(set(made))
        return attempts - 1, tuple((made - one_each).elements())
    return attempts, tuple(made.elements())
