"""`/roll` and `/odds`: free dice, or whatever the campaign's game rolls from the sheet."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from bot.services.games.registry import game, sheets_of
from bot.services.house import house_rolls
from bot.services.house.all_rolls import is_a_house_roll, rolls_of
from bot.services.play import calls
from bot.services.spine import form_pages
from bot.services.spine.action import Action
from bot.services.spine.boxes import Number, RollPick, Text, Tick
from bot.services.spine.context import Context, Ref
from bot.services.spine.reply import Outcome
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import Deed, Secret, Speech
from bot.services.spine.view_models import Choice, Typed, ViewModel
from bot.services.spine.visit import Visit
from bot.services.table import house_rules, roster, sheet_rolls
from bot.services.table.common_boxes import MAX_NOTE, Forced, Reason, read_modifier
from bot.services.table.sheet_rolls import SheetRollRequest
from bot.store.models.characters import Character
from rules import names, notation, stats
from rules.dice import Dice
from rules.errors import Refusal, within


class DiceRolled(ViewModel, kind="dice"):
    """The event of free dice being rolled, such as `2d6+3`."""

    is_story = True
    upgrades = (lambda data: data | {"throws": [each | {"goal": None} for each in data["throws"]]},)
    who: str
    throws: tuple[notation.Throw, ...]
    note: Typed = ""
    # The total that each throw needs, if one was given.
    difficulty: int | None = None


class MakeRoll(Request, route="roll", opener="ask-to-roll"):
    """A roll from the sheet, or of free dice. `/odds` asks the chances of one."""

    character: Ref | None = None
    what: Annotated[str, RollPick("What", required=True)] = ""
    modifier: Annotated[int, Number("Modifier", about="Only if the GM has given one.", parse=read_modifier)] = 0
    note: Reason = ""
    secret: Annotated[bool, Tick("Show only me and the GMs")] = False
    dice: Annotated[str, Text("Roll these dice instead", example="2d6+3", extra=True)] = ""
    difficulty: Annotated[int | None, Number("Successes needed", example="1", extra=True)] = None
    against: Annotated[str | None, Text("Who opposes it", example="Guard: Willpower", extra=True)] = None
    forced: Forced = False

    def form(self, ctx: Context) -> Form:
        character = roster.able(ctx, self.character)
        self.character = character.id
        form = Form(self, f"{character.name}: roll")
        menu = rolls_of(ctx).menu(ctx, character)
        form.offer("what", menu, menu[0].value)
        form.hide("against" if ctx.features.difficulties else "difficulty")
        if ctx.features.difficulties:
            form.change("difficulty", label=ctx.features.difficulty_word)
        if not (ctx.is_gm and ctx.features.modifiers_are_dice):
            form.hide("forced")
        return form

    def carry_out(self, act: Action) -> None:
        request = self.model_copy(update={"what": self.dice}) if self.dice else self
        if is_a_house_roll(act, request.what) and not (request.character or roster.own(act)):
            _set_subject(act, None, request.secret)
            house_rolls.make(act, None, _ask(act, request))
        elif _is_free_dice(act, request.what):
            _roll_free(act, request)
        else:
            _roll_sheet(act, request)


def outside_a_campaign(visit: Visit, request: MakeRoll) -> Outcome | None:
    """Rolls free dice where no campaign is being played.

    Returns None if there is a campaign to journal them in, or if the roll needs a sheet.
    """
    campaign = visit.here()
    if (campaign and not campaign.archived) or not notation.looks_like_dice(request.what):
        return None
    thrown = [_throw(request, visit.dice)]
    return Outcome(private=thrown) if request.secret else Outcome(public=thrown)


class RollInPost(MakeRoll):
    """A roll that is written in a post. It is made where the post is, even by an NPC whom the table has yet to see."""

    def open(self, ctx: Context) -> ViewModel:
        what, modifier = stats.split_modifier(self.what)
        return form_pages.opened(ctx, MakeRoll(character=self.character, what=what, modifier=modifier))

    def carry_out(self, act: Action) -> None:
        act.about(Speech())
        if _is_free_dice(act, self.what):
            character = roster.mine(act, self.character) if self.character else None
            bonuses = sheets_of(act).dice_bonuses(character) if character else None
            # Any words beside the dice are the post's, and must go if that is deleted.
            act.record(replace(_throw(self, act.dice, character, bonuses), note=self.note))
            return
        roller = roster.able(act, self.character)
        ask = _ask(act, self)
        if is_a_house_roll(act, ask.what):
            ask = replace(ask, what=rolls_of(act).proper_name(act, roller, ask.what))
        if not calls.answered_by(act, roller, ask, in_a_post=True):
            rolls_of(act).roll(act, roller, ask)


def _is_free_dice(ctx: Context, typed: str) -> bool:
    return notation.looks_like_dice(typed) and not is_a_house_roll(ctx, typed)


def _throw(
    request: MakeRoll, dice: Dice, character: Character | None = None, numbers: Mapping[str, int] | None = None
) -> DiceRolled:
    if request.against:
        raise Refusal("Free dice are not rolled against anyone. Leave out who opposes them.")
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


def _roller_of_free_dice(ctx: Context, request: MakeRoll) -> Character | None:
    """The character who was named, or else the caller's active one. Free dice need neither."""
    if request.character:
        return roster.mine(ctx, request.character)
    own = roster.own(ctx)
    return own[0] if own else None


def _roll_free(act: Action, request: MakeRoll) -> None:
    character = _roller_of_free_dice(act, request)
    _set_subject(act, character, request.secret)
    bonuses = sheets_of(act).dice_bonuses(character) if character else None
    act.record(_throw(request, act.dice, character, bonuses))


def _ask(ctx: Context, request: MakeRoll) -> SheetRollRequest:
    what, added = stats.split_modifier(names.line(request.what, 200, "What you roll"))
    if request.forced:
        ctx.need_gm("force a roll")
    note = names.line(request.note, MAX_NOTE, "The note")
    modifiers = sheet_rolls.typed(ctx, request.modifier + added)
    return SheetRollRequest(
        what, modifiers, request.difficulty, note, forced=request.forced, against=request.against, secret=request.secret
    )


def _roll_sheet(act: Action, request: MakeRoll) -> None:
    character = roster.able(act, request.character)
    ask = _ask(act, request)
    if calls.answered_by(act, character, ask):
        return
    _set_subject(act, character, request.secret)
    rolls_of(act).roll(act, character, ask)


def odds(ctx: Context, request: MakeRoll) -> ViewModel:
    is_bare_number = request.what.strip().lower().removesuffix("d10").isdecimal()
    has_odds_for_dice = house_rules.text(ctx) or not ctx.features.sheet_rolls
    if notation.looks_like_dice(request.what) and not (is_bare_number or has_odds_for_dice):
        raise Refusal("/odds is for a pool, a check or a spell from the sheet, or a bare number of dice or target.")
    return rolls_of(ctx).odds(ctx, request.character, _ask(ctx, request))


def suggest(ctx: Context, character: Ref | None = None) -> list[Choice]:
    return calls.allowed_rolls(ctx, roster.mine(ctx, character), "")


def suggest_odds(ctx: Context, character: Ref | None = None) -> list[Choice]:
    """What they can roll, and what they can cast."""
    magic = game(ctx).magic
    return [*suggest(ctx, character), *(magic.menu(ctx, roster.mine(ctx, character)) if magic else ())]
