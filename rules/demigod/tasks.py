"""Long-term tasks."""

from collections import Counter
from collections.abc import Collection, Sequence


def advance(progress: int, successes: int) -> int:
    """Successes add up, and an attempt with none starts the task over."""
    return progress + successes if successes else 0


def attempts_left(attempts: int, tried: Sequence[int], player: int) -> int:
    """Each player has the attempts that were released, less their own."""
    return max(0, attempts - tried.count(player))


def spend_attempt(
    attempts: int, tried: Sequence[int], player: int, party: Collection[int]
) -> tuple[int, tuple[int, ...]]:
    """An attempt that the whole party has made is struck off."""
    made = Counter([*tried, player])
    if all(made[each] for each in party):
        return attempts - 1, tuple((made - Counter(set(made))).elements())
    return attempts, tuple(made.elements())
