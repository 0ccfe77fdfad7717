"""Applies the effects that are due at a close: those of orders, then scheduled events, then finished projects."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

from bot.services.effects import batches, execution, written_effects
from bot.services.effects.batches import EffectStep
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.table import current_turn, roster
from bot.store.models.characters import Character
from bot.store.models.effects import AppliedChange, Effects, ProjectCompletion, Results, ScheduledEvent
from bot.store.models.orders import Order
from bot.store.models.projects import Project
from bot.store.models.turns import Turn
from rules.effects import descriptions
from rules.effects.values import Effect
from rules.errors import Refusal


@dataclass(frozen=True)
class Misfit:
    """An effect that did not fit and was left out. `source` is the row that holds it, and `index` its place there."""

    source: int
    index: int
    who: str
    effect: str
    why: str

    def __str__(self) -> str:
        return f"“{self.effect}” does not fit {self.who}, and is left out. {self.why}"


@dataclass(frozen=True)
class EffectResults:
    """What a batch of effects did: each character's changes and report notes, and the effects that were left out."""

    changes: dict[int, tuple[AppliedChange, ...]] = field(default_factory=lambda: defaultdict(tuple))
    news: dict[int, tuple[str, ...]] = field(default_factory=lambda: defaultdict(tuple))
    misfits: list[Misfit] = field(default_factory=list)

    def add(self, results: Results) -> None:
        for character_id, result in results:
            self.changes[character_id] += (result,)


def pending(ctx: Context, number: int) -> list[ScheduledEvent]:
    """The events that have a close still to come, when this is the open turn."""
    return ctx.query(ScheduledEvent, ScheduledEvent.last_turn >= number)


def check_load(ctx: Context, first: int, last: int) -> None:
    """Refuses if the close of any of these turns now has too much to apply."""
    events = pending(ctx, first)
    turn = current_turn.need(ctx)
    sealed = [each.sealed for each in ctx.all(Order, turn_id=turn.id)]
    # The load only grows where an event starts.
    for number in {first, *(each.first_turn for each in events if first < each.first_turn <= last)}:
        running = [each.effects for each in events if each.first_turn <= number <= each.last_turn]
        if number == turn.number:
            running += sealed
        written_effects.check_load(running)


def _apply(act: Action, character_id: int, effect: Effect, turn: int) -> Results:
    """Applies one effect, unless it would bring the dead back.

    Setting wounds overrules a death, which an effect written in advance never meant to do.
    """
    character = act.get(Character, character_id)
    was_dead = character.state == "dead"
    results = execution.apply(act, character_id, effect, turn)
    if was_dead and character.state != "dead":
        raise Refusal(f"{character.name} is dead, and that would bring them back. To do so, use /gm set.")
    return results


@dataclass(frozen=True)
class _DueStep(EffectStep):
    """A step with the row that holds its effect, and its place there."""

    source: int
    index: int


def _steps_in(source: int, effects: Effects, owner: int = 0) -> list[_DueStep]:
    steps = []
    for index, aimed in enumerate(effects):
        recipients = aimed.who or (owner,)
        steps += [_DueStep(who, aimed.effect, source, index) for who in recipients]
    return steps


def _apply_batch(act: Action, turn: Turn, steps: list[_DueStep], results: EffectResults) -> None:
    outcomes = batches.apply_those_that_fit(act, steps, partial(_apply, turn=turn.number))
    for step, outcome in zip(steps, outcomes, strict=True):
        if isinstance(outcome, Refusal):
            name = roster.name_of(act, step.character_id)
            effect = descriptions.worded(step.effect)
            results.misfits.append(Misfit(step.source, step.index, name, effect, str(outcome)))
        else:
            results.add(outcome)


def carry_out(act: Action, turn: Turn) -> EffectResults:
    """Applies every effect that is due at this turn's close, and leaves out those that do not fit."""
    results = EffectResults()
    steps = []
    for order in sorted(act.all(Order, turn_id=turn.id), key=lambda each: (each.member_id, each.slot)):
        if order.sealed:
            act.relies_on(order, "sealed")
            steps += _steps_in(order.id, order.sealed, order.character_id)
    for event in pending(act, turn.number):
        if event.first_turn > turn.number:
            continue
        act.use(event)
        steps += _steps_in(event.id, event.effects)
        if event.note:
            for who in event.concerned:
                results.news[who] += (event.note,)
    _apply_batch(act, turn, steps, results)

    # One project's effects may finish another. Each happens once, even if the project is later extended.
    while finished := _finished(act):
        completion, project = finished
        act.remove(completion)
        _apply_batch(act, turn, _steps_in(completion.id, completion.effects, project.character_id), results)
    return results


def _finished(ctx: Context) -> tuple[ProjectCompletion, Project] | None:
    """The first finished project whose effects have yet to apply, if there is one."""
    ready = {each.id: each for each in ctx.all(Project, closed=False) if each.progress >= each.total}
    for completion in ctx.all(ProjectCompletion):
        if completion.project_id in ready:
            return completion, ready[completion.project_id]
    return None
