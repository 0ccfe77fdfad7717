"""Payments between domains."""

from collections.abc import Sequence

from bot.services.economy import payments
from bot.services.economy.dues import Dealing
from bot.services.economy.payments import Paid, PaymentStopped
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Line
from rules.names import signed

STOP = router.action("stop-payment", 1, payments.stop)


def _noted(dealing: Dealing) -> str:
    return f" · “{dealing.note}”" if dealing.note else ""


def draw_monthly(card: Card, dealings: Sequence[Dealing]) -> None:
    for each in dealings:
        line = Line((f"{each.label}, {abs(each.amount):,} a month{_noted(each)}",), "small")
        if each.amount < 0:
            card.item(STOP.button("Stop", each.payment_id), line)
        else:
            card.blocks.append(line)


def draw_past(card: Card, dealings: Sequence[Dealing]) -> None:
    for each in dealings:
        card.small(f"{each.label}{f', turn {each.turn}' if each.turn else ''}: {signed(each.amount)}{_noted(each)}")


@draw.register
def _paid(shown: Paid, card: Card) -> None:
    verb, when = ("will pay", " a month") if shown.monthly else ("pays", "")
    card.title(f"{shown.payer} {verb} {shown.payee} {shown.amount:,}{when}", "good")
    card.note(shown.note)


@draw.register
def _stopped(shown: PaymentStopped, card: Card) -> None:
    card.line(f"{shown.payer} stops paying {shown.payee} {shown.amount:,} a month.")
