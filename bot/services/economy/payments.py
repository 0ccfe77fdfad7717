"""A player pays another domain, at once or every month. No refusal hangs on the other's figures."""

from collections.abc import Sequence

from bot.services.economy import accounting, domains, dues
from bot.services.economy.accounting import MAX_COIN
from bot.services.spine.action import Action
from bot.services.spine.concerns import Between
from bot.services.spine.seat import Ref, Seat
from bot.services.spine.shown import Choice, Hint, Quoted, Shown
from bot.services.table import current_turn, roster
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, LedgerLine
from bot.store.models.payments import Payment
from rules import names, stats
from rules.errors import Refusal, within

MAX_NOTE = 200


class Paid(Shown, kind="paid"):
    payer: str
    payee: str
    amount: int
    monthly: bool
    note: Quoted


class PaymentStopped(Shown, kind="payment stopped"):
    payer: str
    payee: str
    amount: int


class PaymentDraft(Shown):
    character_id: int
    who: str
    treasury: int
    payees: Sequence[Choice]


def draft(seat: Seat, character_id: int) -> PaymentDraft:
    payer, ours = domains.find(seat, character_id)
    landed = {each.character_id for each in seat.all(Domain)} - {payer.id}
    payees = roster.as_choices(seat, (each for each in roster.visible(seat) if each.id in landed and each.in_play))
    if not payees:
        raise Refusal("Nobody else whom you know of has a domain to pay into.")
    return PaymentDraft(payer.id, payer.name, accounting.treasury(seat, ours), payees)


def submit(act: Action, character_id: int, *, amount: str, to: str = "", monthly: str = "", note: str = "") -> None:
    if not to:
        raise Refusal("Nobody was picked, so nothing was paid.")
    pay(act, character_id, to, stats.number(amount, "The amount"), bool(monthly), note)


def pay(act: Action, ref: Ref | None, to: str, amount: int, monthly: bool = False, note: str = "") -> None:
    """A monthly payment replaces the one to that domain, and 0 stops it."""
    (payer, ours), payee = domains.find(act, ref), roster.find(act, to)
    if payee is payer:
        raise Refusal(f"{payer.name} cannot pay their own domain. Name another in the to option.")
    theirs = act.first(Domain, character_id=payee.id)
    if theirs is None:
        raise Refusal(f"{payee.name} has no domain to pay into.")
    running = act.first(Payment, domain_id=ours.id, to_id=theirs.id, monthly=True)
    if monthly and not amount:
        if running is None:
            raise Refusal(f"{payer.name} makes no monthly payment to {payee.name}, so there is none to stop.")
        stop(act, running.id)
        return
    if not act.is_gm:
        roster.check_in_play(payer)
        roster.check_in_play(payee)
    turn = current_turn.current(act)
    payment = Payment(
        domain_id=ours.id,
        to_id=theirs.id,
        member_id=payer.member_id,
        payer=payer.name,
        payee=payee.name,
        turn=turn.number if turn else 0,
        amount=within("A payment", amount, 1, MAX_COIN),
        monthly=monthly,
        note=names.line(note, MAX_NOTE, "The note"),
    )
    if monthly and running:
        act.remove(running)
    act.add(payment)
    if not monthly:
        _move(act, payment, ours, theirs)
    paid = Paid(payer.name, payee.name, amount, monthly, payment.note)
    act.record(paid, Between([payer, payee], f"A payment from {payer.name}"))
    act.whisper(Hint(_standing(act, payment, ours, running)))


def _move(act: Action, payment: Payment, ours: Domain, theirs: Domain) -> None:
    held = accounting.treasury(act, ours)
    if payment.amount > held:
        has = f"holds {held:,}" if held > 0 else "is in debt" if held else "is empty"
        raise Refusal(f"{payment.payer}'s treasury {has}, so it cannot pay {payment.amount:,}.")
    # Undoing coin that this has spent must take it too, or the payer would have paid more than they had.
    for line in act.all(LedgerLine, domain_id=ours.id, turn=payment.turn, kind="adjustment"):
        if line.amount > held - payment.amount:
            act.use(line)
    for domain in (ours, theirs):
        seen = dues.dealing(act, payment, domain)
        accounting.adjust(act, domain, seen.label, seen.amount)


def _standing(act: Action, payment: Payment, ours: Domain, running: Payment | None) -> str:
    if not payment.monthly:
        return f"That leaves {accounting.treasury(act, ours):,} in {payment.payer}'s treasury."
    was = f"It replaces the {running.amount:,} a month. " if running else ""
    return f"{was}It is paid at each close that leaves enough for it. /domain show has a button to stop it."


def stop(act: Action, payment_id: int) -> None:
    payment = act.peek(Payment, payment_id)
    payer = act.get(Character, act.get(Domain, payment.domain_id).character_id) if payment else None
    if not (payment and payment.monthly and payer and act.runs(payer)):
        raise Refusal("That is no monthly payment of yours, or it has been stopped. /domain show lists them.")
    ours, theirs = act.get(Domain, payment.domain_id), act.get(Domain, payment.to_id)
    sent, received = dues.dealing(act, payment, ours), dues.dealing(act, payment, theirs)
    stopped = PaymentStopped(received.other, sent.other, payment.amount)
    act.remove(payment)
    act.record(stopped, Between([payer, act.get(Character, theirs.character_id)], "A payment has stopped"))
