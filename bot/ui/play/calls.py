"""The cards on which players answer a called roll."""

from bot.services.play import calls
from bot.services.play.calls import AnswerCall, CallButtons, CallCard, RollCalled
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from rules import names

ROLL = router.action("answer", 2, calls.press, "close")
# Earlier releases posted these, one for each choice.
router.action("answer-with", 2, calls.pick, "close")
CARD = router.view("call", 2, calls.card)
router.in_inbox("call", "Answer", CARD)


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
        pick = form_button("Pick a pool", AnswerCall.from_ids(ids))
    else:
        buttons = []
        pick = form_button("Pick a roll", AnswerCall.from_ids(ids), "primary")
    if shown.pickable:
        buttons.append(pick)
    card.buttons(*buttons)


@draw.register
def _card(shown: CallCard, card: Card) -> None:
    for part in shown.parts:
        draw(part, card)
