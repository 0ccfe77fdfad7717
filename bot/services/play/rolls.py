"""`/roll` and `/odds`: free dice, or whatever the campaign's game rolls from the sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.services.games.registry import (
    rolls_of,
    sheets_of,
)
from bot.services.play import calls
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.reply import Outcome
from bot.services.spine.subjects import Deed, Secret, Speech
from bot.services.spine.view_models import Choice, Typed, ViewModel
from bot.services.spine.visit import Visit
from bot.services.table import roster, sheet_rolls
from bot.services.table.sheet_rolls import MAX_NOTE, SheetRollRequest
from bot.store.models.campaigns import System
from bot.store.models.characters import Character
from rules import names, notation, stats
from rules.dice import Dice
from rules.errors import Refusal, within


class DiceRolled(ViewModel, kind="dice"):
    """The event of free dice being rolled, such as `2d6+3`."""

    upgrades = (lambda data: data | {"throws": [each | {"goal": None} for each in data["throws"]]},)
    who: str
    throws: tuple[notation.Throw, ...]
    note: Typed = ""
    # The total that each throw needs, if one was given.
    difficulty: int | None = None


class RollDraft(ViewModel):
    """The contents of the form on which a player picks what to roll."""

    character_id: int
    who: str
    system: System
    choices: Sequence[Choice]


@dataclass(frozen=True)
class RollRequest:
    """The options of `/roll` or `/odds`, as they were typed."""

    what: str
    modifier: int = 0
    difficulty: int | None = None
    note: str = ""
    secret: bool = False
    character: Ref | None = None
    against: str | None = None
    forced: bool = False


def roll(act: Action, request: RollRequest) -> None:
    if notation.looks_like_dice(request.what):
        _roll_free(act, request)
    else:
        _roll_sheet(act, request)


def draft(ctx: Context, character_id: int) -> RollDraft:
    character = roster.able(ctx, character_id)
    return RollDraft(character.id, character.name, ctx.campaign.system, rolls_of(ctx).menu(ctx, character))


def submit(
    act: Action, character_id: int, *, what: str, dice: str = "", modifier: str = "", note: str = "", secret: str = ""
) -> None:
    character = roster.mine(act, character_id)
    added = sheet_rolls.read_modifier(modifier)
    roll(act, RollRequest(dice.strip() or what, added, None, note, bool(secret), character.id))


def outside_a_campaign(visit: Visit, request: RollRequest) -> Outcome | None:
    """Rolls free dice where no campaign is being played.

    Returns None if there is a campaign to journal them in, or if the roll needs a sheet.
    """
    campaign = visit.here()
    if (campaign and not campaign.archived) or not notation.looks_like_dice(request.what):
        return None
    thrown = [_throw(request, visit.dice)]
    return Outcome(private=thrown) if request.secret else Outcome(public=thrown)


def in_a_post(act: Action, character: Character, what: str, note: str) -> None:
    """Makes a roll that was written into an in-character post."""
    if notation.looks_like_dice(what):
        act.record(_throw(RollRequest(what, note=note), act.dice, character, sheets_of(act).dice_bonuses(character)))
        return
    roller = roster.able(act, character.id)
    ask = _ask(act, RollRequest(what, note=note))
    if calls.answered_by(act, roller, ask):
        # The answer went where its call belongs, and the rest of the post does not follow it there.
        act.about(Speech())
    else:
        rolls_of(act).roll(act, roller, ask)


def _throw(
    request: RollRequest, dice: Dice, character: Character | None = None, numbers: Mapping[str, int] | None = None
) -> DiceRolled:
    if request.against:
        raise Refusal("Free dice are not rolled against anyone. Leave out “against”.")
    note = names.line(request.note, MAX_NOTE, "The note")
    reading = notation.read(request.what, numbers or {})
    if request.difficulty is not None and any(each.goal for each in reading.rolls):
        raise Refusal("That roll already has a target. Leave out “difficulty”.")
    if character and character.hidden and reading.named and not request.secret:
        raise Refusal(f"That would show {character.name}'s hidden {reading.named[0]}. Make it a secret roll.")
    result = notation.roll(request.what, dice, within("A modifier", request.modifier, -(10**9), 10**9), numbers)
    who = character.name if character else ""
    return DiceRolled(who, result.throws, " · ".join(filter(None, [result.note, note])), request.difficulty)


def _set_subject(act: Action, character: Character | None, secret: bool) -> None:
    label = f"A secret roll by {character.name if character else 'a player'}"
    if secret:
        act.about(Secret(None if act.is_gm else act.member_id, label))
    elif character:
        act.about(Deed([character]))


def _roller_of_free_dice(ctx: Context, request: RollRequest) -> Character | None:
    """The character who was named, or else the caller's active one. Free dice need neither."""
    if request.character:
        return roster.mine(ctx, request.character)
    own = roster.own(ctx)
    return own[0] if own else None


def _roll_free(act: Action, request: RollRequest) -> None:
    character = _roller_of_free_dice(act, request)
    _set_subject(act, character, request.secret)
    bonuses = sheets_of(act).dice_bonuses(character) if character else None
    act.record(_throw(request, act.dice, character, bonuses))


def _ask(ctx: Context, request: RollRequest) -> SheetRollRequest:
    what, added = stats.split_modifier(names.line(request.what, 200, "What you roll"))
    if request.forced:
        ctx.need_gm("force a roll")
    note = names.line(request.note, MAX_NOTE, "The note")
    modifiers = sheet_rolls.typed(ctx, request.modifier + added)
    return SheetRollRequest(what, modifiers, request.difficulty, note, forced=request.forced, against=request.against)


def _roll_sheet(act: Action, request: RollRequest) -> None:
    character = roster.able(act, request.character)
    ask = replace(_ask(act, request), secret=request.secret)
    if calls.answered_by(act, character, ask):
        return
    _set_subject(act, character, request.secret)
    rolls_of(act).roll(act, character, ask)


def odds(ctx: Context, request: RollRequest) -> ViewModel:
    is_bare_number = request.what.strip().lower().removesuffix("d10").isdecimal()
    if notation.looks_like_dice(request.what) and not is_bare_number:
        raise Refusal("/odds is for a pool, a check or a spell from the sheet, or a bare number of dice or target.")
    return rolls_of(ctx).odds(ctx, request.character, _ask(ctx, request))


def suggest(ctx: Context, character: Ref | None = None) -> list[str]:
    return rolls_of(ctx).choices(ctx, roster.mine(ctx, character), "")


def suggest_odds(ctx: Context, character: Ref | None = None) -> list[str]:
    return rolls_of(ctx).suggest_odds(ctx, roster.mine(ctx, character))
