"""The form in which the GM calls for a roll, and the cards on which players answer."""

from bot.services.play import call_form, calls
from bot.services.play.call_form import CallDraft
from bot.services.play.calls import CallButtons, CallCard, CallChoice, RollCalled
from bot.services.table.sheet_rolls import MAX_NOTE
from bot.ui.games.registry import WORDINGS
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import Field, Form, Pick
from bot.ui.table.party_list import party_pick
from rules import names

ROLL = router.action("answer", 2, calls.press, "close")
PICK = router.action("answer-with", 2, calls.pick, "close")
CHOICES = router.view("call-choices", 2, calls.choices)
CARD = router.view("call", 2, calls.card)
router.in_inbox("call", "Answer", CARD)
SUBMIT = router.action("call-roll", 0, call_form.submit, takes="what character bonuses difficulty reason")


def _form(shown: CallDraft) -> Form:
    wording = WORDINGS[shown.system]
    fields: list[Field | Pick] = [
        Pick("what", "What to roll", shown.rolls, about="Leave it empty to let them pick.", required=False),
        party_pick(shown.party),
        Field("bonuses", "Bonuses and penalties", example=wording.example_bonuses, limit=500),
    ]
    if wording.has_difficulty:
        fields.append(Field("difficulty", "Successes needed", example="1", limit=3))
    fields.append(Field("reason", "What it is for", limit=MAX_NOTE))
    return Form("Call a roll", SUBMIT.link(), fields)


ASK = router.opener("ask-call", 0, call_form.draft, _form)


@draw.register
def _called(shown: RollCalled, card: Card) -> None:
    card.asks = "The GM calls for a roll."
    card.rule()
    request = f"roll {shown.what}" if shown.what else "the GM calls for a roll"
    card.title(f"{names.listed(shown.who)}: {request}", "ask")
    card.line(shown.reason)
    if not shown.what:
        card.small("Pick what you roll. The odds here are for one of your options.")


@draw.register
def _answerable(shown: CallButtons, card: Card) -> None:
    ids = shown.entry, shown.call_id
    if shown.ready:
        buttons = [ROLL.button("Roll", *ids, look="primary")]
        pick = CHOICES.button("Pick a pool", *ids)
    else:
        buttons = []
        pick = CHOICES.button("Pick a roll", *ids, look="primary")
    if shown.pickable:
        buttons.append(pick)
    card.buttons(*buttons)


@draw.register
def _card(shown: CallCard, card: Card) -> None:
    for part in shown.parts:
        draw(part, card)


@draw.register
def _choice(shown: CallChoice, card: Card) -> None:
    card.title("Roll with", "ask")
    card.source = CHOICES.link(shown.entry, shown.call_id)
    card.buttons(*(PICK.button(option, shown.call_id, mark) for option, mark in shown.options))
