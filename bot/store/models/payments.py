"""Coin that one domain pays another."""

from typing import ClassVar

from sqlalchemy import func, select
from sqlalchemy.orm import Mapped, Session

from bot.store.models.base import Count, Name, PlayerText, Row, refers
from bot.store.models.declared import Declared
from bot.store.models.domains import LedgerLine


class Payment(Row):
    """One that was made at once, or one that is made at every close. Its note stays out of the ledger, for erasure."""

    __tablename__ = "payments"
    declared = Declared(seen_by="player", on_sheet=False, owner="domain_id")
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

    def claims(self) -> set[str]:
        return {f"{self.domain_id}/{self.to_id}"} if self.monthly else set()

    def fits(self, session: Session) -> bool:
        ours = (LedgerLine.campaign_id == self.campaign_id, LedgerLine.domain_id == self.domain_id)
        return self.monthly or (session.scalar(select(func.sum(LedgerLine.amount)).where(*ours)) or 0) >= 0
