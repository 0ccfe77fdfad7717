"""The tables of domains, and of their expenses, holdings and ledgers."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Count, GmText, Json, Name, Named, Number, Row, refers
from bot.store.models.characters import on_a_sheet
from bot.store.models.declared import TableMetadata
from rules import names
from rules.economy.month import MAX_PROSPERITY

Amounts = Mapping[Name, Count]


class Domain(Row):
    """The land that a character rules, with its people, tax rate, resources and payroll.

    It has no column for the treasury, which is the sum of its ledger and so cannot disagree with it.
    """

    __tablename__ = "domains"
    declared = TableMetadata(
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
    """A cost that a domain pays at the next close, or at every close. A negative one is income."""

    __tablename__ = "expenses"
    declared = TableMetadata(seen_by="player", on_sheet=False, owner="domain_id")
    __table_args__ = (refers("domain_id", "domains"), Index(None, "campaign_id", "domain_id"))
    noun: ClassVar[str] = "expense"

    domain_id: Mapped[Count]
    amount: Mapped[Number]
    once: Mapped[bool]

    def claims(self) -> set[str]:
        return set() if self.once else {f"{self.domain_id}/{names.key(self.name)}"}


class Holding(Named):
    """A domain's building or other asset, with how many there are and the monthly income and upkeep of each."""

    __tablename__ = "holdings"
    declared = TableMetadata(
        seen_by="player",
        on_sheet=False,
        owner="domain_id",
        totals=("income", "upkeep", "quantity"),
        holds=lambda holding: holding["quantity"] > 0,
    )
    __table_args__ = (refers("domain_id", "domains"), Index(None, "campaign_id", "domain_id"))
    noun: ClassVar[str] = "holding"

    domain_id: Mapped[Count]
    income: Mapped[Count] = mapped_column(default=0)
    upkeep: Mapped[Count] = mapped_column(default=0)
    quantity: Mapped[Count] = mapped_column(default=1)

    def claims(self) -> set[str]:
        return {f"{self.domain_id}/{names.key(self.name)}"}


class LedgerLine(Row):
    """One movement of coin into or out of a domain's treasury."""

    __tablename__ = "ledger"
    declared = TableMetadata(seen_by="player", on_sheet=False, owner="domain_id")
    __table_args__ = (refers("domain_id", "domains"), Index(None, "campaign_id", "domain_id"))

    domain_id: Mapped[Count]
    turn: Mapped[Count]
    kind: Mapped[Literal["income", "cost", "adjustment"]]
    label: Mapped[GmText]
    amount: Mapped[Number]
