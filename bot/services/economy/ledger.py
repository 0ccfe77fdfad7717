"""A domain's ledger, and its totals by turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from bot.services.economy import domains, dues
from bot.services.economy.dues import Dealing
from bot.services.spine.seat import Ref, Seat
from bot.services.spine.shown import Shown
from bot.store.models.domains import LedgerLine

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
        turns = [(turn, list(lines)) for turn, lines in groupby(self.lines, lambda line: line.turn)]
        held = accumulate(sum(line.amount for line in lines) for _, lines in turns)
        nets = (sum(line.amount for line in lines if line.kind != "adjustment") for _, lines in turns)
        return [TurnTotal(turn, net, treasury) for (turn, _), net, treasury in zip(turns, nets, held, strict=True)]


def ledger(seat: Seat, ref: Ref | None = None) -> Ledger:
    character, domain = domains.find(seat, ref)
    # A month that was closed again has newer lines than the month after it.
    lines = sorted(seat.all(LedgerLine, domain_id=domain.id), key=lambda line: line.turn)
    return Ledger(
        character.id, character.name, lines, dues.dealings(seat, domain, monthly=False, newest=RECENT_PAYMENTS)
    )
