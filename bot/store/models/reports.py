"""The tables of situation reports, and the figures that are stored in them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import not_
from typing import Annotated, ClassVar

from pydantic import Field
from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import LOCAL, Count, GmText, Json, Moment, Row, refers
from bot.store.models.declared import GMS_ONLY
from bot.store.models.effects import AppliedChange
from rules.economy.month import AccountLine, Month


@dataclass(frozen=True)
class ProjectProgress:
    """How far one project had come when a report was made."""

    name: str
    done: int
    total: int
    cost: int = 0
    paused: bool = False
    pace: Annotated[int, Field(exclude_if=not_)] = 0


@dataclass(frozen=True)
class Accounts:
    """A domain's accounts for one month, with the treasury and prosperity that they leave."""

    month: Month
    treasury: int
    prosperity: int

    def with_lines(self, lines: Sequence[AccountLine]) -> "Accounts":
        month = replace(self.month, lines=(*self.month.lines, *lines))
        return replace(self, month=month, treasury=self.treasury + sum(line.amount for line in lines))


@dataclass(frozen=True)
class ReportFigures:
    """The part of a report that the bot fills in, fixed when the turn closes."""

    projects: tuple[ProjectProgress, ...] = ()
    accounts: tuple[Accounts, ...] = ()
    notes: tuple[str, ...] = ()
    # The domain that the accounts are of, which may since have changed hands.
    domain_id: Count = 0
    # What the house rules then called the turn and the money.
    date: Annotated[str, Field(exclude_if=not_)] = ""
    coin: Annotated[str, Field(exclude_if=not_)] = ""


class Report(Row):
    """A character's situation report for one turn. It is a draft until it has its figures."""

    __tablename__ = "reports"
    declared = replace(GMS_ONLY, appended=("changes", "news"))
    __table_args__ = (
        refers("turn_id", "turns"),
        refers("character_id", "characters"),
        Index(None, "campaign_id", "turn_id"),
    )
    noun: ClassVar[str] = "report"

    turn_id: Mapped[Count]
    character_id: Mapped[Count]
    text: Mapped[GmText] = mapped_column(default="")
    figures: Mapped[ReportFigures | None] = mapped_column(Json(ReportFigures), default=None)
    # What effects changed, at the close or in a correction, and the notes that came with them.
    changes: Mapped[tuple[AppliedChange, ...]] = mapped_column(Json(tuple[AppliedChange, ...]), default=())
    news: Mapped[tuple[GmText, ...]] = mapped_column(Json(tuple[GmText, ...]), default=())
    public: Mapped[bool] = mapped_column(default=False)
    corrected: Mapped[bool] = mapped_column(default=False)
    unread_since: Mapped[Moment | None] = mapped_column(default=None, info=LOCAL)

    def claims(self) -> set[str]:
        return {f"{self.turn_id}/{self.character_id}"}


class UploadedReport(Row):
    """A report file or a pasted region that has been read and shown, and waits for Confirm."""

    __tablename__ = "uploaded_reports"
    declared = GMS_ONLY
    journaled: ClassVar[bool] = False
    noun: ClassVar[str] = "uploaded report"

    text: Mapped[GmText]
