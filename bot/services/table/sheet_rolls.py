"""What a roll from the sheet needs in either game: the request, its modifiers, and the offer of a reroll."""

from dataclasses import dataclass

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.table import rounds
from bot.services.table.common_boxes import MAX_MODIFIER
from bot.store.models.characters import Character
from bot.store.models.orders import Order
from bot.store.models.rolls import Call, Modifiers, Result, Roll, RollKind
from rules import fate
from rules.dice import Modifier
from rules.errors import within
from rules.realm.checks import Check, Style


@dataclass(frozen=True)
class SheetRollRequest:
    """A request to roll something from a character's sheet, with its modifiers and difficulty."""

    what: str
    modifiers: Modifiers = ()
    difficulty: int | None = None
    note: str = ""
    style: Style = "degrees"
    forced: bool = False
    against: str | None = None
    call: Call | None = None
    secret: bool = False


@dataclass(frozen=True)
class RerollOffer:
    """The rerolls that can be offered on a result: by a fate die, by a talent, or both."""

    roll_id: int
    fate: bool
    talent: str = ""


def typed(ctx: Context, amount: int) -> Modifiers:
    """A typed amount as a roll's modifiers. They are the GM's to grant, so a player's is marked as theirs."""
    within("A modifier", amount, -MAX_MODIFIER, MAX_MODIFIER)
    modifier = Modifier("GM" if ctx.is_gm else "typed by the player", amount, claimed=not ctx.is_gm)
    return (modifier,) if amount else ()


def has_fate(ctx: Context, character: Character) -> bool:
    return fate.has_fate(ctx.campaign.system, character.is_pc, ctx.settings.fate_dice)


def offer(ctx: Context, character: Character, roll: Roll) -> RerollOffer | None:
    """The rerolls that the character could still use on this roll, if there are any."""
    fate_can_help = has_fate(ctx, character) and character.fate_ready > 0 and roll.result.can_improve
    if roll.fate == "open" and (fate_can_help or roll.talent):
        return RerollOffer(roll.id, fate_can_help, roll.talent)
    return None


def keep(
    act: Action,
    character: Character,
    kind: RollKind,
    result: Result,
    subject: int | None = None,
    against: int | Check | None = None,
    talent: str = "",
) -> RerollOffer | None:
    """Store a roll's inputs, if fate or a talent could ever reroll it."""
    if not (talent or has_fate(act, character)):
        return None
    scene = rounds.of(act, character)
    roll = Roll(
        character_id=character.id,
        kind=kind,
        entry=act.number,
        at=act.now,
        result=result,
        subject=subject,
        against=against,
        scene_id=scene.id if scene else None,
        talent=talent,
        spoiler=act.under_a_spoiler,
    )
    return offer(act, character, act.add(roll))


def answer(act: Action, call: Call | None, said: str) -> None:
    """Keep a called roll's result for the report. If a reroll changes it, its order goes back in the GM's queue."""
    if call is None or call.answer == said:
        return
    if call.order_id:
        act.get(Order, call.order_id).resolved = False
    call.answer = said


def made_for(ctx: Context, roll: Roll) -> Call | None:
    """The call that the GM made this roll for in its player's place, if they did. A spell's has the roll's entry."""
    call = ctx.peek(Call, roll.subject) or ctx.first(Call, entry=roll.entry, character_id=roll.character_id)
    return call if call and call.rolled_for else None
