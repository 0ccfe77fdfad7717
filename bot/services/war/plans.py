"""Takes commanders' sealed orders for a round: their stances, and where they send their men.

The log says only that orders were given, until the round's card shows what they were.
"""

from collections import Counter
from collections.abc import Mapping

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import PrivateBusiness
from bot.services.spine.view_models import ViewModel
from bot.services.table import battlefield
from bot.services.war import armies, battle_start, boards
from bot.services.war.armies import Army
from bot.store.models.battles import Battle, BattlePlan, Stances
from rules import names
from rules.errors import Refusal
from rules.war import army_reader
from rules.war.orders import DEFAULT_STANCE, STANCES
from rules.war.troops import WINGS, March, check_deployment, even_split


class StancesSealed(ViewModel):
    """The private confirmation of the stances that a commander has chosen."""

    battle_id: int
    round: int
    who: str
    stances: Stances


class PlanDraft(ViewModel):
    """What a commander's forms for stances and deployment open with."""

    battle_id: int
    round: int
    commander_id: int
    who: str
    stances: Stances
    reserve: Mapping[str, int]
    marches: tuple[March, ...]


def _seal(act: Action, battle: Battle, army: Army) -> BattlePlan:
    """Log that an army has sealed orders, and return its plan for this round, which is made if need be."""
    act.relies_on(battle, "round")
    act.tell(f"{army.name} seals orders for round {battle.round}.", PrivateBusiness(army.member_id), quiet=True)
    return army.plan or act.add(BattlePlan(battle_id=battle.id, commander_id=army.id, round=battle.round))


def _set_stances(act: Action, battle: Battle, chosen: list[Army], stances: Stances) -> None:
    changing = [each for each in chosen if not each.plan or each.plan.stances != stances]
    if not changing:
        raise Refusal(f"Those are already the orders for round {battle.round}.")
    was_waiting = battlefield.awaits_players(act, battle)
    for army in changing:
        _seal(act, battle, army).stances = stances
    act.whisper(StancesSealed(battle.id, battle.round, names.listed(each.name for each in chosen), stances))
    if was_waiting:
        battlefield.announce_if_all_chose(act, battle)


def choose(act: Action, battle_id: int, number: int, commander_id: int, stance: int) -> None:
    """Set one stance for every wing."""
    battle = battlefield.need_unfinished(act, battle_id, number)
    if stance not in range(len(STANCES)):
        raise Refusal("That is no stance. /inbox has fresh buttons.")
    _set_stances(act, battle, armies.commanded(act, battle, commander_id), dict.fromkeys(WINGS, STANCES[stance]))


def choose_by_wing(act: Action, battle_id: int, number: int, commander_id: int, **typed: str) -> None:
    """Set each wing's stance from the form's box of that name."""
    battle = battlefield.need_unfinished(act, battle_id, number)
    chosen = armies.commanded(act, battle, commander_id)
    by_name = {str(stance): stance for stance in STANCES}
    stances = {}
    for wing in WINGS:
        text = typed.get(wing, "").strip() or DEFAULT_STANCE
        stances[wing] = names.pick("stance", text, by_name, "Write charge, hold, skirmish or withdraw.")
    _set_stances(act, battle, chosen, stances)


def _reserve(army: Army) -> dict[str, int]:
    return {unit.role: unit.standing for unit in army.units if unit.position == "reserve"}


def _marches(battle: Battle, army: Army) -> tuple[March, ...]:
    """Give the marches already ordered or, if there are none in the first round, an even split between the wings."""
    if army.plan and army.plan.marches:
        return army.plan.marches
    marches: list[March] = []
    if battle.round == 1:
        for unit in army.units:
            marches += even_split(unit)
    return tuple(marches)


def draft(ctx: Context, battle_id: int, number: int, commander_id: int) -> PlanDraft:
    battle = battlefield.need_unfinished(ctx, battle_id, number)
    army = armies.commanded(ctx, battle, commander_id)[0]
    stances = army.plan.stances if army.plan else {}
    return PlanDraft(battle.id, number, army.id, army.name, stances, _reserve(army), _marches(battle, army))


def deploy(act: Action, battle_id: int, number: int, commander_id: int, **typed: str) -> None:
    """Send men from the reserve, where all of them are before the first round."""
    battle = battlefield.need_unfinished(act, battle_id, number)
    army = armies.commanded(act, battle, commander_id)[0]
    reserve = _reserve(army)
    sent = Counter[str]()
    marches = []
    for wing in WINGS:
        text = names.line(typed.get(wing, "").replace("\n", ", "), army_reader.MAX_TEXT)
        for name, men in army_reader.troops(text):
            role = name if name in reserve else battle_start.role_named(act, name)
            sent[role] += men
            available = reserve.get(role, 0)
            if sent[role] > available:
                raise Refusal(f"That sends {sent[role]:,} {role}, and {army.name} has {available:,} to send.")
            marches.append(March(army.id, role, wing, men))
    if battle.round == 1:
        check_deployment(sum(reserve.values()), sent.total())
    already_ordered = army.plan.marches if army.plan else ()
    if tuple(marches) == already_ordered:
        raise Refusal(f"Those are already the orders for round {battle.round}.")
    _seal(act, battle, army).marches = tuple(marches)
    act.whisper(boards.details(act, battle.id))
