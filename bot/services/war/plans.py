"""Takes commanders' sealed orders for a round: their stances, and where they send their men.

The log says only that orders were given, until the round's card shows what they were.
"""

from collections import Counter
from typing import Annotated

from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick, Text, words
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PrivateBusiness
from bot.services.spine.view_models import ViewModel
from bot.services.table import battlefield
from bot.services.war import armies, battle_start, boards
from bot.services.war.armies import Army
from bot.store.models.battles import Battle, BattlePlan, Stances
from rules import names
from rules.errors import Refusal
from rules.war import army_reader
from rules.war.orders import DEFAULT_STANCE, STANCES, Stance
from rules.war.troops import WINGS, March, check_deployment, even_split, thin_wing


class StancesSealed(ViewModel):
    """The private confirmation of the stances that a commander has chosen."""

    battle_id: int
    round: int
    who: str
    stances: Stances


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


class CommanderRequest(Request):
    """The base of a commander's orders for a round."""

    battle: int = 0
    # The round, on the button of a card that may be old. A form depends on the round instead.
    round: int | None = None
    commander: int = 0

    def _army(self, ctx: Context) -> tuple[Battle, Army]:
        battle = battlefield.need_unfinished(ctx, self.battle, self.round)
        army = armies.commanded(ctx, battle, self.commander)[0]
        self.round, self.commander = None, army.id
        return battle, army


def _stance_box(wing: str) -> Pick:
    return Pick(wing, choices=words(STANCES), required=True, held=[DEFAULT_STANCE])


class SetStances(CommanderRequest, route="wing-stances", opener="by-wing"):
    """Gives each wing its own stance."""

    left: Annotated[Stance, _stance_box("Left")] = DEFAULT_STANCE
    center: Annotated[Stance, _stance_box("Center")] = DEFAULT_STANCE
    right: Annotated[Stance, _stance_box("Right")] = DEFAULT_STANCE

    def form(self, ctx: Context) -> Form:
        battle, army = self._army(ctx)
        for wing, stance in (army.plan.stances if army.plan else {}).items():
            self.take(wing, stance)
        return Form(self, f"{army.name}'s stances, round {battle.round}", depends_on=battle.round)

    def carry_out(self, act: Action) -> None:
        battle, army = self._army(act)
        _set_stances(act, battle, [army], {"left": self.left, "center": self.center, "right": self.right})


def _reserve(army: Army) -> dict[str, int]:
    return {unit.role: unit.standing for unit in army.units if unit.position == "reserve"}


def _marches(battle: Battle, army: Army) -> tuple[March, ...]:
    """Give the marches already ordered or, if there are none in the first round, an even split between the wings."""
    if army.plan and army.plan.marches:
        return army.plan.marches
    return tuple(even_split(army.units)) if battle.round == 1 else ()


class Deploy(CommanderRequest, route="deployed", opener="deploy"):
    """Sends men from the reserve, where all of them are before the first round."""

    left: Annotated[str, Text("Left", check=army_reader.troops)] = ""
    center: Annotated[str, Text("Center", check=army_reader.troops)] = ""
    right: Annotated[str, Text("Right", check=army_reader.troops)] = ""

    def form(self, ctx: Context) -> Form:
        battle, army = self._army(ctx)
        marches = _marches(battle, army)
        for wing in WINGS:
            self.take(wing, ", ".join(f"{march.men} {march.role}" for march in marches if march.wing == wing))
        have = ", ".join(f"{men} {role}" for role, men in _reserve(army).items())
        intro = f"Whoever is not sent is in reserve. You have {have or 'none to send'}."
        if battle.round == 1:
            intro += " A wing takes at least a sixth of those whom you send, or none."
        return Form(self, f"{army.name}'s men, round {battle.round}", intro, depends_on=(battle.round, have))

    def carry_out(self, act: Action) -> None:
        battle, army = self._army(act)
        reserve = _reserve(army)
        sent = Counter[str]()
        marches = []
        for wing, typed in zip(WINGS, (self.left, self.center, self.right), strict=True):
            text = names.line(typed.replace("\n", ", "), army_reader.MAX_TEXT)
            for name, men in army_reader.troops(text):
                role = name if name in reserve else battle_start.role_named(act, name)
                sent[role] += men
                available = reserve.get(role, 0)
                if sent[role] > available:
                    raise Refusal(f"That sends {sent[role]:,} {role}, and {army.name} has {available:,} to send.")
                marches.append(March(army.id, role, wing, men))
        if battle.round == 1:
            check_deployment(sum(reserve.values()), sent.total())
            if thin := thin_wing(army.units, marches):
                raise Refusal(
                    f"That is too few to hold the {thin}. Send none there, or at least a sixth of your men on the "
                    "field. Armored men count for more."
                )
        already_ordered = army.plan.marches if army.plan else ()
        if tuple(marches) == already_ordered:
            raise Refusal(f"Those are already the orders for round {battle.round}.")
        _seal(act, battle, army).marches = tuple(marches)
        act.whisper(boards.details(act, battle.id))
