"""Payments from one domain to another, made at once or every month.

No refusal depends on the other domain's figures, which are secret.
"""

from collections.abc import Sequence
from typing import Annotated

from bot.services.economy import accounting, domains, dues
from bot.services.spine.action import Action
from bot.services.spine.boxes import Number, Pick, Text, Tick
from bot.services.spine.context import Context, Ref, check_limit
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import BetweenPlayers
from bot.services.spine.view_models import Quoted, ViewModel, defaults_suffice
from bot.services.table import current_turn, roster
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, LedgerLine
from bot.store.models.payments import Payment
from rules import names
from rules.economy.month import MAX_COIN
from rules.errors import Refusal, within

MAX_NOTE = 200
MAX_MONTHS = 120
MAX_RUNNING = 25


class PaymentMade(ViewModel, kind="paid"):
    """The event of one domain paying another, or promising to each month."""

    upgrades = (defaults_suffice,)

    payer: str
    payee: str
    amount: int
    monthly: bool
    note: Quoted
    months: int | None = None


class PaymentStopped(ViewModel, kind="payment stopped"):
    """The event of a monthly payment being stopped."""

    payer: str
    payee: str
    amount: int


class Pay(Request, route="pay"):
    """Pays another character's domain.

    Giving `months` makes it monthly. A monthly amount of 0 stops every monthly payment to that domain.
    """

    character: Ref | None = None
    to: Annotated[Ref, Pick("To", about="Only the two of you and the GM can see it.", required=True)] = ""
    amount: Annotated[int, Number("Amount", required=True, bounds=(0, MAX_COIN))] = 0
    monthly: Annotated[bool, Tick("Pay it at every close, instead of now")] = False
    months: Annotated[
        int | None, Number("Number of months", about="To pay at only so many closes.", bounds=(1, MAX_MONTHS))
    ] = None
    note: Annotated[str, Text("What it is for", limit=MAX_NOTE)] = ""

    def form(self, ctx: Context) -> Form:
        payer, ours = domains.find(ctx, self.character)
        self.character = payer.id
        landed = domains.holder_ids(ctx) - {payer.id}
        payees = [each for each in roster.visible(ctx) if each.id in landed and each.in_play]
        if not payees:
            raise Refusal("Nobody else whom you know of has a domain to pay into.")
        form = Form(self, f"{payer.name} pays")
        form.offer("to", roster.as_choices(ctx, payees))
        form.change("amount", about=f"The treasury holds {accounting.treasury(ctx, ours):,}.")
        return form

    def carry_out(self, act: Action) -> None:
        payer, ours = domains.find(act, self.character)
        payee = roster.find(act, self.to)
        if payee is payer:
            raise Refusal(f"{payer.name} cannot pay their own domain. Name another in the to option.")
        theirs = act.first(Domain, character_id=payee.id)
        if theirs is None:
            raise Refusal(f"{payee.name} has no domain to pay into.")
        if self.monthly and self.amount == 0 and self.months is None:
            _stop_all(act, payer, payee, _running_between(act, ours, theirs))
            return
        if not act.is_gm:
            roster.check_in_play(payer)
            roster.check_in_play(payee)
            if payer.standing != "approved" and not act.features.taxes:
                raise Refusal(
                    f"{payer.name}'s treasury is on a sheet that the GM has yet to approve, so it cannot pay."
                )
        if self.months is not None:
            within("The number of months", self.months, 1, MAX_MONTHS)
        turn = current_turn.current(act)
        payment = Payment(
            domain_id=ours.id,
            to_id=theirs.id,
            member_id=payer.member_id,
            payer=payer.name,
            payee=payee.name,
            turn=turn.number if turn else 0,
            amount=within("A payment", self.amount, 1, MAX_COIN),
            monthly=self.monthly or self.months is not None,
            months=self.months,
            note=names.line(self.note, MAX_NOTE, "The note"),
        )
        act.about(BetweenPlayers([payer, payee], f"A payment from {payer.name}"))
        hints = _promise(act, payment, ours, theirs) if payment.monthly else _pay_now(act, payment, ours, theirs)
        act.add(payment)
        act.record(PaymentMade(payer.name, payee.name, self.amount, payment.monthly, payment.note, self.months))
        for hint in hints:
            act.advise(hint)


def _running_between(ctx: Context, ours: Domain, theirs: Domain) -> list[Payment]:
    return [each for each in dues.running(ctx) if each.domain_id == ours.id and each.to_id == theirs.id]


def _terms(ctx: Context, payment: Payment, domain: Domain) -> tuple[int, int | None, str]:
    """What tells one monthly payment from another, as far as the caller may know."""
    return payment.amount, payment.last_turn, dues.dealing(ctx, payment, domain).note


def _promise(act: Action, payment: Payment, ours: Domain, theirs: Domain) -> list[str]:
    """Checks a monthly payment, and gives what to tell its payer. The same one again is likely a second tap."""
    outgoing = [each for each in dues.running(act) if each.domain_id == ours.id]
    check_limit(outgoing, MAX_RUNNING, "monthly payments from one domain")
    others = _running_between(act, ours, theirs)
    if _terms(act, payment, ours) in [_terms(act, each, ours) for each in others]:
        raise Refusal(
            f"{payment.payer} already makes that monthly payment to {payment.payee}. "
            "To make a second one like it, give it another note."
        )
    hints = []
    if others:
        total = sum(each.amount for each in others)
        hints.append(f"This is as well as the {total:,} a month that {payment.payee} is already paid.")
    until = "" if payment.last_turn is None else f", up to turn {payment.last_turn}'s"
    hints.append(f"It is paid at each close that leaves enough for it{until}. /domain show has a button to stop it.")
    return hints


def _pay_now(act: Action, payment: Payment, ours: Domain, theirs: Domain) -> list[str]:
    """Moves the coin, and gives what to tell its payer."""
    held = accounting.treasury(act, ours)
    if payment.amount > held:
        if held > 0:
            has = f"holds {held:,}"
        elif held < 0:
            has = "is in debt"
        else:
            has = "is empty"
        raise Refusal(f"{payment.payer}'s treasury {has}, so it cannot pay {payment.amount:,}.")
    # Undoing coin that this has spent must take it too, or the payer would have paid more than they had.
    for line in act.all(LedgerLine, domain_id=ours.id, turn=payment.turn, kind="adjustment"):
        if line.amount > held - payment.amount:
            act.use(line)
    for domain in (ours, theirs):
        seen = dues.dealing(act, payment, domain)
        accounting.adjust(act, domain, seen.label, seen.amount)
    return [f"That leaves {held - payment.amount:,} in {payment.payer}'s treasury."]


def _stop_all(act: Action, payer: Character, payee: Character, running: Sequence[Payment]) -> None:
    if not running:
        raise Refusal(f"{payer.name} makes no monthly payment to {payee.name}, so there is none to stop.")
    for payment in running:
        stop(act, payment.id)


def stop(act: Action, payment_id: int) -> None:
    payment = next((each for each in dues.running(act) if each.id == payment_id), None)
    payer = act.get(Character, act.get(Domain, payment.domain_id).character_id) if payment else None
    if not (payment and payer and act.runs(payer)):
        raise Refusal("That is no monthly payment of yours, or it has ended. /domain show lists them.")
    ours = act.get(Domain, payment.domain_id)
    theirs = act.get(Domain, payment.to_id)
    sent = dues.dealing(act, payment, ours)
    received = dues.dealing(act, payment, theirs)
    stopped = PaymentStopped(received.other, sent.other, payment.amount)
    act.remove(payment)
    act.record(stopped, BetweenPlayers([payer, act.get(Character, theirs.character_id)], "A payment has stopped"))
