"""Estimated chances, from battles fought with dice of their own."""

from collections.abc import Sequence
from random import Random

from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel
from bot.services.table import battlefield
from rules.war.battle import deployed, fight_out
from rules.war.orders import Orders
from rules.war.troops import SIDES, Unit

MOST_TRIALS = 300
# Units times trials, which keeps the largest battle as quick to estimate as a small one.
EFFORT = 3000


class Chances(ViewModel):
    trials: int
    rounds: float
    # For the attackers and then the defenders.
    men: tuple[int, ...]
    wins: tuple[int, ...]
    fallen: tuple[int, ...]


def estimate(units: Sequence[Unit], number: int, orders: Orders) -> Chances:
    source = Random(0)  # noqa: S311
    units = deployed(units, orders, number)
    trials = min(MOST_TRIALS, EFFORT // len(units))
    ends = [fight_out(units, number, orders, lambda sides: source.randint(1, sides))[-1] for _ in range(trials)]
    return Chances(
        trials,
        sum(each.number for each in ends) / trials,
        tuple(sum(unit.men for unit in units if unit.side == side) for side in SIDES),
        tuple(sum(each.victor == side for each in ends) for side in SIDES),
        tuple(sum(it.fallen for each in ends for it in each.units if it.side == side) // trials for side in SIDES),
    )


def as_it_stands(ctx: Context, battle_id: int) -> Chances:
    ctx.need_gm("see a battle's chances")
    battle = battlefield.raging(ctx, battle_id, None)
    return estimate(battle.units, battle.round, Orders(edges=battle.edges))
