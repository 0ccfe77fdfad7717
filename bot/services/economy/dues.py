"""Works out which monthly payments between domains can be met, and their lines in the accounts.

They come last, out of what the payer's own month leaves.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from bot.services.spine.context import Context
from bot.services.spine.view_models import Quoted
from bot.services.table import current_turn
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.payments import Payment
from bot.store.models.reports import Accounts
from rules.economy.month import AccountLine
from rules.economy.payments import affordable

PAYMENT_TO, PAYMENT_FROM = "Payment to ", "Payment from "


@dataclass(frozen=True)
class PaymentView:
    """A payment as one of its two domains sees it. What goes out is negative."""

    payment_id: int
    other: str
    amount: int
    turn: int
    # Empty for a reader who was no party to it, such as the domain's next holder.
    note: Quoted
    # The turn whose close pays it for the last time, if it has an end.
    last_turn: int | None

    @property
    def label(self) -> str:
        return f"{PAYMENT_TO if self.amount < 0 else PAYMENT_FROM}{self.other}"


@dataclass(frozen=True)
class DuePayment:
    """A monthly payment that falls due at a close, and whether it is paid."""

    payment: Payment
    is_paid: bool


def is_a_payment(label: str) -> bool:
    """Whether a line of the accounts or the ledger is a payment between domains."""
    return label.startswith((PAYMENT_TO, PAYMENT_FROM))


def for_the_table(lines: Iterable[AccountLine]) -> list[AccountLine]:
    """The lines for a public report, with the payments summed into one, since who pays whom is private."""
    kept, paid = [], 0
    for line in lines:
        if is_a_payment(line.label):
            paid += line.amount
        else:
            kept.append(line)
    return [*kept, AccountLine("Private dealings", paid)] if paid else kept


def next_close(ctx: Context) -> int:
    """The number of the turn that will close next."""
    turn = current_turn.current(ctx)
    return turn.number if turn else 1


def running(ctx: Context) -> list[Payment]:
    """The monthly payments that fall due at the next close, oldest first."""
    every = ctx.all(Payment, monthly=True)
    if not every:
        return []
    turn = next_close(ctx)
    return [each for each in every if each.last_turn is None or turn <= each.last_turn]


def monthly(ctx: Context, domain: Domain) -> list[PaymentView]:
    """The running payments that the domain makes or receives."""
    return [dealing(ctx, each, domain) for each in running(ctx) if domain.id in (each.domain_id, each.to_id)]


def dealing(ctx: Context, payment: Payment, domain: Domain) -> PaymentView:
    if payment.domain_id == domain.id:
        other_id, known_as, amount = payment.to_id, payment.payee, -payment.amount
    else:
        other_id, known_as, amount = payment.domain_id, payment.payer, payment.amount
    holder = ctx.get(Character, ctx.get(Domain, other_id).character_id)
    other = holder.name if holder.is_pc else known_as
    note = payment.note if ctx.sees(payment.audience) else ""
    return PaymentView(payment.id, other, amount, payment.turn, note, payment.last_turn)


def _unmet(payments: Sequence[Payment], funds: int) -> set[int]:
    """The ids of the payments that these funds cannot cover."""
    paid = affordable(funds, (each.amount for each in payments))
    return {each.id for each, is_paid in zip(payments, paid, strict=True) if not is_paid}


def _line(ctx: Context, due: DuePayment, domain: Domain) -> AccountLine:
    """The payment's line in that domain's accounts, such as “Payment to Mira (2 of 3)”."""
    payment = due.payment
    seen = dealing(ctx, payment, domain)
    remarks = []
    if payment.months:
        remarks.append(f"{next_close(ctx) - payment.first_turn + 1} of {payment.months}")
    if not due.is_paid:
        why = "too little coin" if seen.amount < 0 else "not paid"
        remarks.append(f"{payment.amount:,} due, {why}")
    label = f"{seen.label} ({'; '.join(remarks)})" if remarks else seen.label
    return AccountLine(label, seen.amount if due.is_paid else 0)


def lines(ctx: Context, domain: Domain, dues: Iterable[DuePayment]) -> list[AccountLine]:
    """A line for each of these that the domain pays or is paid."""
    return [_line(ctx, due, domain) for due in dues if domain.id in (due.payment.domain_id, due.payment.to_id)]


def _dues(payments: Iterable[Payment], unmet: Collection[int]) -> list[DuePayment]:
    return [DuePayment(each, is_paid=each.id not in unmet) for each in payments]


def promised(ctx: Context, domain: Domain, own: Accounts) -> Accounts:
    """Adds the monthly payments to a player's forecast.

    It takes other payers at their word, since whether they can pay is their secret.
    """
    every = running(ctx)
    unmet = _unmet([each for each in every if each.domain_id == domain.id], own.treasury)
    return own.with_lines(lines(ctx, domain, _dues(every, unmet)))


def settled(ctx: Context, funds: Callable[[Domain], int]) -> list[DuePayment]:
    """Which of the running payments can be met. `funds` gives a treasury before any of them."""
    every = running(ctx)
    unmet: set[int] = set()
    for payer in {each.domain_id for each in every}:
        unmet |= _unmet([each for each in every if each.domain_id == payer], funds(ctx.get(Domain, payer)))
    return _dues(every, unmet)


def for_the_gm(ctx: Context, due: DuePayment) -> str:
    """The payment's line in the preview of a close, such as “Bob · Payment to Mira (2 of 3): 600”."""
    domain = ctx.get(Domain, due.payment.domain_id)
    payer = ctx.get(Character, domain.character_id)
    line = _line(ctx, due, domain)
    return f"{payer.name} · {line.label}: {-line.amount:,}"
