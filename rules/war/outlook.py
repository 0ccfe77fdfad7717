"""Works out who is winning a battle and why, from what both sides can see."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.war.battle import Victor, ahead, decisive_reserve, share, victor
from rules.war.troops import SIDES, Side, Unit

Reason = Literal["not begun", "losses", "reserve", "withdrawal", "unknown"]


@dataclass(frozen=True)
class Outlook:
    """The side that is winning or has won, and why."""

    leader: Victor
    reason: Reason
    # The percentage of its strength on the field that each side has lost.
    lost: dict[Side, int]


def outlook(units: Sequence[Unit], rounds_fought: int, winner: Victor | None, *, withdrew: bool = False) -> Outlook:
    """How a battle stands. A reserve is secret, so it is left out unless it has decided the battle.

    `withdrew` says whether anyone was ordered to withdraw, which the units do not show.
    """
    in_sight = [unit for unit in units if unit.position != "reserve"]
    lost = {side: round(100 * (1 - share(in_sight, side))) for side in SIDES}
    if winner is None:
        return Outlook(ahead(in_sight), "losses" if rounds_fought else "not begun", lost)
    if winner != victor(units, rounds_fought):
        return Outlook(winner, "withdrawal" if withdrew else "unknown", lost)
    return Outlook(winner, "reserve" if decisive_reserve(units) else "losses", lost)
