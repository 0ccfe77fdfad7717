"""The death save, made in bulk."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules.war.troops import Side, Unit

WINNERS_EIGHTHS = 5
LOSERS_EIGHTHS = 3


@dataclass(frozen=True)
class Toll:
    side: Side
    commander: int
    role: str
    fallen: int
    dead: int


def tolls(units: Sequence[Unit], winner: Side | None) -> list[Toll]:
    """Survivors are counted for each commander's role, and rounded down."""
    fallen: Counter[tuple[Side, int, str]] = Counter()
    for unit in units:
        fallen[unit.side, unit.commander, unit.role] += unit.fallen
    return [
        Toll(side, commander, role, men, men - men * (WINNERS_EIGHTHS if side == winner else LOSERS_EIGHTHS) // 8)
        for (side, commander, role), men in fallen.items()
        if men
    ]
