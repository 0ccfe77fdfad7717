"""The cards for payments between domains."""

from collections.abc import Sequence

from bot.services.economy import payments
from bot.services.economy.dues import PaymentView
from bot.services.economy.ledger import PastPayment
from bot.services.economy.payments import PaymentMade, PaymentStopped
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Line
from rules.names import count, signed

STOP = router.action("stop-payment", 1, payments.stop)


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
