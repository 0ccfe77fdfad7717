"""Resolves one exchange of blows in a battle, and the morale checks that follow it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import Literal

from rules.dice import Dice, Modifier
from rules.realm import checks
from rules.realm.checks import Challenge, Check
from rules.war.orders import BEATS, RoundOrders, Stance
from rules.war.troops import SIDES, WINGS, WOUNDS_A_MAN, Side, Unit, Wing, enemy_of, in_wing, on_the_field, weight

BETTER_STANCE = 20
FLANKING = 20
BOWS_AT_CLOSE_QUARTERS = -10
LED = 10
# How much of a side can strike from one wing in the first round. With no limit, an army massed in one wing would
# rout a third of an evenly split one before the rest could come round.
ROOM_IN_A_WING = Fraction(2, 5)
MEN_A_SPELL_DIE = 5
SHAKEN_AT_TENTHS = 3

# The first round has a volley and then the first melee. Each later round has one melee.
Phase = Literal["volley", "first melee", "later melee"]


@dataclass(frozen=True)
class Strike:
    """One attack from a wing, with its dice and the wounds that it dealt.

    `unit` is the attacker's index in the list of units. A hero's spell has no unit and no check.
    """

    side: Side
    wing: Wing
    unit: int | None
    hero: str
    check: Check | None
    men: int
    tenths: int
    face: int
    damage: int
    # The place of each enemy unit, and the wounds that it takes.
    wounds: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class MoraleCheck:
    """A morale check, and the index of the unit that made it."""

    unit: int
    check: Check


@dataclass(frozen=True)
class Exchange:
    """The strikes of one volley or melee, and the morale checks that followed."""

    strikes: tuple[Strike, ...] = ()
    nerves: tuple[MoraleCheck, ...] = ()


def tenths_landing(check: Check) -> int:
    """How many tenths of a unit's blows land: 5, moved by the check's degrees, and always from 1 to 10."""
    degrees = check.degrees if check.passed else -check.degrees
    return max(1, min(10, 5 + degrees))


def wing_stance(units: Iterable[Unit], orders: RoundOrders) -> Stance | None:
    """The stance of a whole wing. Where allies in it differ, it is the stance of the most men."""
    men: Counter[Stance] = Counter()
    for unit in units:
        men[orders.stance(unit)] += unit.standing
    return max(men, key=men.__getitem__, default=None)


def _led(unit: Unit, orders: RoundOrders) -> tuple[Modifier, ...]:
    """The bonus from a hero who leads the unit's wing, if one does. A wing follows only one leader."""
    for action in orders.helps:
        if (action.kind, action.side, action.wing) == ("lead", unit.side, unit.position):
            return (Modifier(f"led by {action.hero}", LED),)
    return ()


def _modifiers(unit: Unit, facing: Stance | None, orders: RoundOrders) -> Iterator[Modifier]:
    stance = orders.stance(unit)
    if BEATS[stance] == facing:
        yield Modifier(f"{stance} beats {facing}", BETTER_STANCE)
    if unit.flanking:
        yield Modifier("flanking", FLANKING)
    if unit.profile.shoots:
        yield Modifier("close quarters", BOWS_AT_CLOSE_QUARTERS)
    yield from _led(unit, orders)
    for edge in orders.edges:
        if (edge.side, edge.wing) == (unit.side, unit.position):
            yield Modifier(edge.name, edge.amount)


def _wounds(men: int, tenths: int, blow: int, enemies: Mapping[int, Unit]) -> tuple[tuple[int, int], ...]:
    """The index of each enemy unit and the wounds that it takes, which are its share by weight."""
    whole = weight(enemies.values())
    wounds = []
    for at, enemy in enemies.items():
        past_guard = max(0, blow - enemy.profile.guard)
        wounds.append((at, men * tenths * past_guard * enemy.weight // (10 * whole)))
    return tuple(wounds)


def _men_with_room(unit: Unit, wing_weight: int, side_weight: int) -> int:
    """How many of a unit's men can strike in the first melee, to the nearest man and at least one."""
    room = ceil(side_weight * ROOM_IN_A_WING)
    if wing_weight <= room:
        return unit.standing
    return max(1, round(Fraction(unit.standing * room, wing_weight)))


def _strikes(
    units: Sequence[Unit], side: Side, wing: Wing, orders: RoundOrders, dice: Dice, phase: Phase
) -> Iterator[Strike]:
    """The strikes of one side's wing: first its units', and then its heroes' spells."""
    volley = phase == "volley"
    # If arrows fell only straight ahead, an army would escape most of them by leaving two wings empty.
    in_reach = WINGS if volley else (wing,)
    enemies = {at: unit for each in in_reach for at, unit in in_wing(units, enemy_of(side), each).items()}
    if not enemies:
        return
    ours = {at: unit for at, unit in in_wing(units, side, wing).items() if orders.stance(unit) != "withdraw"}
    wing_weight = weight(ours.values())
    side_weight = sum(unit.full_weight for unit in on_the_field(units, side))
    facing = wing_stance(enemies.values(), orders)
    for at, unit in ours.items():
        if volley and not unit.profile.shoots:
            continue
        modifiers = () if volley else tuple(_modifiers(unit, facing, orders))
        check = checks.roll(Challenge("Skill", unit.profile.skill, modifiers), dice)
        men = _men_with_room(unit, wing_weight, side_weight) if phase == "first melee" else unit.standing
        tenths = tenths_landing(check)
        face = dice(10)
        wounds = _wounds(men, tenths, face + unit.profile.damage, enemies)
        yield Strike(side, wing, at, "", check, men, tenths, face, unit.profile.damage, wounds)
    if volley:
        return
    for spell in orders.helps:
        if (spell.kind, spell.side, spell.wing) == ("spell", side, wing):
            men = MEN_A_SPELL_DIE * spell.dice
            face = dice(10)
            wounds = _wounds(men, 10, face + spell.damage, enemies)
            yield Strike(side, wing, None, spell.hero, None, men, 10, face, spell.damage, wounds)


def _morale_check(before: Unit, after: Unit, orders: RoundOrders, dice: Dice) -> Check | None:
    """Roll a unit's morale, if it has just been wounded and has taken enough wounds in all to be shaken."""
    past = after.wounds * 10 // (after.men * WOUNDS_A_MAN) - SHAKEN_AT_TENTHS
    if after.wounds == before.wounds or past < 0 or not after.standing:
        return None
    losses = (Modifier("losses", -10 * past),) if past else ()
    return checks.roll(Challenge("Morale", after.profile.morale, (*losses, *_led(after, orders))), dice)


def exchange(units: Sequence[Unit], orders: RoundOrders, dice: Dice, phase: Phase) -> tuple[tuple[Unit, ...], Exchange]:
    """Have every unit strike at once, and then check morale. Returns the units afterwards, and the record.

    In a volley only those who shoot strike, at the whole enemy field and with no modifier.
    """
    strikes: list[Strike] = []
    for side in SIDES:
        for wing in WINGS:
            strikes += _strikes(units, side, wing, orders, dice, phase)
    taken: Counter[int] = Counter()
    for strike in strikes:
        taken.update(dict(strike.wounds))
    after = list(units)
    nerves = []
    for at in sorted(taken, key=lambda at: (units[at].side, at)):
        after[at] = replace(units[at], wounds=units[at].wounds + taken[at])
        if check := _morale_check(units[at], after[at], orders, dice):
            nerves.append(MoraleCheck(at, check))
            after[at] = replace(after[at], fled=not check.passed)
    return tuple(after), Exchange(tuple(strikes), tuple(nerves))
