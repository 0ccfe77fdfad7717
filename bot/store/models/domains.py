"""Domains, their books and projects."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Count, GmText, Json, Moment, Name, Named, Number, Row, refers
from bot.store.models.characters import Belonging, on_a_sheet
from bot.store.models.declared import GMS_ONLY, Declared
from rules import names
from rules.economy.month import MAX_PROSPERITY
from rules.economy.wages import Wage
from rules.war.troops import Profile

Amounts = Mapping[Name, Count]
Wages = tuple[Wage, ...]
# By a role's key, where the GM has given one. Other roles have the rulebook's, or none.
Profiles = Mapping[Name, Profile]


class Domain(Row):
    """It has no column for the treasury, which is the sum of its ledger and so cannot disagree with it."""

    __tablename__ = "domains"
    declared = Declared(
        seen_by="player",
        on_sheet=False,
        owner="character_id",
        totals=("population", "prosperity", "resources", "staff"),
        tallies=("resources", "staff"),
        holds=lambda domain: domain["prosperity"] <= MAX_PROSPERITY,
    )
    __table_args__ = on_a_sheet()
    noun: ClassVar[str] = "domain"

    character_id: Mapped[Count]
    prosperity: Mapped[Count]
    tax: Mapped[Count]
    # The rate when orders locked, which is the one charged.
    locked_tax: Mapped[Count | None] = mapped_column(default=None)
    population: Mapped[Count] = mapped_column(default=0)
    resources: Mapped[Amounts] = mapped_column(Json(Amounts), default_factory=dict)
    # From the key of a role on the wage chart to how many are paid.
    staff: Mapped[Amounts] = mapped_column(Json(Amounts), default_factory=dict)

    def claims(self) -> set[str]:
        return {str(self.character_id)}


class Expense(Named):
    """A line for the next close, or for every close. A negative one is income."""

    __tablename__ = "expenses"
    declared = Declared(
        seen_by="player",
        on_sheet=False,
        owner="domain_id",
    )
    __table_args__ = (refers("domain_id", "domains"), Index(None, "campaign_id", "domain_id"))
    noun: ClassVar[str] = "expense"

    domain_id: Mapped[Count]
    amount: Mapped[Number]
    once: Mapped[bool]

    def claims(self) -> set[str]:
        return set() if self.once else {f"{self.domain_id}/{names.key(self.name)}"}


class Holding(Named):
    """A building or other asset, with what it brings and costs each month."""

    __tablename__ = "holdings"
    declared = Declared(seen_by="player", on_sheet=False, owner="domain_id", totals=("income", "upkeep"))
    __table_args__ = (refers("domain_id", "domains"), Index(None, "campaign_id", "domain_id"))
    noun: ClassVar[str] = "holding"

    domain_id: Mapped[Count]
    income: Mapped[Count] = mapped_column(default=0)
    upkeep: Mapped[Count] = mapped_column(default=0)

    def claims(self) -> set[str]:
        return {f"{self.domain_id}/{names.key(self.name)}"}


class LedgerLine(Row):
    __tablename__ = "ledger"
    declared = Declared(
        seen_by="player",
        on_sheet=False,
        owner="domain_id",
    )
    __table_args__ = (refers("domain_id", "domains"), Index(None, "campaign_id", "domain_id"))

    domain_id: Mapped[Count]
    turn: Mapped[Count]
    kind: Mapped[Literal["income", "cost", "adjustment"]]
    label: Mapped[GmText]
    amount: Mapped[Number]


class Project(Belonging):
    __tablename__ = "projects"
    declared = Declared(
        seen_by="player",
        on_sheet=False,
        owner="character_id",
        totals=("progress",),
        holds=lambda work: (
            work["progress"] == work["total"] or (work["progress"] < work["total"] and not work["closed"])
        ),
    )
    __table_args__ = on_a_sheet()
    noun: ClassVar[str] = "project"

    total: Mapped[Count]
    progress: Mapped[Count] = mapped_column(default=0)
    cost: Mapped[Count] = mapped_column(default=0)
    # Set by the close that reports it finished, which is the last to charge for it.
    closed: Mapped[bool] = mapped_column(default=False)
    paused: Mapped[bool] = mapped_column(default=False)


class WageChart(Row):
    """The campaign's own chart. Without one, the rulebook's is used."""

    __tablename__ = "wage_charts"
    declared = GMS_ONLY

    wages: Mapped[Wages] = mapped_column(Json(Wages))
    profiles: Mapped[Profiles] = mapped_column(Json(Profiles), default_factory=dict)

    def claims(self) -> set[str]:
        return {"chart"}


class UploadedChart(Row):
    """A chart that has been read and shown, and waits for Confirm."""

    __tablename__ = "uploaded_charts"
    declared = GMS_ONLY
    journaled: ClassVar[bool] = False
    noun: ClassVar[str] = "uploaded chart"

    wages: Mapped[Wages] = mapped_column(Json(Wages))
    at: Mapped[Moment]
    profiles: Mapped[Profiles] = mapped_column(Json(Profiles), default_factory=dict)
