"""Payments from one domain to another, made at once or every month.

No refusal depends on the other domain's figures, which are secret.
"""

from collections.abc import Sequence

from bot.services.economy import accounting, domains, dues
from bot.services.economy.accounting import MAX_COIN
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref, check_limit
from bot.services.spine.subjects import BetweenPlayers
from bot.services.spine.view_models import Choice, Hint, Quoted, ViewModel, defaults_suffice
from bot.services.table import current_turn, roster
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, LedgerLine
from bot.store.models.payments import Payment
from rules import names, stats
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


class PaymentDraft(ViewModel):
    """The contents of the form on which a player pays another domain."""

    character_id: int
    who: str
    treasury: int
    payees: Sequence[Choice]


def draft(ctx: Context, character_id: int) -> PaymentDraft:
    payer, ours = domains.find(ctx, character_id)
    landed = {each.character_id for each in ctx.all(Domain)} - {payer.id}
    payees = roster.as_choices(ctx, (each for each in roster.visible(ctx) if each.id in landed and each.in_play))
    if not payees:
        raise Refusal("Nobody else whom you know of has a domain to pay into.")
    return PaymentDraft(payer.id, payer.name, accounting.treasury(ctx, ours), payees)


def submit(
    act: Action, character_id: int, *, amount: str, to: str = "", monthly: str = "", months: str = "", note: str = ""
) -> None:
    if not to:
        raise Refusal("Nobody was picked, so nothing was paid.")
    coin = stats.number(amount, "The amount")
    pay(act, character_id, to, coin, bool(monthly), note, stats.optional(months, "The number of months"))


def pay(
    act: Action,
    ref: Ref | None,
    to: str,
    amount: int,
    monthly: bool = False,
    note: str = "",
    months: int | None = None,
) -> None:
    """Pays another character's domain.

    Giving `months` makes it monthly. A monthly amount of 0 stops every monthly payment to that domain.
    """
    payer, ours = domains.find(act, ref)
    payee = roster.find(act, to)
    if payee is payer:
        raise Refusal(f"{payer.name} cannot pay their own domain. Name another in the to option.")
    theirs = act.first(Domain, character_id=payee.id)
    if theirs is None:
        raise Refusal(f"{payee.name} has no domain to pay into.")
    if monthly and amount == 0 and months is None:
        _stop_all(act, payer, payee, _running_between(act, ours, theirs))
        return
    if not act.is_gm:
        roster.check_in_play(payer)
        roster.check_in_play(payee)
    if months is not None:
        within("The number of months", months, 1, MAX_MONTHS)
    turn = current_turn.current(act)
    payment = Payment(
        domain_id=ours.id,
        to_id=theirs.id,
        member_id=payer.member_id,
        payer=payer.name,
        payee=payee.name,
        turn=turn.number if turn else 0,
        amount=within("A payment", amount, 1, MAX_COIN),
        monthly=monthly or months is not None,
        months=months,
        note=names.line(note, MAX_NOTE, "The note"),
    )
    act.about(BetweenPlayers([payer, payee], f"A payment from {payer.name}"))
    hints = _promise(act, payment, ours, theirs) if payment.monthly else _pay_now(act, payment, ours, theirs)
    act.add(payment)
    act.record(PaymentMade(payer.name, payee.name, amount, payment.monthly, payment.note, months))
    for hint in hints:
        act.whisper(Hint(hint))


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
