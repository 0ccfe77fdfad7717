"""Works out how many of a battle's fallen men die, by making their death saves in bulk."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules.war.troops import Side, Unit

WINNERS_EIGHTHS = 5
LOSERS_EIGHTHS = 3


@dataclass(frozen=True)
class Casualties:
    """The casualties among one commander's men of one role: how many fell, and how many of those died."""

    side: Side
    commander: int
    role: str
    fallen: int
    dead: int


def tolls(units: Sequence[Unit], winner: Side | None) -> list[Casualties]:
    """The casualties for each role under each commander. Survivors are rounded down."""
    fallen: Counter[tuple[Side, int, str]] = Counter()
    for unit in units:
        fallen[unit.side, unit.commander, unit.role] += unit.fallen
    found = []
    for (side, commander, role), men in fallen.items():
        if not men:
            continue
        eighths = WINNERS_EIGHTHS if side == winner else LOSERS_EIGHTHS
        survivors = men * eighths // 8
        found.append(Casualties(side, commander, role, fallen=men, dead=men - survivors))
    return found
