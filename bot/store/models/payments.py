"""The table of payments between domains."""

from typing import ClassVar

from sqlalchemy import func, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from bot.store.models.audiences import HasAudience
from bot.store.models.base import Count, Name, PlayerText, refers
from bot.store.models.declared import TableMetadata
from bot.store.models.domains import LedgerLine


class Payment(HasAudience):
    """A payment from one domain to another, which was made at once or is made at each close.

    It goes with its domains, but its note stays with its audience: the players on each side when it was made. So the
    note is in neither the ledger nor a player's export of this row.
    """

    __tablename__ = "payments"
    declared = TableMetadata(seen_by="player", on_sheet=False, owner="domain_id", withheld=("note", "audience"))
    __table_args__ = (refers("domain_id", "domains"), refers("to_id", "domains"))
    noun: ClassVar[str] = "payment"

    domain_id: Mapped[Count]
    to_id: Mapped[Count]
    # The player whose note it is, even if a GM typed it for them.
    member_id: Mapped[Count | None]
    # The holders' names at the time, which stand in if a domain passes to an NPC whom the other may not know of.
    payer: Mapped[Name]
    payee: Mapped[Name]
    turn: Mapped[Count]
    amount: Mapped[Count]
    monthly: Mapped[bool]
    note: Mapped[PlayerText]
    # How many closes a monthly payment is for. With none, it goes on until it is stopped.
    months: Mapped[Count | None] = mapped_column(default=None)

    @property
    def first_turn(self) -> int:
        """The turn whose close pays it first. One made before any turn was open has 0 for its `turn`."""
        return max(self.turn, 1)

    @property
    def last_turn(self) -> int | None:
        return None if self.months is None else self.first_turn + self.months - 1

    def fits(self, session: Session) -> bool:
        """Whether the payer can still afford it. A monthly payment always fits."""
        if self.monthly:
            return True
        total = select(func.sum(LedgerLine.amount)).where(
            LedgerLine.campaign_id == self.campaign_id, LedgerLine.domain_id == self.domain_id
        )
        treasury = session.scalar(total) or 0
        return treasury >= 0
