"""A domain's ledger, and its totals by turn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import func, select

from bot.services.economy import domains, dues
from bot.services.economy.dues import Dealing
from bot.services.spine.seat import Ref, Seat
from bot.services.spine.shown import Shown
from bot.store.models.domains import Domain, LedgerLine

RECENT_PAYMENTS = 8


@dataclass(frozen=True)
class TurnTotal:
    turn: int
    net: int
    treasury: int


class Ledger(Shown):
    character_id: int
    who: str
    lines: Sequence[LedgerLine]
    payments: Sequence[Dealing]

    @property
    def totals(self) -> list[TurnTotal]:
        return _by_turn((line.turn, line.kind, line.amount) for line in self.lines)


def _by_turn(amounts: Iterable[tuple[int, str, int]]) -> list[TurnTotal]:
    found, held = [], 0
    for turn, lines in groupby(amounts, lambda line: line[0]):
        net = 0
        for _, kind, amount in lines:
            net, held = net + (0 if kind == "adjustment" else int(amount)), held + int(amount)
        found.append(TurnTotal(turn, net, held))
    return found


def totals(seat: Seat, domain: Domain) -> list[TurnTotal]:
    """A ledger's totals, without loading its lines."""
    query = select(LedgerLine.turn, LedgerLine.kind, func.sum(LedgerLine.amount))
    query = query.filter_by(campaign_id=seat.campaign.id, domain_id=domain.id)
    return _by_turn(seat.session.execute(query.group_by(LedgerLine.turn, LedgerLine.kind).order_by("turn")))


def ledger(seat: Seat, ref: Ref | None = None) -> Ledger:
    character, domain = domains.find(seat, ref)
    # A month that was closed again has newer lines than the month after it.
    lines = sorted(seat.all(LedgerLine, domain_id=domain.id), key=lambda line: line.turn)
    return Ledger(character.id, character.name, lines, dues.latest(seat, domain, RECENT_PAYMENTS))
