"""Fights a round of a battle from deployment to morale, and decides which side has won."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from rules.dice import Dice
from rules.war.orders import HeroAid, RoundOrders
from rules.war.strikes import Exchange, exchange
from rules.war.troops import (
    SIDES,
    WINGS,
    WOUNDS_A_MAN,
    Side,
    Unit,
    Wing,
    enemy_of,
    even_split,
    in_wing,
    march,
    on_the_field,
    standing,
)

LAST_ROUND = 4
Victor = Literal[Side, "tie"]


@dataclass(frozen=True)
class Round:
    """The full record of one round of a battle.

    Its three lists of units are in the same order: as they met, as they ended, and as they start the next round.
    """

    number: int
    met: tuple[Unit, ...]
    ended: tuple[Unit, ...]
    units: tuple[Unit, ...]
    rallied: tuple[int, ...]
    volley: Exchange
    melee: Exchange
    victor: Victor | None


def deployed(units: Sequence[Unit], orders: RoundOrders, number: int) -> tuple[Unit, ...]:
    """The units after this round's marches.

    A commander who has not deployed for the first round is split evenly. So is a side's last reserve.
    """
    marches = list(orders.marches)
    if number == 1:
        placed = {each.commander for each in orders.marches}
        marches += even_split(unit for unit in units if unit.position == "reserve" and unit.commander not in placed)
    units = march(units, marches)

    empty_sides = [side for side in SIDES if not standing(on_the_field(units, side))]
    last_reserves = [unit for unit in units if unit.side in empty_sides and unit.position == "reserve"]
    return march(units, even_split(last_reserves))


def _rally(units: Sequence[Unit], orders: RoundOrders) -> tuple[tuple[Unit, ...], tuple[int, ...]]:
    """The units after each rally brings back the largest that fled from its wing, and the indexes of those rallied."""
    after = list(units)
    rallied = []
    for hero in orders.helps:
        if hero.kind != "rally":
            continue
        where = (hero.side, hero.wing)
        fled = [at for at, unit in enumerate(after) if unit.fled and (unit.side, unit.position) == where]
        if fled:
            largest = max(fled, key=lambda at: after[at].men - after[at].fallen)
            rallied.append(largest)
            after[largest] = replace(after[largest], fled=False)
    return tuple(after), tuple(rallied)


def _contested(units: Sequence[Unit]) -> list[int]:
    """The indexes of the wings in which both sides have men standing."""
    return [at for at, wing in enumerate(WINGS) if all(in_wing(units, side, wing) for side in SIDES)]


def _close_in(units: Sequence[Unit]) -> tuple[Unit, ...]:
    """Move armies that face each other nowhere to the center, or they would change places for ever."""
    if _contested(units):
        return tuple(units)
    return tuple(replace(it, position="center") if it.standing and it.position != "reserve" else it for it in units)


def nearest_wing(units: Sequence[Unit], side: Side, wing: Wing) -> Wing:
    """That wing if the side has men standing in it, and otherwise the nearest in which it has."""
    manned = [each for each in WINGS if in_wing(units, side, each)]
    return min(manned, key=lambda each: abs(WINGS.index(each) - WINGS.index(wing)), default=wing)


def redirected(helps: Sequence[HeroAid], units: Sequence[Unit]) -> tuple[HeroAid, ...]:
    """Point each leader and spell at the nearest men. Orders are sealed, so a hero's wing may turn out empty."""
    found = []
    for each in helps:
        if each.kind == "rally":
            found.append(each)
        else:
            side = each.side if each.kind == "lead" else enemy_of(each.side)
            found.append(replace(each, wing=nearest_wing(units, side, each.wing)))
    return tuple(found)


def _wheel(units: Sequence[Unit]) -> Iterator[Unit]:
    """Move each unit that has no enemy before it to the nearest wing where there is fighting."""
    contested = _contested(units)
    for unit in units:
        if unit.position == "reserve" or not (unit.standing and contested) or WINGS.index(unit.position) in contested:
            yield replace(unit, flanking=False) if unit.flanking else unit
        else:
            _, nearest = min((abs(at - WINGS.index(unit.position)), at) for at in contested)
            yield replace(unit, position=WINGS[nearest], flanking=True)


def share(units: Sequence[Unit], side: Side) -> Fraction:
    """The fraction of its strength that a side has left. Wounds and flight both cost strength, by weight."""
    ours = [unit for unit in units if unit.side == side]
    left = sum(unit.wounds_left * unit.profile.weight for unit in ours)
    return Fraction(left, max(1, WOUNDS_A_MAN * sum(unit.full_weight for unit in ours)))


def ahead(units: Sequence[Unit]) -> Victor:
    """The side with the larger share of its strength left."""
    attackers, defenders = (share(units, side) for side in SIDES)
    if attackers == defenders:
        return "tie"
    return "attackers" if attackers > defenders else "defenders"


def victor(units: Sequence[Unit], rounds_fought: int) -> Victor | None:
    routed = any(share(units, side) < Fraction(1, 2) for side in SIDES)
    return ahead(units) if routed or rounds_fought >= LAST_ROUND else None


def decisive_reserve(units: Sequence[Unit]) -> Side | None:
    """The side that would not be ahead, or level, if only the men on the field were counted."""
    in_all = ahead(units)
    in_sight = ahead([unit for unit in units if unit.position != "reserve"])
    if in_all == in_sight:
        return None
    if in_all != "tie":
        return in_all
    return "attackers" if in_sight == "defenders" else "defenders"


def _withdrawing(units: Sequence[Unit], orders: RoundOrders) -> list[Side]:
    """The sides whose every unit on the field withdraws."""
    leaving = []
    for side in SIDES:
        stances = {orders.stance(unit) for unit in on_the_field(units, side) if unit.standing}
        if stances == {"withdraw"}:
            leaving.append(side)
    return leaving


def fight(units: Sequence[Unit], number: int, orders: RoundOrders, dice: Dice) -> Round:
    """Fight one round: deploy, rally, shoot a volley if it is the first, and then close for the melee."""
    units, rallied = _rally(deployed(units, orders, number), orders)
    met = _close_in(units)
    orders = replace(orders, helps=redirected(orders.helps, met))
    leaving = _withdrawing(met, orders)
    if number == 1:
        units, volley = exchange(met, orders, dice, "volley")
    else:
        units, volley = met, Exchange()
    units, melee = exchange(units, orders, dice, "first melee" if number == 1 else "later melee")
    if leaving:
        winner: Victor = "tie" if len(leaving) > 1 else enemy_of(leaving[0])
        return Round(number, met, units, units, rallied, volley, melee, winner)
    # Those who withdraw while their allies fight on are as good as fled.
    units = tuple(replace(it, fled=True) if it.standing and orders.stance(it) == "withdraw" else it for it in units)
    return Round(number, met, units, tuple(_wheel(units)), rallied, volley, melee, victor(units, number))


def fight_out(units: Sequence[Unit], number: int, orders: RoundOrders, dice: Dice) -> list[Round]:
    """Fight to the end, in the same stances. Marches and heroes' actions count only for the first of these rounds."""
    rounds = [fight(units, number, orders, dice)]
    later_orders = replace(orders, marches=(), helps=())
    while rounds[-1].victor is None:
        last = rounds[-1]
        rounds.append(fight(last.units, last.number + 1, later_orders, dice))
    return rounds
