"""Monthly payments in a domain's accounts. They come last, out of what the payer's own month leaves."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import or_

from bot.services.spine.seat import Seat
from bot.services.spine.shown import Quoted
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.payments import Payment
from bot.store.models.turns import Accounts
from rules.economy.month import Line
from rules.economy.payments import met

_PAYMENT = ("Payment to ", "Payment from ")


@dataclass(frozen=True)
class Dealing:
    """A payment as one of its two domains sees it. What goes out is negative."""

    payment_id: int
    other: str
    amount: int
    turn: int
    note: Quoted

    @property
    def label(self) -> str:
        return f"{_PAYMENT[self.amount >= 0]}{self.other}"


def for_the_table(lines: Iterable[Line]) -> list[Line]:
    """Who pays whom is between the two of them, so a public report has only the sum."""
    kept, paid = [], 0
    for line in lines:
        if line.label.startswith(_PAYMENT):
            paid += line.amount
        else:
            kept.append(line)
    return [*kept, Line("Private dealings", paid)] if paid else kept


def monthly(seat: Seat, domain: Domain) -> list[Dealing]:
    every = seat.all(Payment, monthly=True)
    return [dealing(seat, each, domain) for each in every if domain.id in (each.domain_id, each.to_id)]


def latest(seat: Seat, domain: Domain, count: int) -> list[Dealing]:
    """Of the payments that were made once, newest first."""
    seat.load(Domain)
    seat.load(Character, is_pc=True)
    ours = or_(Payment.domain_id == domain.id, Payment.to_id == domain.id)
    return [dealing(seat, each, domain) for each in seat.query(Payment, ours, ~Payment.monthly, newest=count)]


def dealing(seat: Seat, payment: Payment, domain: Domain) -> Dealing:
    outgoing = payment.domain_id == domain.id
    other_id, known_as = (payment.to_id, payment.payee) if outgoing else (payment.domain_id, payment.payer)
    holder = seat.get(Character, seat.get(Domain, other_id).character_id)
    amount = -payment.amount if outgoing else payment.amount
    return Dealing(payment.id, holder.name if holder.is_pc else known_as, amount, payment.turn, payment.note)


def _unmet(payments: Sequence[Payment], funds: int) -> set[int]:
    paid = met(funds, (each.amount for each in payments))
    return {each.id for each, is_paid in zip(payments, paid, strict=True) if not is_paid}


def _line(due: Dealing, paid: bool) -> Line:
    if paid:
        return Line(due.label, due.amount)
    return Line(f"{due.label} ({abs(due.amount):,} due, {'too little coin' if due.amount < 0 else 'not paid'})", 0)


def _lines(seat: Seat, domain: Domain, unmet: Collection[int]) -> list[Line]:
    return [_line(each, each.payment_id not in unmet) for each in monthly(seat, domain)]


def promised(seat: Seat, domain: Domain, own: Accounts) -> Accounts:
    """A player's forecast. It takes others at their word, since whether they can pay is their secret."""
    unmet = _unmet([each for each in seat.all(Payment, monthly=True) if each.domain_id == domain.id], own.treasury)
    return own.with_lines(_lines(seat, domain, unmet))


def settled(seat: Seat, funds: Callable[[Domain], int]) -> dict[Domain, list[Line]]:
    """The lines of each domain that pays or is paid. `funds` gives a treasury before any of them."""
    every = seat.all(Payment, monthly=True)
    unmet: set[int] = set()
    for payer in {each.domain_id for each in every}:
        unmet |= _unmet([each for each in every if each.domain_id == payer], funds(seat.get(Domain, payer)))
    involved = {domain_id for each in every for domain_id in (each.domain_id, each.to_id)}
    return {each: _lines(seat, each, unmet) for each in seat.all(Domain) if each.id in involved}
