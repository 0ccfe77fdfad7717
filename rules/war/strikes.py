"""One exchange of blows, and the morale checks that follow it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.dice import Dice, Modifier
from rules.realm import checks
from rules.realm.checks import Challenge, Check
from rules.war.orders import BEATS, Orders, Stance
from rules.war.troops import SIDES, WINGS, Side, Unit, Wing, enemy_of, in_wing, standing

BETTER_STANCE = 20
FLANKING = 20
BOWS_AT_CLOSE_QUARTERS = -10
LED = 10
# At most this many can fight each man of the enemy wing.
FRONTAGE = 2
MEN_A_SPELL_DIE = 5
SHAKEN_AT_TENTHS = 3


@dataclass(frozen=True)
class Strike:
    """By a unit, given by its place in the list, or with no unit or check by a hero's spell."""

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
class Nerve:
    unit: int
    check: Check


@dataclass(frozen=True)
class Exchange:
    strikes: tuple[Strike, ...] = ()
    nerves: tuple[Nerve, ...] = ()


def tenths_landing(check: Check) -> int:
    return max(1, min(10, 5 + (check.degrees if check.passed else -check.degrees)))


def wing_stance(units: Iterable[Unit], orders: Orders) -> Stance | None:
    """Where allies in one wing differ, it is the stance of the most men."""
    men: Counter[Stance] = Counter()
    for unit in units:
        men[orders.stance(unit)] += unit.standing
    return max(men, key=men.__getitem__, default=None)


def _led(unit: Unit, orders: Orders) -> tuple[Modifier, ...]:
    """A wing follows one leader."""
    leaders = (it.hero for it in orders.helps if (it.kind, it.side, it.wing) == ("lead", unit.side, unit.position))
    return tuple(Modifier(f"led by {hero}", LED) for hero in leaders)[:1]


def _modifiers(unit: Unit, facing: Stance | None, orders: Orders) -> Iterator[Modifier]:
    if BEATS[stance := orders.stance(unit)] == facing:
        yield Modifier(f"{stance} beats {facing}", BETTER_STANCE)
    if unit.flanking:
        yield Modifier("flanking", FLANKING)
    if unit.profile.shoots:
        yield Modifier("close quarters", BOWS_AT_CLOSE_QUARTERS)
    yield from _led(unit, orders)
    yield from (Modifier(it.name, it.amount) for it in orders.edges if (it.side, it.wing) == (unit.side, unit.position))


def _wounds(men: int, tenths: int, blow: int, enemies: Mapping[int, Unit]) -> tuple[tuple[int, int], ...]:
    """Each enemy unit takes its share by size."""
    whole = standing(enemies.values())
    return tuple(
        (at, men * tenths * max(0, blow - enemy.profile.guard) * enemy.standing // (10 * whole))
        for at, enemy in enemies.items()
    )


def _strikes(
    units: Sequence[Unit], side: Side, wing: Wing, orders: Orders, dice: Dice, volley: bool
) -> Iterator[Strike]:
    if not (enemies := in_wing(units, enemy_of(side), wing)):
        return
    ours = {at: unit for at, unit in in_wing(units, side, wing).items() if orders.stance(unit) != "withdraw"}
    present, facing = standing(ours.values()), wing_stance(enemies.values(), orders)
    fighting = present if volley else min(present, FRONTAGE * standing(enemies.values()))
    for at, unit in ours.items():
        if volley and not unit.profile.shoots:
            continue
        modifiers = () if volley else tuple(_modifiers(unit, facing, orders))
        check = checks.roll(Challenge("Skill", unit.profile.skill, modifiers), dice)
        men, tenths = max(1, unit.standing * fighting // present), tenths_landing(check)
        face, damage = dice(10), unit.profile.damage
        yield Strike(side, wing, at, "", check, men, tenths, face, damage, _wounds(men, tenths, face + damage, enemies))
    for spell in () if volley else orders.helps:
        if (spell.kind, spell.side, spell.wing) == ("spell", side, wing):
            men, face = MEN_A_SPELL_DIE * spell.dice, dice(10)
            wounds = _wounds(men, 10, face + spell.damage, enemies)
            yield Strike(side, wing, None, spell.hero, None, men, 10, face, spell.damage, wounds)


def _nerve(before: Unit, after: Unit, orders: Orders, dice: Dice) -> Check | None:
    past = after.fallen * 10 // after.men - SHAKEN_AT_TENTHS
    if after.fallen == before.fallen or past < 0 or not after.standing:
        return None
    losses = (Modifier("losses", -10 * past),) if past else ()
    return checks.roll(Challenge("Morale", after.profile.morale, (*losses, *_led(after, orders))), dice)


def exchange(
    units: Sequence[Unit], orders: Orders, dice: Dice, *, volley: bool = False
) -> tuple[tuple[Unit, ...], Exchange]:
    """Everyone strikes at once. In a volley only those who shoot do, all of them, and with no modifier."""
    strikes = tuple(it for side in SIDES for wing in WINGS for it in _strikes(units, side, wing, orders, dice, volley))
    taken: Counter[int] = Counter()
    for strike in strikes:
        taken.update(dict(strike.wounds))
    after, nerves = list(units), []
    for at in sorted(taken, key=lambda at: (units[at].side, at)):
        after[at] = replace(units[at], wounds=units[at].wounds + taken[at])
        if check := _nerve(units[at], after[at], orders, dice):
            nerves.append(Nerve(at, check))
            after[at] = replace(after[at], fled=not check.passed)
    return tuple(after), Exchange(strikes, tuple(nerves))
