"""A domain's ledger, and its totals by turn."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import func, or_, select

from bot.services.economy import domains, dues
from bot.services.economy.dues import PaymentView
from bot.services.spine.context import Context, Ref
from bot.services.spine.view_models import ViewModel
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, LedgerLine
from bot.store.models.payments import Payment

RECENT_PAYMENTS = 12


@dataclass(frozen=True)
class TurnTotal:
    """One turn of a ledger in sum: its net, and the treasury at its end."""

    turn: int
    # As in the month's report. It is 0 until the month has accounts, which its close gives it.
    net: int
    treasury: int
    # Coin that moved outside the accounts. With the net, it is how far the treasury moved.
    other: int = 0
    has_accounts: bool = True


@dataclass(frozen=True)
class PastPayment:
    """A payment that was made at once, or one month's of a monthly one."""

    label: str
    turn: int
    amount: int
    note: str = ""


class Ledger(ViewModel):
    """A domain's ledger for its player to read: every line, and its payments to and from other domains."""

    character_id: int
    who: str
    lines: Sequence[LedgerLine]
    # The monthly payments that are running, and the latest payments of any kind, newest first.
    monthly: Sequence[PaymentView]
    payments: Sequence[PastPayment]

    @property
    def totals(self) -> list[TurnTotal]:
        return _by_turn((line.turn, line.kind, line.amount) for line in self.lines)


def _by_turn(amounts: Iterable[tuple[int, str, int]]) -> list[TurnTotal]:
    found = []
    held = 0
    for turn, group in groupby(amounts, lambda line: line[0]):
        lines = list(group)
        accounts = [int(amount) for _, kind, amount in lines if kind != "adjustment"]
        other = sum(int(amount) for _, kind, amount in lines if kind == "adjustment")
        held += sum(accounts) + other
        found.append(TurnTotal(turn, sum(accounts), held, other, has_accounts=bool(accounts)))
    return found


def totals(ctx: Context, domain: Domain) -> list[TurnTotal]:
    """A ledger's totals, without loading its lines."""
    query = select(LedgerLine.turn, LedgerLine.kind, func.sum(LedgerLine.amount))
    query = query.filter_by(campaign_id=ctx.campaign.id, domain_id=domain.id)
    return _by_turn(ctx.session.execute(query.group_by(LedgerLine.turn, LedgerLine.kind).order_by("turn")))


def closing_treasuries(ctx: Context) -> dict[tuple[int, int], int]:
    """By domain and turn, what the ledger now comes to at the end of that month."""
    query = select(LedgerLine.domain_id, LedgerLine.turn, func.sum(LedgerLine.amount))
    query = query.filter_by(campaign_id=ctx.campaign.id).group_by(LedgerLine.domain_id, LedgerLine.turn)
    held: Counter[int] = Counter()
    treasuries = {}
    for domain_id, turn, amount in ctx.session.execute(query.order_by(LedgerLine.turn)):
        held[domain_id] += int(amount)
        treasuries[domain_id, turn] = held[domain_id]
    return treasuries


def ledger(ctx: Context, ref: Ref | None = None) -> Ledger:
    character, domain = domains.find(ctx, ref)
    # A month that was closed again has newer lines than the month after it.
    lines = sorted(ctx.all(LedgerLine, domain_id=domain.id), key=lambda line: line.turn)
    ctx.load(Domain)
    ctx.load(Character, is_pc=True)
    # Within a turn, its close is the newest.
    payments = [*_paid_at_closes(lines), *_paid_at_once(ctx, domain)]
    payments.sort(key=lambda each: each.turn, reverse=True)
    return Ledger(character.id, character.name, lines, dues.monthly(ctx, domain), payments[:RECENT_PAYMENTS])


def _paid_at_closes(lines: Sequence[LedgerLine]) -> list[PastPayment]:
    """Each month of each monthly payment, newest first."""
    at_closes = [line for line in reversed(lines) if line.kind != "adjustment"]
    return [PastPayment(line.label, line.turn, line.amount) for line in at_closes if dues.is_a_payment(line.label)]


def _paid_at_once(ctx: Context, domain: Domain) -> list[PastPayment]:
    """The latest few, newest first. They come from the payments' own rows, since the ledger has no notes."""
    ours = or_(Payment.domain_id == domain.id, Payment.to_id == domain.id)
    payments = []
    for payment in ctx.query(Payment, ours, ~Payment.monthly, newest=RECENT_PAYMENTS):
        seen = dues.dealing(ctx, payment, domain)
        payments.append(PastPayment(seen.label, seen.turn, seen.amount, seen.note))
    return payments
