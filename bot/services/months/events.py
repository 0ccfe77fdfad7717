"""/gm apply: effects at once, at closes still to come, or as a correction to a month that has closed."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from bot.services.economy import domains
from bot.services.effects import at_once, completions, due, durations, numbers, written_effects
from bot.services.effects.completions import EffectsPlanned
from bot.services.effects.occasion import Occasion
from bot.services.effects.written_effects import WrittenEffects
from bot.services.games.registry import example_effects
from bot.services.months import close_steps, report_figures, reports
from bot.services.places import findings
from bot.services.spine.action import Action
from bot.services.spine.boxes import Lines, Number, Text
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PREPARATION
from bot.services.spine.view_models import ViewModel, defaults_suffice
from bot.services.table import current_turn, house_rules, roster
from bot.services.table.common_boxes import check_effects, effects_box, turn_box
from bot.store.models.characters import Character
from bot.store.models.effects import AppliedChange, ScheduledEvent
from bot.store.models.reports import Report
from bot.store.models.turns import Turn
from rules import names
from rules.effects import normal_form
from rules.errors import Refusal, within
from rules.house.kept_dice import KeptDice

MAX_NOTE = 1000
MAX_MONTHS = 120
FOUNDING = "population 500, resources 1000, treasury 2000"
_ABOUT_EFFECTS = "One to a line. Each may start with whom it is for, such as “Bob:” or “everyone:”."
_ABOUT_TURN = "Leave it empty to apply now. This turn or a later one: at its close. A past turn: as a correction."
_ABOUT_FOUNDING = "Change the numbers, and add such things as “; levy 20; holding Keep: upkeep 50”."


class EffectsApplied(ViewModel, kind="effects applied"):
    """The event that effects were applied to one character, with what they changed and the GM's note."""

    is_story = True
    upgrades = (defaults_suffice,)

    character_id: int
    who: str
    changes: tuple[AppliedChange, ...]
    note: str = ""


class ApplyEffects(Request, route="apply", opener="ask-effects", gm="apply effects"):
    """Applies effects now, schedules them or corrects a closed month, as `turn` and `months` say."""

    effects: Annotated[str, effects_box("Effects", _ABOUT_EFFECTS)] = ""
    character: Annotated[str | None, Text("For whom, where a line does not say", example="Bob, Mira")] = None
    turn: Annotated[int | None, turn_box("Turn", about=_ABOUT_TURN)] = None
    months: Annotated[int | None, Number("For how many months", example="1", bounds=(1, MAX_MONTHS))] = None
    note: Annotated[str, Text("A note for those concerned", long=True, limit=MAX_NOTE)] = ""

    def form(self, ctx: Context) -> Form:
        form = Form(self, "Apply effects")
        form.change("character", check=partial(written_effects.characters, ctx))
        form.change("effects", example=example_effects(ctx))
        return check_effects(ctx, form)

    def carry_out(self, act: Action) -> None:
        note = names.prose(self.note, MAX_NOTE, "The note")
        chosen = written_effects.characters(act, self.character) if self.character else []
        written = written_effects.read(act, self.effects, self.character or None)
        if not (written.effects or note):
            raise Refusal(f"Give some effects, such as “everyone: {house_rules.vocabulary(act).change}”, or a note.")
        for line, who, _ in written.each():
            if not who:
                raise Refusal(
                    f"Line {line}: say whom it is for. Start it with a name or “everyone:”, or give a character."
                )
        ids = [*(each.id for each in chosen), *(who for _, who, _ in written.each())]
        concerned = tuple(dict.fromkeys(ids or (each.id for each in roster.several(act, None))))
        turn, months = self.turn, self.months
        if turn is None and months is None:
            apply_at_once(act, written, concerned, note)
            return
        now = current_turn.need(act)
        first = now.number if turn is None else turn
        within("The turn", first, 1, now.number + MAX_MONTHS)
        if first < now.number or months not in (None, 1):
            _check_none_lasts(written)
        if first >= now.number:
            _schedule(act, now, first, 1 if months is None else months, written, concerned, note)
        elif months in (None, 1):
            _correct(act, current_turn.numbered(act, first), written, concerned, note)
        else:
            raise Refusal(f"Turn {first} has closed, and a correction is for one month. Leave out months.")


class FoundDomains(Request, route="found", opener="ask-domains", gm="found a domain"):
    """Founds domains, from a line of effects for each PC who has none."""

    effects: Annotated[str, Lines("A line for each", about=_ABOUT_FOUNDING, required=True)] = ""

    def form(self, ctx: Context) -> Form:
        landed = domains.holder_ids(ctx)
        landless = [each for each in roster.party(ctx) if each.id not in landed]
        self.effects = "\n".join(normal_form.heading([each.name]) + FOUNDING for each in landless)
        intro = "" if landless else "Every PC has a domain."
        return Form(self, "Found domains", intro, depends_on=sorted(landed))

    def carry_out(self, act: Action) -> None:
        ApplyEffects(effects=self.effects).run(act)


def _check_none_lasts(written: WrittenEffects) -> None:
    for line, _, effect in written.each():
        if effect.turns:
            raise Refusal(f"Line {line}: “for N turns” cannot go with months, or with a closed turn. Leave one out.")


def apply_at_once(act: Action, written: WrittenEffects, concerned: Sequence[int], note: str) -> None:
    befallen = at_once.apply(act, written, Occasion(KeptDice(act.dice_source)))
    changes = befallen.changes
    if written.effects and not (changes or befallen.arranged):
        act.advise("Nothing has changed, since no “if” was met.")
    written_effects.check_repeats(act, written)
    for who in dict.fromkeys([*concerned, *changes]):
        if who not in changes and not note:
            continue
        character = act.get(Character, who)
        befell = EffectsApplied(who, character.name, changes.get(who, ()), note if who in concerned else "")
        act.record(befell, findings.news_for(character, befell.changes, "News from the GM"))
    if any(each.effect.turns for each in written.effects) and (turn := current_turn.current(act)):
        due.check_load(act, turn.number, turn.number + MAX_MONTHS)


def _correct(act: Action, turn: Turn, written: WrittenEffects, concerned: Sequence[int], note: str) -> None:
    changes = at_once.apply(act, written, Occasion(KeptDice(act.dice_source), turn.number)).changes
    if not (changes or note):
        act.advise(f"Nothing in turn {turn.number} has changed, so no report is corrected.")
        return
    published = {each.character_id: each for each in act.all(Report, turn_id=turn.id) if each.figures}
    corrected = []
    for who in dict.fromkeys([*concerned, *changes]):
        character = act.get(Character, who)
        report = published.get(who)
        if report is None:
            raise Refusal(
                f"{character.name} had no report in turn {turn.number}, so there is none to correct. "
                "For a domain that has changed hands since, leave out the turn and change it as it stands."
            )
        if numbers.FOUNDED in changes.get(who, ()) and report.figures and report.figures.accounts:
            raise Refusal(f"{character.name}'s domain has been passed on since turn {turn.number}. Name its holder.")
        report_figures.add_corrections(report, changes.get(who, ()))
        report.news += (note,) if note else ()
        corrected.append((character, report))
        act.record(EffectsApplied(who, character.name, changes.get(who, ()), note), PREPARATION)
    reports.correct(act, turn, corrected)
    act.tell(f"That is a correction to turn {turn.number}, and any coin is in that month's accounts.", PREPARATION)
    has_coin = any(each.kind == "coin" for theirs in changes.values() for each in theirs)
    if has_coin and current_turn.need(act).number > turn.number + 1:
        act.advise("Later reports keep their figures, and /report adds what the treasury now comes to.")


def _schedule(
    act: Action, now: Turn, first: int, months: int, written: WrittenEffects, concerned: tuple[int, ...], note: str
) -> None:
    last = first + within("The number of months", months, 1, MAX_MONTHS) - 1
    event = durations.schedule(act, first, last, written.effects, concerned, note)
    due.check_load(act, first, last)
    act.record(planned(act, event, now.number), PREPARATION)
    if first == now.number:
        close_steps.check_fits(act, now, event.id, written)
    else:
        written_effects.check_for_later(act, written)
    if act.settings.reports == "public":
        act.advise("Reports are public, so everyone will read this in them. With no turn, it would be private.")
    act.advise("Until then it is the GMs' secret. To see or cancel it, use /gm plan.")


def planned(ctx: Context, event: ScheduledEvent, now: int) -> EffectsPlanned:
    first = max(event.first_turn, now)
    turns = f"turn {first}" if first == event.last_turn else f"each turn from {first} to {event.last_turn}"
    # Its effects may have passed to an heir, while its note stays with those for whom it was written.
    concerned = dict.fromkeys(
        [*(event.concerned if event.note else ()), *(who for it in event.effects for who in it.who)]
    )
    whom = names.listed(roster.name_of(ctx, who) for who in concerned)
    return completions.planned(ctx, f"At the close of {turns}, for {whom}", event.effects, event.note)


def cancel(act: Action, event_id: int) -> None:
    """Cancels a scheduled event. Whatever it has done at earlier closes stays."""
    act.need_gm("cancel a scheduled event")
    now = current_turn.need(act).number
    event = act.peek(ScheduledEvent, event_id)
    if event is None or event.last_turn < now:
        raise Refusal("That event has been cancelled, or has run its course. /gm plan shows what is to come.")
    act.tell(f"Cancelled: {planned(act, event, now).when}.", PREPARATION)
    act.remove(event)
