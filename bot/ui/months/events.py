"""The forms that apply effects and found domains, and the cards for what was applied and what is scheduled."""

from bot.services.months import events
from bot.services.months.events import MAX_NOTE, Agenda, EffectsApplied, EventDraft, FoundingDraft
from bot.ui.effects.results import draw_changes
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import Field, Form, whole_lines

APPLY = router.action("apply", 0, events.submit, takes="effects character turn months note")
FOUND_THEM = router.action("found", 1, events.found, needs="effects")
AGENDA = router.view("scheduled", 0, events.agenda)
CANCEL = router.action("cancel-event", 1, events.cancel, "update")

_EXAMPLE = "Bob: population 1200, levy 20; holding Keep: upkeep 50\neveryone: treasury +500 for Harvest"


def form(shown: EventDraft) -> Form:
    when = "Empty for now. An open or later turn applies at its close, and a closed one is corrected."
    fields = [
        Field("effects", "Effects", "", _EXAMPLE, "One to a line. A line may start with whom it is for.", long=True),
        Field("character", "For whom, where a line does not say", shown.character, "Bob, Mira"),
        Field("turn", "Turn", shown.turn, about=when, limit=20),
        Field("months", "For how many months", shown.months, "1", limit=20),
        Field("note", "A note for those concerned", long=True, limit=MAX_NOTE),
    ]
    return Form("Apply effects", APPLY.link(), fields)


def _founding_form(shown: FoundingDraft) -> Form:
    about = "Change the numbers, and add such things as “; levy 20; holding Keep: upkeep 50”."
    field = Field("effects", "A line for each", whole_lines(shown.effects), about=about, long=True, required=True)
    return Form("Found domains", FOUND_THEM.link(shown.mark), [field])


ASK = router.opener("ask-effects", 0, lambda ctx: events.draft(ctx, None, None, None), form)
FOUND = router.opener("ask-domains", 0, events.founding, _founding_form)


@draw.register
def _befell(shown: EffectsApplied, card: Card) -> None:
    card.title(shown.who)
    card.prose(shown.note)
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
