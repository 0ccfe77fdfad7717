"""Fights a battle's next round with the orders as they stand, and records what happened."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import FollowUp
from bot.services.spine.view_models import ViewModel
from bot.services.table import battlefield
from bot.services.war import armies, boards, heroes
from bot.store.models.battles import Battle, FoughtRound, HeroAction
from bot.store.models.characters import Character
from rules.war.battle import Round, decisive_reserve, fight, fight_out, nearest_wing, redirected, victor
from rules.war.orders import HeroAid, RoundOrders, Stance
from rules.war.strikes import wing_stance
from rules.war.troops import SIDES, WINGS, March, Side, Unit, Wing, enemy_of, in_wing, on_the_field, standing


@dataclass(frozen=True)
class WingResult:
    """What became of one side's men in one wing, in one round."""

    side: Side
    wing: Wing
    stance: Stance
    men: int
    fell: int
    # By role, the men who fled and those who were rallied.
    fled: tuple[tuple[str, int], ...]
    rallied: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class SideStrength:
    """A side's commanders, and how many of its men on the field still stand after a round."""

    side: Side
    commanders: tuple[str, ...]
    standing: int
    men: int


class RoundFought(ViewModel, kind="battle round"):
    """The event for a round that has been fought. It holds only what was on the field, and so no reserve."""

    is_story = True

    clash_id: int
    name: str
    number: int
    strengths: tuple[SideStrength, ...]
    fronts: tuple[WingResult, ...]
    helps: tuple[HeroAid, ...]
    victor: str


class ReserveDecided(ViewModel, kind="reserve decided"):
    """The event that says that men in reserve decided a battle, which those in sight do not explain.

    It has no numbers, which are still their side's secret.
    """

    is_story = True

    side: Side


class RoundDice(ViewModel):
    """Every roll of one round of battle, for the card behind its Dice button."""

    clash_id: int
    fought: Round
    names: Mapping[int, str]
    # The wings where a spell was cast by someone whose numbers are hidden from the reader.
    veiled: Sequence[tuple[Side, Wing]]


def _by_role(units: Iterable[Unit]) -> tuple[tuple[str, int], ...]:
    men = Counter[str]()
    for unit in units:
        men[unit.role] += unit.men - unit.fallen
    return tuple(men.items())


def _front(fought: Round, orders: RoundOrders, side: Side, wing: Wing) -> WingResult | None:
    met = in_wing(fought.met, side, wing)
    stance = wing_stance(met.values(), orders)
    if stance is None:
        return None
    ended = [fought.ended[at] for at in met]
    fell = sum(each.fallen for each in ended) - sum(each.fallen for each in met.values())
    fled = _by_role(each for each in ended if each.fled)
    rallied = _by_role(each for at, each in met.items() if at in fought.rallied)
    return WingResult(side, wing, stance, standing(met.values()), fell, fled, rallied)


def _strength(fought: Round, side: Side, everyone: list[armies.Army]) -> SideStrength:
    units = on_the_field(fought.ended, side)
    commanders = tuple(each.name for each in everyone if each.side == side)
    return SideStrength(side, commanders, standing(units), sum(unit.men for unit in units))


def reserve_decided(battle: Battle) -> ReserveDecided | None:
    """Explain a result that hangs on men in reserve. One that comes of a withdrawal does not."""
    if battle.victor and battle.victor != victor(battle.units, battle.round - 1):
        return None
    side = decisive_reserve(battle.units)
    return ReserveDecided(side) if side else None


def _gather_orders(act: Action, battle: Battle, everyone: list[armies.Army]) -> RoundOrders:
    """Collect this round's stances, marches, modifiers and heroes' help, and tell undo that it rests on them."""
    plans = [act.use(army.plan) for army in everyone if army.plan]
    stances: dict[tuple[int, str], Stance] = {}
    marches: list[March] = []
    for plan in plans:
        act.relies_on(plan, "stances")
        act.relies_on(plan, "marches")
        for wing, stance in plan.stances.items():
            stances[plan.commander_id, wing] = stance
        marches += plan.marches
    act.relies_on(battle, "edges")
    act.works_from(battle, "open")
    return RoundOrders(stances, tuple(marches), battle.edges, tuple(heroes.helps(act, battle)))


def _record_round(act: Action, battle: Battle, everyone: list[armies.Army], orders: RoundOrders, fought: Round) -> None:
    """Store a round with its dice, and record the event that all can see."""
    clash = act.add(FoughtRound(battle_id=battle.id, fought=fought))
    strengths = tuple(_strength(fought, side, everyone) for side in SIDES)
    fronts = []
    for wing in WINGS:
        for side in SIDES:
            front = _front(fought, orders, side, wing)
            if front:
                fronts.append(front)
    # When several rounds are fought at once, the heroes help only in the first.
    given = redirected(orders.helps, fought.met) if fought.number == battle.round else ()
    helps = tuple(replace(each, dice=0, damage=0) for each in given)
    act.record(RoundFought(clash.id, battle.name, fought.number, strengths, tuple(fronts), helps, fought.victor or ""))


def next_round(act: Action, battle_id: int | None = None, number: int | None = None, to_the_end: bool = False) -> None:
    """Fight one round or, with `to_the_end`, as many as it takes."""
    act.need_gm("fight a round")
    battle = battlefield.need_unfinished(act, battle_id, number)
    boards.ensure_channel(act, battle)
    act.about(FollowUp(battle))
    everyone = armies.load(act, battle)
    orders = _gather_orders(act, battle, everyone)
    if to_the_end:
        rounds = fight_out(battle.units, battle.round, orders, act.dice)
    else:
        rounds = [fight(battle.units, battle.round, orders, act.dice)]
    for fought in rounds:
        _record_round(act, battle, everyone, orders, fought)
    last = rounds[-1]
    battle.units = last.units
    battle.round = last.number + 1
    battle.victor = last.victor or ""
    battle.since = act.now
    if battle.victor:
        explanation = reserve_decided(battle)
        if explanation:
            act.record(explanation)
    for army in everyone:
        act.ping(army.member_id)
    boards.repost(act, battle)


def dice(ctx: Context, clash_id: int) -> RoundDice:
    """Show a round's dice. Only GMs see the working of a spell whose caster's numbers are hidden."""
    clash = ctx.peek(FoughtRound, clash_id)
    battle = battlefield.known(ctx, clash.battle_id if clash else 0)
    fought = ctx.get(FoughtRound, clash_id).fought
    spells = [] if ctx.is_gm else ctx.all(HeroAction, battle_id=battle.id, round=fought.number, kind="spell")
    veiled = []
    for spell in spells:
        if ctx.get(Character, spell.character_id).hidden:
            veiled.append((spell.side, spell.wing))
            veiled.append((spell.side, nearest_wing(fought.met, enemy_of(spell.side), spell.wing)))
    return RoundDice(clash_id, fought, armies.names_of(armies.load(ctx, battle)), veiled)
