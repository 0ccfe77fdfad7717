"""Ends a battle: buries the dead, cuts the payrolls and gives the spoils. The preview tries the same code."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from bot.services.economy import accounting, deaths, domains, settlements
from bot.services.effects import at_once, stored_dice, written_effects
from bot.services.effects.occasion import Occasion
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PREPARATION, FollowUp, Secret
from bot.services.spine.trial import trial
from bot.services.spine.view_models import ViewModel, defaults_suffice, fingerprint
from bot.services.table import battlefield, roster, sightings
from bot.services.table.common_boxes import check_effects, effects_box
from bot.services.war import armies, battle_rounds
from bot.services.war.battle_rounds import ReserveDecided
from bot.store.models.battles import Battle, Commander
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.effects import AppliedChange, Results
from rules.changes import NumberChange
from rules.errors import Refusal
from rules.house.kept_dice import KeptDice
from rules.war.aftermath import Casualties, tolls
from rules.war.battle import ahead
from rules.war.troops import SIDES, Side

# In a button, the GM's call: as the battle stands, or for one side.
CALLS: tuple[Side | None, ...] = (None, *SIDES)


@dataclass(frozen=True)
class Losses:
    """How many of one side fell in a battle, and how many of those died."""

    side: Side
    commanders: tuple[str, ...]
    fallen: int
    dead: int


class BattleEnded(ViewModel, kind="battle ends"):
    """The event that a battle has ended, with its winner and each side's losses."""

    is_story = True

    name: str
    winner: Side | None
    losses: tuple[Losses, ...]


class Reckoning(ViewModel, kind="battle reckoning"):
    """What a battle cost and brought one character."""

    upgrades = (defaults_suffice,)

    character_id: int
    who: str
    # Blank for a player who was not at a private battle.
    battle: str
    changes: tuple[AppliedChange, ...]


class BattleEndPreview(ViewModel):
    """The preview of a battle's end, for the GM to confirm."""

    battle_id: int
    call: int
    mark: int
    result: BattleEnded
    reckonings: Sequence[Reckoning]
    # Why it cannot be confirmed as it is.
    obstacle: str
    is_decided: bool
    reserve: ReserveDecided | None


def _winner(battle: Battle, call: int) -> Side | None:
    leading = battle.victor or ahead(battle.units)
    return CALLS[call % len(CALLS)] or (None if leading == "tie" else leading)


def _bury(act: Action, battle: Battle, lost: Sequence[Casualties]) -> Results:
    """Takes each commander's dead off their payroll and their population.

    Men who have left the payroll since the battle began are not taken off it again.

    A private battle goes unnamed in the report, which others may read.
    """
    results: Results = []
    for commander in act.all(Commander, battle_id=battle.id):
        if (domain := act.peek(Domain, commander.domain_id)) is None:
            continue
        who, people = act.use(domain).character_id, settlements.population(act, domain)
        for toll in (each for each in lost if each.commander == commander.id):
            if paid := min(toll.dead, domain.staff.get(toll.role, 0)):
                changed = domains.change_staff(act, domain, toll.role, NumberChange("add", -paid))
                results.append((who, AppliedChange("number", changed.name, changed.old, changed.new)))
            deaths.bury(act, domain, toll.role, toll.dead, "" if battle.is_private else battle.name)
        left = settlements.population(act, domain)
        if left != people:
            results.append((who, AppliedChange("number", "population", people, left)))
    return results


def _settle(
    act: Action, battle: Battle, winner: Side | None, dice: KeptDice, with_spoils: bool = True
) -> list[Reckoning]:
    accounting.load_books(act)
    roster.load_sheets(act)
    results = _bury(act, battle, tolls(battle.units, winner))
    spoils = written_effects.one_to_a_line(battle.spoils if with_spoils else ())
    spoiled = at_once.apply(act, spoils, Occasion(dice)).changes
    results += [(who, change) for who, theirs in spoiled.items() for change in theirs]
    written_effects.check_repeats(act, spoils)
    changes: dict[int, list[AppliedChange]] = defaultdict(list)
    for who, applied in results:
        changes[who].append(applied)
    return [Reckoning(who, roster.name_of(act, who), battle.name, tuple(theirs)) for who, theirs in changes.items()]


def _try_settling(
    ctx: Context, battle_id: int, winner: Side | None, dice: KeptDice, with_spoils: bool = True
) -> list[Reckoning]:
    with trial(ctx) as tried:
        return _settle(tried, tried.get(Battle, battle_id), winner, dice, with_spoils)


def _losses(ctx: Context, battle: Battle, winner: Side | None) -> tuple[Losses, ...]:
    everyone, lost = armies.load(ctx, battle), tolls(battle.units, winner)
    return tuple(
        Losses(
            side,
            tuple(each.name for each in everyone if each.side == side),
            sum(each.fallen for each in lost if each.side == side),
            sum(each.dead for each in lost if each.side == side),
        )
        for side in SIDES
    )


def preview(ctx: Context, battle_id: int | None = None, call: int = 0) -> BattleEndPreview:
    ctx.need_gm("end a battle")
    battle = battlefield.need(ctx, battle_id)
    winner = _winner(battle, call)
    result = BattleEnded(battle.name, winner, _losses(ctx, battle, winner))
    tied = winner is None and any(each.fallen for each in result.losses)
    obstacle = "It is a tie, so say who holds the field." if tied else ""
    dice = stored_dice.so_far(ctx, battle)
    try:
        reckonings = _try_settling(ctx, battle.id, winner, dice)
    except Refusal as refusal:
        reckonings = _try_settling(ctx, battle.id, winner, dice, with_spoils=False)
        obstacle = f"The spoils no longer fit. {refusal}"
    mark = fingerprint(result, reckonings, battle.round)
    is_the_gms_call = winner != _winner(battle, 0)
    reserve = None if is_the_gms_call else battle_rounds.reserve_decided(battle)
    return BattleEndPreview(battle.id, call, mark, result, reckonings, obstacle, bool(battle.victor), reserve)


class SetSpoils(Request, route="spoils", opener="add-spoils", redraws=True, gm="add spoils"):
    """Sets the effects that apply when the battle ends."""

    battle: int = 0
    call: int = 0
    effects: Annotated[str, effects_box("Loot and land, as effects", "Start each line with whom it is for.")] = ""

    def form(self, ctx: Context) -> Form:
        self.effects = "\n".join(written_effects.spelled(ctx, battlefield.need(ctx, self.battle).spoils))
        form = Form(self, "The spoils")
        form.change("effects", example="Bob: treasury +500 for Loot; holding Ford: income 40")
        return check_effects(ctx, form)

    def carry_out(self, act: Action) -> None:
        battle, written = battlefield.need(act, self.battle), written_effects.read(act, self.effects)
        for line, who, _ in written.each():
            if not who:
                raise Refusal(f"Line {line}: say whom it is for, as in “Bob: treasury +500 for Loot”.")
        if written.effects != battle.spoils:
            battle.spoils = written.effects
            with stored_dice.rolling(act, battle, act.dice_source) as dice:
                _try_settling(act, battle.id, _winner(battle, self.call), dice)
            act.tell(f"The spoils of “{battle.name}” are set, and wait for Confirm.", PREPARATION, quiet=True)
        act.whisper(preview(act, battle.id, self.call))


def end(act: Action, battle_id: int, call: int, mark: int) -> None:
    shown = preview(act, battle_id, call)
    if shown.mark != mark or shown.obstacle:
        act.advise("Things have moved on since that preview, so the battle has not ended. Here it is again.")
        act.whisper(shown)
        return
    battle = battlefield.need(act, battle_id)
    for field in ("open", "units", "round", "spoils"):
        act.works_from(battle, field)
    act.record(shown.result, FollowUp(battle))
    if shown.reserve:
        act.record(shown.reserve, FollowUp(battle))
    with stored_dice.rolling(act, battle, act.dice_source) as dice:
        reckonings = _settle(act, battle, shown.result.winner, dice)
    for each in reckonings:
        player = act.get(Character, each.character_id).member_id
        told = each if player is None or battlefield.hears(act, battle, player) else replace(each, battle="")
        act.record(told, Secret(player, "What a battle cost and brought"))
    commanders = [act.get(Character, each) for each in sorted(sightings.named_in(act, battle))]
    sightings.remember(act, commanders, FollowUp(battle))
    battle.open = False
