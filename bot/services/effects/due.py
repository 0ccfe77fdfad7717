"""Applies the effects that are due at a close.

The house rules' steps come before and after the rest: those of orders, scheduled events, projects that advance by
themselves and finished projects.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from bot.services.effects import applying, batches, written_effects
from bot.services.effects.applying import EffectStep
from bot.services.effects.numbers import EffectTextError
from bot.services.effects.occasion import Occasion
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.table import action_menu, current_turn, house_rules, roster
from bot.store.models.characters import Character
from bot.store.models.effects import AppliedChange, Effects, ProjectCompletion, Results, ScheduledEvent, TargetedEffect
from bot.store.models.orders import Order
from bot.store.models.projects import Project
from bot.store.models.turns import Turn
from rules.changes import NumberChange
from rules.effects import amounts, descriptions
from rules.effects.numbers import labelled
from rules.effects.values import AdvanceProject
from rules.errors import Refusal
from rules.house.page import Steps


@dataclass(frozen=True)
class Misfit:
    """An effect that did not fit and was left out. `source` is the row that holds it, and `index` its place there."""

    source: int
    index: int
    who: str
    effect: str
    why: str
    # Whether it would not fit however the close's dice fell.
    is_certain: bool = True

    def __str__(self) -> str:
        return f"“{self.effect}” does not fit {self.who}, and is left out. {self.why}"


@dataclass(frozen=True)
class EffectResults:
    """What a batch of effects did: each character's changes and report notes, and the effects that were left out."""

    changes: dict[int, tuple[AppliedChange, ...]] = field(default_factory=lambda: defaultdict(tuple))
    news: dict[int, tuple[str, ...]] = field(default_factory=lambda: defaultdict(tuple))
    misfits: list[Misfit] = field(default_factory=list)
    # For the GMs alone: the plans and events that were kept for later turns, and what finished projects gave.
    arranged: list[str] = field(default_factory=list)

    def add(self, ctx: Context, results: Results) -> None:
        for character_id, result in results:
            if result.kind == "unfit":
                self.misfits.append(Misfit(0, 0, roster.name_of(ctx, character_id), result.name, result.words))
            elif result.kind == "arranged":
                self.arranged.append(result.name)
            else:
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
        written_effects.check_load(ctx, running)


@dataclass(frozen=True, kw_only=True)
class _DueStep(EffectStep):
    """A step with the row that holds its effect, and its place there."""

    source: int
    index: int
    # Whether it comes of an answer to an event, which even a public report must not give away.
    is_sealed: bool = False


def _steps_in(source: int, effects: Effects, owner: int = 0, prefix: str = "") -> list[_DueStep]:
    steps = []
    keys = applying.keys_for(prefix or str(source), (aimed.effect for aimed in effects))
    for index, aimed in enumerate(effects):
        recipients = aimed.who or (owner,)
        steps += [_DueStep(who, aimed.effect, keys[index], source=source, index=index) for who in recipients]
    return steps


def _apply_batch(act: Action, occasion: Occasion, steps: list[_DueStep], results: EffectResults) -> None:
    outcomes = batches.apply_those_that_fit(act, steps, partial(applying.apply_to_the_living, occasion=occasion))
    for step, outcome in zip(steps, outcomes, strict=True):
        if isinstance(outcome, Refusal):
            name = roster.name_of(act, step.character_id)
            effect = descriptions.worded(step.effect)
            is_certain = isinstance(outcome, EffectTextError) or not amounts.may_roll(step.effect)
            results.misfits.append(Misfit(step.source, step.index, name, effect, str(outcome), is_certain))
        elif step.is_sealed:
            results.add(act, [(who, replace(change, secret=True)) for who, change in outcome])
        else:
            results.add(act, outcome)


def _take_steps(act: Action, turn: Turn, parts: Sequence[Steps], occasion: Occasion, results: EffectResults) -> None:
    """Takes each PC through those parts of the house rules that fall on this turn."""
    for number, part in enumerate(parts):
        if turn.number % part.every:
            continue
        effects = [labelled(effect, part.title) for line in part.lines for effect in line.effects]
        repeat = sum(earlier.title == part.title for earlier in parts[:number])
        keys = applying.keys_for(f"{part.title} {repeat}", effects)
        for character in roster.party(act):
            for effect, key in zip(effects, keys, strict=True):
                step = EffectStep(character.id, effect, key, is_listed=True)
                results.add(act, applying.apply_if_it_fits(act, step, occasion))


def carry_out(act: Action, turn: Turn, occasion: Occasion) -> EffectResults:
    """Applies every effect that is due at this turn's close, and leaves out those that do not fit."""
    results = EffectResults()
    page = house_rules.page(act)
    _take_steps(act, turn, page.before, occasion, results)
    steps = []
    for order in sorted(act.all(Order, turn_id=turn.id), key=lambda each: (each.member_id, each.position)):
        if effects := action_menu.effects_of(act, order):
            act.relies_on(order, "sealed" if order.sealed else "option" if order.question_id else "text")
            # A pick's dice go by its slot, so that withdrawing it and sending it again rolls nothing anew.
            prefix = f"order {order.character_id} {order.question_id or order.slot}"
            is_a_pick = action_menu.runs_by_itself(act, order) and not order.question_id
            action = action_menu.picked(act, order.text) if is_a_pick else None
            pick = action.name if action else ""
            theirs = _steps_in(order.id, effects, order.character_id, prefix)
            steps += [replace(each, pick=pick, is_sealed=bool(order.question_id)) for each in theirs]
    for event in pending(act, turn.number):
        if event.first_turn > turn.number:
            continue
        act.use(event)
        steps += _steps_in(event.id, event.effects)
        if event.note:
            for who in event.concerned:
                results.news[who] += (event.note,)
    for project in act.all(Project, closed=False):
        is_going = project.pace and not project.paused and project.progress < project.total
        if is_going and act.get(Character, project.character_id).in_play:
            work = TargetedEffect((), AdvanceProject(project.name, NumberChange("add", project.pace)))
            steps += _steps_in(project.id, (work,), project.character_id)
    _apply_batch(act, occasion, steps, results)

    # One project's effects may finish another. Each happens once, even if the project is later extended.
    while finished := _finished(act):
        completion, project = finished
        act.remove(completion)
        gives = "; ".join(written_effects.worded(act, completion.effects))
        results.arranged.append(f"{roster.name_of(act, project.character_id)}'s {project.name} gives: {gives}")
        _apply_batch(act, occasion, _steps_in(completion.id, completion.effects, project.character_id), results)
    _take_steps(act, turn, page.after, occasion, results)
    return results


def _finished(ctx: Context) -> tuple[ProjectCompletion, Project] | None:
    """The first finished project whose effects have yet to apply, if there is one."""
    ready = {each.id: each for each in ctx.all(Project, closed=False) if each.progress >= each.total}
    for completion in ctx.all(ProjectCompletion):
        if completion.project_id in ready:
            return completion, ready[completion.project_id]
    return None
