"""Effects that are "for N turns". What is still to come of one is a scheduled event, which the GM can see and cancel.

Coin, people, wounds, XP and progress move once in each of the turns. Anything else is taken back after the last.
A condition counts its own turns, on the sheet.
"""

from dataclasses import replace

from bot.services.effects import endings
from bot.services.effects.endings import Applier
from bot.services.spine.action import Action
from bot.services.spine.context import Context, check_limit
from bot.services.table import current_turn
from bot.store.models.characters import Character
from bot.store.models.effects import AppliedChange, Results, ScheduledEvent, TargetedEffect
from rules import names
from rules.effects import descriptions, kinds
from rules.effects.values import MAX_TURNS, Effect
from rules.errors import Refusal, within

MAX_SCHEDULED = 500


def schedule(
    act: Action, first: int, last: int, effects: tuple[TargetedEffect, ...], concerned: tuple[int, ...], note: str = ""
) -> ScheduledEvent:
    """Effects and a note for each close from the first turn to the last."""
    now = current_turn.need(act).number
    check_limit([each for each in act.all(ScheduledEvent) if each.last_turn >= now], MAX_SCHEDULED, "scheduled events")
    return act.add(ScheduledEvent(first_turn=first, last_turn=last, effects=effects, note=note, concerned=concerned))


def start(act: Action, character: Character, effect: Effect, closing: int | None, once: Applier) -> Results:
    """Begins an effect that lasts some turns, and schedules the rest of it.

    `closing` is the turn whose close this is part of, if any.
    """
    turn = current_turn.current(act)
    if turn is None:
        raise Refusal("No turn is open yet, so there are none to count. Open the first with /turn open.")
    if closing is None and act.settings.reports == "public":
        raise Refusal(
            "Reports are public, so everyone would read of this at a close. If they may, give a turn or put it in an "
            "order's outcome. A condition can last some turns in secret."
        )
    turns = within("The number of turns", effect.turns, 1, MAX_TURNS)
    next_close = turn.number if closing is None else closing + 1
    plain = replace(effect, turns=0, each_turn=False)
    if effect.each_turn:
        return _repeat(act, character, plain, next_close, turns, closing is not None, once)
    results, taken_back = endings.apply_for_now(act, character, plain, once)
    for ending in taken_back:
        _check_one_at_a_time(act, character, ending, turn.number)
    last = next_close + turns - 1
    schedule(act, last, last, tuple(TargetedEffect((character.id,), each) for each in taken_back), (character.id,))
    return [*results, (character.id, AppliedChange("later", f"That lasts until turn {last} closes", None, 0))]


def _repeat(
    act: Action, character: Character, effect: Effect, next_close: int, turns: int, at_a_close: bool, once: Applier
) -> Results:
    """Begins an effect that happens in each of several turns.

    It happens only at closes, so that it is once in each turn. `written_effects.check_repeats` tries it beforehand.
    """
    if at_a_close:
        results, closes_left = once(act, effect), turns - 1
    else:
        results, closes_left = [], turns
    if not closes_left:
        return results
    last = next_close + closes_left - 1
    schedule(act, next_close, last, (TargetedEffect((character.id,), effect),), (character.id,))
    when = f"turn {last}" if closes_left == 1 else f"each turn from {next_close} to {last}"
    return [
        *results,
        (character.id, AppliedChange("later", f"{descriptions.worded(effect)}, at the close of {when}", None, 0)),
    ]


def _check_one_at_a_time(ctx: Context, character: Character, ending: Effect, now: int) -> None:
    """Refuses a second temporary change to the same thing.

    Two changes to one thing that end at different times would not leave it as it was.
    """
    for event in (each for each in ctx.all(ScheduledEvent) if each.last_turn >= now):
        for aimed in event.effects:
            # Anyone can claim a place, so another character's claim counts too.
            is_theirs = character.id in aimed.who or kinds.has_one_holder(ending)
            if is_theirs and names.key(aimed.effect.wears_off) == names.key(ending.wears_off):
                raise Refusal(
                    f"A change to {ending.wears_off} already lasts until turn {event.last_turn} closes, and it can "
                    "have one at a time. Conditions add up, and can be renewed."
                )
