"""The cards for effects that were applied, and for those that are scheduled."""

from bot.services.months import events
from bot.services.months.events import Agenda, EffectsApplied
from bot.ui.effects.results import describe_change, draw_changes
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw

AGENDA = router.view("scheduled", 0, events.agenda)
CANCEL = router.action("cancel-event", 1, events.cancel, "update")


@draw.register
def _befell(shown: EffectsApplied, card: Card) -> None:
    card.title(shown.who)
    card.prose(shown.note)
    told = [describe_change(each) for each in shown.changes if each.is_of_a_place or each.kind in ("thing", "words")]
    card.gist = f"{shown.who}: {'; '.join(told)}" if told else ""
    draw_changes(card, shown.changes)


@draw.register
def _agenda(shown: Agenda, card: Card) -> None:
    card.title("Still to come")
    card.source = AGENDA.link()
    for event_id, event in shown.events:
        draw(event, card)
        card.buttons(CANCEL.button("Cancel", event_id, look="danger"))
    for completion in shown.completions:
        draw(completion, card)
    if not (shown.events or shown.completions):
        card.advice("Nothing is scheduled. /gm apply with a turn schedules effects or a note.")
