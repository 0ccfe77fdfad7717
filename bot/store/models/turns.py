"""The table of a campaign's turns, each of which is one month."""

from typing import ClassVar, Literal

from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import LOCAL, Count, GmText, Moment, Row
from bot.store.models.declared import TableMetadata


class Turn(Row):
    """One month of play, which is open for orders, then locked, and then closed."""

    __tablename__ = "turns"
    declared = TableMetadata(seen_by="gms", on_sheet=False, boards=("turn",), notice="turn")
    noun: ClassVar[str] = "turn"

    number: Mapped[Count]
    opened: Mapped[Moment]
    # The entry that opened it. Rolls before it belong to an earlier turn.
    entry: Mapped[Count]
    state: Mapped[Literal["open", "locked", "closed"]] = mapped_column(default="open")
    deadline: Mapped[Moment | None] = mapped_column(default=None)
    news: Mapped[GmText] = mapped_column(default="")
    channel_id: Mapped[int | None] = mapped_column(default=None, info=LOCAL)

    def claims(self) -> set[str]:
        return set() if self.state == "closed" else {"current"}
