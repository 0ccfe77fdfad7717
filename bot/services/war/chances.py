"""Estimates each side's chances by fighting a battle many times, with none of the game's dice."""

from collections.abc import Sequence
from random import Random

from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel
from bot.services.table import battlefield
from rules.war.battle import deployed, fight_out
from rules.war.orders import RoundOrders
from rules.war.troops import SIDES, Unit

MOST_TRIALS = 300
# Units times trials, which keeps the largest battle as quick to estimate as a small one.
EFFORT = 3000


class Chances(ViewModel):
    """How often each side won in trial runs of a battle, and what that cost it on average."""

    trials: int
    rounds: float
    # For the attackers and then the defenders.
    men: tuple[int, ...]
    wins: tuple[int, ...]
    fallen: tuple[int, ...]


def estimate(units: Sequence[Unit], number: int, orders: RoundOrders) -> Chances:
    """Fight from round `number` to the end many times. The seed is fixed, so the estimate is always the same."""
    source = Random(0)  # noqa: S311

    def roll(sides: int) -> int:
        return source.randint(1, sides)

    units = deployed(units, orders, number)
    trials = min(MOST_TRIALS, EFFORT // len(units))
    last_rounds = [fight_out(units, number, orders, roll)[-1] for _ in range(trials)]
    men, wins, fallen = [], [], []
    for side in SIDES:
        men.append(sum(unit.men for unit in units if unit.side == side))
        wins.append(sum(last.victor == side for last in last_rounds))
        fallen_in_all = sum(unit.fallen for last in last_rounds for unit in last.units if unit.side == side)
        fallen.append(fallen_in_all // trials)
    rounds = sum(last.number for last in last_rounds) / trials
    return Chances(trials, rounds, tuple(men), tuple(wins), tuple(fallen))


def as_it_stands(ctx: Context, battle_id: int) -> Chances:
    ctx.need_gm("see a battle's chances")
    battle = battlefield.need_unfinished(ctx, battle_id, None)
    return estimate(battle.units, battle.round, RoundOrders(edges=battle.edges))
