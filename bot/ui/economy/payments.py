"""The form and cards for payments between domains."""

from collections.abc import Sequence

from bot.services.economy import payments
from bot.services.economy.dues import PaymentView
from bot.services.economy.ledger import PastPayment
from bot.services.economy.payments import MAX_NOTE, PaymentDraft, PaymentMade, PaymentStopped
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import Field, Form, Pick, Tick
from bot.ui.spine.text import Line
from bot.ui.table.roll_parts import number
from rules.names import count, signed

STOP = router.action("stop-payment", 1, payments.stop)
PAY = router.action("pay", 1, payments.submit, needs="amount", takes="to monthly months note")


def _form(shown: PaymentDraft) -> Form:
    """Build the form with no payee picked, so that coin never goes to whoever is first in the list."""
    fields: list[Field | Pick | Tick] = [
        Pick("to", "To", shown.payees, about="Only the two of you and the GM can see it.", required=False),
        Field("amount", "Amount", about=f"The treasury holds {number(shown.treasury)}.", required=True, limit=20),
        Tick("monthly", "Pay it at every close, instead of now"),
        Field("months", "Or at this many closes", about="It starts with the next close, and then ends.", limit=20),
        Field("note", "What it is for", limit=MAX_NOTE),
    ]
    return Form(f"{shown.who} pays", PAY.link(shown.character_id), fields)


ASK = router.opener("ask-pay", 1, payments.draft, _form)


def _noted(note: str) -> str:
    return f" · “{note}”" if note else ""


def draw_monthly(card: Card, dealings: Sequence[PaymentView]) -> None:
    """List a domain's monthly payments, with a Stop button beside each that it pays."""
    for each in dealings:
        until = "" if each.last_turn is None else f" through turn {each.last_turn}"
        line = Line((f"{each.label}, {abs(each.amount):,} a month{until}{_noted(each.note)}",), "small")
        if each.amount < 0:
            card.item(STOP.button("Stop", each.payment_id), line)
        else:
            card.blocks.append(line)


def draw_past(card: Card, past: Sequence[PastPayment]) -> None:
    for each in past:
        when = f", turn {each.turn}" if each.turn else ""
        card.small(f"{each.label}{when}: {signed(each.amount)}{_noted(each.note)}")


@draw.register
def _paid(shown: PaymentMade, card: Card) -> None:
    verb = "will pay" if shown.monthly else "pays"
    when = " a month" if shown.monthly else ""
    if shown.months:
        when += f", for {count(shown.months, 'month')}"
    card.title(f"{shown.payer} {verb} {shown.payee} {shown.amount:,}{when}", "good")
    card.note(shown.note)


@draw.register
def _stopped(shown: PaymentStopped, card: Card) -> None:
    card.line(f"{shown.payer} stops paying {shown.payee} {shown.amount:,} a month.")
