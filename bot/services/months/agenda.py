"""Plans: all that the GMs have arranged for turns to come, on one card."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.economy import projects
from bot.services.economy.projects import ProjectList
from bot.services.effects import completions, domain_handover, due
from bot.services.effects.completions import EffectsPlanned
from bot.services.months import event_requests, events
from bot.services.months.event_requests import EventPlanned
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel
from bot.services.table import current_turn, gm_plans, orders, questions, roster
from bot.services.table.gm_plans import PlanLine
from bot.store.models.characters import Character
from bot.store.models.effects import ProjectCompletion
from bot.store.models.projects import Project
from bot.store.models.questions import Question


@dataclass(frozen=True)
class EventToCome:
    """An event with choices, the id to cancel it by, and each answer so far after its character's name."""

    id: int
    event: EventPlanned
    answers: Sequence[tuple[str, str]]


class Agenda(ViewModel):
    """The GMs' plans, the events and effects that are to come, and the projects of their NPCs."""

    plans: Sequence[PlanLine]
    questions: Sequence[EventToCome]
    # Each with its id, to cancel it by.
    events: Sequence[tuple[int, EffectsPlanned]]
    plots: Sequence[ProjectList]
    completions: Sequence[EffectsPlanned]
    # The id and name of each dead or retired character whose plans or events could go to an heir.
    departed: Sequence[tuple[int, str]]


def _to_come(ctx: Context, alike: Sequence[Question]) -> EventToCome:
    answers = []
    for question in (each for each in alike if each.is_put):
        order = questions.answer_to(ctx, current_turn.need(ctx), question)
        answer = orders.as_sent(ctx, order).text if order and not order.standing else "no answer yet"
        answers.append((roster.name_of(ctx, question.character_id or 0), answer))
    return EventToCome(alike[0].id, event_requests.planned(ctx, alike), answers)


def _plots(ctx: Context) -> list[ProjectList]:
    going: dict[Character, list[Project]] = {}
    for project in ctx.all(Project, closed=False):
        going.setdefault(ctx.get(Character, project.character_id), []).append(project)
    return [
        ProjectList(owner.name, list(map(projects.progress_of, theirs)))
        for owner, theirs in going.items()
        if not (owner.is_pc or owner.has_a_player)
    ]


def show(ctx: Context) -> Agenda:
    ctx.need_gm("see the plans")
    ctx.load(Character, retired=False)
    turn = current_turn.current(ctx)
    now = turn.number if turn else 0
    by_id = {each.id: each for each in ctx.all(Project)}
    scheduled = sorted(due.pending(ctx, now), key=lambda each: each.first_turn)
    with_choices = event_requests.grouped(sorted(event_requests.still_to_come(ctx), key=lambda each: each.turn))
    return Agenda(
        gm_plans.every(ctx),
        [_to_come(ctx, alike) for alike in with_choices],
        [(each.id, events.planned(ctx, each, now)) for each in scheduled],
        _plots(ctx),
        [
            completions.planned(ctx, completions.when_finished(ctx, by_id[each.project_id]), each.effects)
            for each in ctx.all(ProjectCompletion)
        ],
        [(each.id, each.name) for each in domain_handover.leaving_plans_or_events(ctx)],
    )


def cancel_effects(act: Action, event_id: int) -> None:
    events.cancel(act, event_id)
    act.whisper(show(act.as_a_reader()))


def cancel_event(act: Action, question_id: int) -> None:
    event_requests.cancel(act, question_id)
    act.whisper(show(act.as_a_reader()))
