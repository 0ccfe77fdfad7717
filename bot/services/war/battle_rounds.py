"""Fighting a round, with the orders as they stand."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import Sequel
from bot.services.spine.view_models import ViewModel
from bot.services.table import battlefield
from bot.services.war import armies, boards, heroes
from bot.store.models.battles import Battle, Clash, Feat
from bot.store.models.characters import Character
from rules.war.battle import Round, decisive_reserve, fight, fight_out, nearest_wing, redirected, victor
from rules.war.orders import Help, Orders, Stance
from rules.war.strikes import wing_stance
from rules.war.troops import SIDES, WINGS, Side, Unit, Wing, enemy_of, in_wing, on_the_field, standing


@dataclass(frozen=True)
class Front:
    """What became of one side's wing."""

    side: Side
    wing: Wing
    stance: Stance
    men: int
    fell: int
    # By role, the men who fled and those who were rallied.
    fled: tuple[tuple[str, int], ...]
    rallied: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Strength:
    side: Side
    commanders: tuple[str, ...]
    standing: int
    men: int


class Fought(ViewModel, kind="battle round"):
    """It holds only what was on the field."""

    clash_id: int
    name: str
    number: int
    strengths: tuple[Strength, ...]
    fronts: tuple[Front, ...]
    helps: tuple[Help, ...]
    victor: str


class ReserveDecided(ViewModel, kind="reserve decided"):
    """Explains a result that the men in sight do not. It has no numbers, which are still their side's secret."""

    side: Side


class RoundDice(ViewModel):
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


def _front(fought: Round, orders: Orders, side: Side, wing: Wing) -> Front | None:
    met = in_wing(fought.met, side, wing)
    if (stance := wing_stance(met.values(), orders)) is None:
        return None
    ended = [fought.ended[at] for at in met]
    fell = sum(each.fallen for each in ended) - sum(each.fallen for each in met.values())
    fled = _by_role(each for each in ended if each.fled)
    rallied = _by_role(each for at, each in met.items() if at in fought.rallied)
    return Front(side, wing, stance, standing(met.values()), fell, fled, rallied)


def _strength(fought: Round, side: Side, everyone: list[armies.Army]) -> Strength:
    units = on_the_field(fought.ended, side)
    commanders = tuple(each.name for each in everyone if each.side == side)
    return Strength(side, commanders, standing(units), sum(unit.men for unit in units))


def reserve_decided(battle: Battle) -> ReserveDecided | None:
    """If the result hangs on men in reserve. One that comes of a withdrawal does not."""
    if battle.victor and battle.victor != victor(battle.units, battle.round - 1):
        return None
    side = decisive_reserve(battle.units)
    return ReserveDecided(side) if side else None


def next_round(act: Action, battle_id: int | None = None, number: int | None = None, to_the_end: bool = False) -> None:
    act.need_gm("fight a round")
    battle = battlefield.raging(act, battle_id, number)
    boards.hold_here(act, battle)
    act.about(Sequel(battle))
    everyone = armies.of(act, battle)
    plans = [act.use(each.plan) for each in everyone if each.plan]
    for plan in plans:
        act.relies_on(plan, "stances")
        act.relies_on(plan, "marches")
    act.relies_on(battle, "edges")
    act.works_from(battle, "open")
    orders = Orders(
        {(plan.commander_id, wing): stance for plan in plans for wing, stance in plan.stances.items()},
        tuple(each for plan in plans for each in plan.marches),
        battle.edges,
        tuple(heroes.helps(act, battle)),
    )
    asked = battle.units, battle.round, orders, act.dice
    for fought in fight_out(*asked) if to_the_end else [fight(*asked)]:
        clash = act.add(Clash(battle_id=battle.id, fought=fought))
        strengths = tuple(_strength(fought, side, everyone) for side in SIDES)
        fronts = tuple(filter(None, (_front(fought, orders, side, wing) for wing in WINGS for side in SIDES)))
        given = redirected(orders.helps, fought.met) if fought.number == battle.round else ()
        helps = tuple(replace(each, dice=0, damage=0) for each in given)
        act.record(Fought(clash.id, battle.name, fought.number, strengths, fronts, helps, fought.victor or ""))
    battle.units, battle.round, battle.victor, battle.since = (
        fought.units,
        fought.number + 1,
        fought.victor or "",
        act.now,
    )
    if battle.victor and (explanation := reserve_decided(battle)):
        act.record(explanation)
    for army in everyone:
        act.ping(army.member_id)
    boards.repost(act, battle)


def dice(ctx: Context, clash_id: int) -> RoundDice:
    clash = ctx.peek(Clash, clash_id)
    battle = battlefield.known(ctx, clash.battle_id if clash else 0)
    fought = ctx.get(Clash, clash_id).fought
    spells = [] if ctx.is_gm else ctx.all(Feat, battle_id=battle.id, round=fought.number, kind="spell")
    veiled = []
    for spell in spells:
        if ctx.get(Character, spell.character_id).hidden:
            veiled.append((spell.side, spell.wing))
            veiled.append((spell.side, nearest_wing(fought.met, enemy_of(spell.side), spell.wing)))
    return RoundDice(clash_id, fought, armies.names_of(armies.of(ctx, battle)), veiled)
