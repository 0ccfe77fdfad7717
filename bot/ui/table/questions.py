"""A player's cards for an event with choices, and for their answer to it."""

from bot.services.spine.view_models import fingerprint
from bot.services.table import answers, questions
from bot.services.table.answers import AnswerEvent, EventAnswered
from bot.services.table.questions import EventPut, EventsWait, OpenEvents
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.text import Line, Strong
from bot.ui.table import orders
from rules import names
from rules.effects.event_choices import BY_CHAMPION, OWN_WORDS

# The characters of labels that fit across a phone.
_ROW_LENGTH = 26

CHOOSE = router.action("choose", 2, answers.choose)
SHOW = router.view("events", 1, questions.show)
router.in_inbox("event", "Answer", SHOW)


def draw_choices(card: Card, shown: EventPut) -> None:
    """Add a button for each choice, with as many to a row as can be read whole."""
    buttons = [CHOOSE.button(label, shown.question_id, fingerprint(label), look="primary") for label in shown.labels]
    longest = max(map(len, shown.labels), default=1)
    card.row(*buttons, width=min(3, max(1, _ROW_LENGTH // longest)))
    card.row(
        form_button(OWN_WORDS if shown.labels else "Answer", AnswerEvent(question=shown.question_id)),
        form_button(BY_CHAMPION, AnswerEvent(question=shown.question_id, by_champion=1)),
    )


def draw_terms(card: Card, shown: EventPut) -> None:
    silence = f" If you do not answer: {shown.default}." if shown.default else ""
    card.tip(f"Answering uses none of your actions, and takes effect when the turn closes.{silence}")


def _draw_words(card: Card, shown: EventPut) -> None:
    card.title(f"An event for {shown.who}, turn {shown.turn}", "ask")
    card.prose(shown.text)


@draw.register
def _put(shown: EventPut, card: Card) -> None:
    card.asks = "An event waits for your answer."
    _draw_words(card, shown)
    draw_terms(card, shown)
    draw_choices(card, shown)


@draw.register
def _open(shown: OpenEvents, card: Card) -> None:
    card.source = SHOW.link(shown.character_id)
    card.whole_sections = True
    for event, answer in shown.events:
        card.rule()
        _draw_words(card, event)
        if answer:
            by = f", by {answer.champion}" if answer.champion else ""
            card.line(Strong(f"Your answer{by}:"), " ", answer.text or "(erased)")
        else:
            draw_terms(card, event)
        if shown.locked:
            card.small("The turn is locked.")
        else:
            draw_choices(card, event)
    if not shown.events:
        card.line("There is no event to answer this turn.")


@draw.register
def _answered(shown: EventAnswered, card: Card) -> None:
    card.title(f"{shown.who}'s answer in turn {shown.turn}", "good")
    if shown.line:
        orders.draw_line(card, shown.line, whole_event=shown.is_final)
    else:
        card.line("It is taken back.")
    if not shown.is_final:
        card.tip("Only you and the GM can see this. You can change it until the turn locks.")
        card.buttons(SHOW.button("Change", shown.character_id))


@draw.register
def _waiting(shown: EventsWait, card: Card) -> None:
    text = f"⚑ {names.count(shown.count, 'event')} to answer"
    card.item(SHOW.button("Answer", shown.character_id, look="primary"), Line((text,)))
