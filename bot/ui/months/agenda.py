"""The GMs' Plans card, and the lines by which a plan comes up on their other cards."""

from collections.abc import Sequence

from bot.services.effects.domain_handover import GiveDomain
from bot.services.months import agenda
from bot.services.months.agenda import Agenda
from bot.services.months.event_requests import EventPlanned, PutAnEvent
from bot.services.table import gm_plans
from bot.services.table.gm_plans import KeepPlan, PlanLine
from bot.ui.economy.domains import draw_project
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.text import Line, Strong
from rules import names

# How many plans another card lists, and how much of each.
_MOST_PLANS = 3
_PLAN_LENGTH = 300

PLANS = router.view("scheduled", 0, agenda.show)
CANCEL_EFFECTS = router.action("cancel-event", 1, agenda.cancel_effects, "update")
CANCEL_EVENT = router.action("cancel-question", 1, agenda.cancel_event, "update")
DONE = router.action("plan-done", 1, gm_plans.finish)
PUT_OFF = router.action("plan-later", 1, gm_plans.put_off)
router.in_inbox("plan", "Plans", PLANS)


def line_for(plan: PlanLine) -> Line:
    return Line((Strong(f"Plan for turn {plan.turn}:"), " ", names.cut(str(plan), _PLAN_LENGTH)))


def draw_plans(card: Card, plans: Sequence[PlanLine], with_buttons: bool = True) -> None:
    """Add the first few plans."""
    for plan in plans[:_MOST_PLANS]:
        if with_buttons:
            card.item(DONE.button("Done", plan.id), line_for(plan))
        else:
            card.line(*line_for(plan).spans)
    if len(plans) > _MOST_PLANS:
        card.small(f"And {len(plans) - _MOST_PLANS:,} more, under Plans.")


@draw.register
def _event(shown: EventPlanned, card: Card) -> None:
    when = "is put" if shown.is_put else "will be put"
    card.line(Strong(f"In turn {shown.turn}, this {when} to {names.listed(shown.who) or 'the party'}:"))
    card.prose(shown.text)
    for label, is_default, effects in shown.choices:
        card.line(f"→ {label}{' (default)' if is_default else ''}: {'. '.join(effects) or 'nothing'}")


def _draw_plan(card: Card, plan: PlanLine) -> None:
    card.rule()
    card.line(
        Strong(
            f"{'⚑ ' if plan.is_due else ''}Turn {plan.turn}",
        ),
        f" · {plan.who}" if plan.who else "",
    )
    card.prose(plan.text)
    card.row(
        DONE.button("Done", plan.id, look="primary" if plan.is_due else "secondary"),
        PUT_OFF.button("Put off", plan.id) if plan.is_due else None,
        form_button("Edit", KeepPlan(plan=plan.id)),
    )


@draw.register
def _agenda(shown: Agenda, card: Card) -> None:
    card.title("Plans")
    card.source = PLANS.link()
    card.whole_sections = True
    card.row(form_button("New plan", KeepPlan()), form_button("New event", PutAnEvent()))
    for character_id, name in shown.departed:
        card.item(form_button("Name an heir", GiveDomain(character=character_id)), Line((f"{name} is out of play.",)))
    for plan in shown.plans:
        _draw_plan(card, plan)
    for each in shown.questions:
        card.rule()
        draw(each.event, card)
        for who, answer in each.answers:
            card.small(f"{who}: {names.cut(answer, 80)}")
        card.row(CANCEL_EVENT.button("Cancel", each.id, look="danger"))
    for event_id, effects in shown.events:
        card.rule()
        draw(effects, card)
        card.row(CANCEL_EFFECTS.button("Cancel", event_id, look="danger"))
    for plots in shown.plots:
        card.rule()
        card.line(Strong(plots.who))
        for project in plots.projects:
            draw_project(card, project)
    for completion in shown.completions:
        card.rule()
        draw(completion, card)
    if not (shown.plans or shown.questions or shown.events or shown.plots or shown.completions):
        card.advice(
            "Nothing is planned. This also lists effects that /gm apply has scheduled, and any project that "
            "/project set has given an NPC."
        )
