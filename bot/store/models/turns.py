"""Turns, orders and situation reports."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import LOCAL, BotText, Count, GmText, Json, Moment, Name, PlayerText, Row, refers
from bot.store.models.declared import GMS_ONLY, Declared, Writer
from bot.store.models.effects import Applied, Effects
from rules.economy.month import AccountLine, Month
from rules.realm.runes import Rune


class Turn(Row):
    __tablename__ = "turns"
    declared = Declared(seen_by="gms", on_sheet=False, boards=("turn",), notice="turn")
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


class Order(Row):
    """One of a player's two actions, or `both` of them."""

    __tablename__ = "orders"
    declared = Declared(seen_by="gms", on_sheet=False, boards=("turn",))
    __table_args__ = (
        refers("turn_id", "turns"),
        refers("member_id", "members"),
        refers("character_id", "characters"),
        refers("champion_id", "characters"),
        Index(None, "campaign_id", "turn_id"),
    )
    noun: ClassVar[str] = "order"

    turn_id: Mapped[Count]
    member_id: Mapped[Count]
    character_id: Mapped[Count]
    slot: Mapped[Literal["first", "second", "both"]]
    text: Mapped[PlayerText]
    since: Mapped[Moment]
    # Whoever the action is handed to, and their sheet if they have one.
    champion: Mapped[Annotated[Name, Writer("player", erased="a champion")]] = mapped_column(default="")
    champion_id: Mapped[Count | None] = mapped_column(default=None)
    outcome: Mapped[GmText] = mapped_column(default="")
    # What release 0.1.0 did about it at once: projects moved and costs charged.
    effects: Mapped[tuple[BotText, ...]] = mapped_column(Json(tuple[BotText, ...]), default=())
    # What it will do at the close.
    sealed: Mapped[Effects] = mapped_column(Json(Effects), default=())
    resolved: Mapped[bool] = mapped_column(default=False)
    rune: Mapped[Rune | None] = mapped_column(Json(Rune), default=None)
    # Not a reference: the item may be lost before the month ends, and then the rune fails.
    item_id: Mapped[Count | None] = mapped_column(default=None)
    failed: Mapped[bool] = mapped_column(default=False)
    # A copy of the player's standing orders, which gives way to any that they send.
    standing: Mapped[bool] = mapped_column(default=False)

    def claims(self) -> set[str]:
        slots = ("first", "second") if self.slot == "both" else (self.slot,)
        return {f"{self.turn_id}/{self.member_id}/{slot}" for slot in slots}


class StandingOrder(Row):
    """One of the actions that a player takes in any month in which they send none."""

    __tablename__ = "standing_orders"
    declared = Declared(seen_by="player", on_sheet=False, owner="member_id")
    __table_args__ = (refers("member_id", "members"), refers("character_id", "characters"))
    noun: ClassVar[str] = "standing order"

    member_id: Mapped[Count]
    character_id: Mapped[Count]
    slot: Mapped[Literal["first", "second", "both"]]
    text: Mapped[PlayerText]
    champion: Mapped[Annotated[Name, Writer("player", erased="a champion")]] = mapped_column(default="")

    def claims(self) -> set[str]:
        return {f"{self.member_id}/{slot}" for slot in (("first", "second") if self.slot == "both" else (self.slot,))}


@dataclass(frozen=True)
class ProjectProgress:
    name: str
    done: int
    total: int
    cost: int = 0
    paused: bool = False


@dataclass(frozen=True)
class Accounts:
    """A domain's month, and how it leaves the treasury and prosperity."""

    month: Month
    treasury: int
    prosperity: int

    def with_lines(self, lines: Sequence[AccountLine]) -> "Accounts":
        month = replace(self.month, lines=(*self.month.lines, *lines))
        return replace(self, month=month, treasury=self.treasury + sum(line.amount for line in lines))


@dataclass(frozen=True)
class Figures:
    """The part of a report that the bot fills in, fixed when the turn closes."""

    projects: tuple[ProjectProgress, ...] = ()
    accounts: tuple[Accounts, ...] = ()
    notes: tuple[str, ...] = ()
    # The domain that the accounts are of, which may since have changed hands.
    domain_id: Count = 0


class Report(Row):
    """A draft until it has its figures."""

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
    figures: Mapped[Figures | None] = mapped_column(Json(Figures), default=None)
    # What effects changed, at the close or in a correction, and the notes that came with them.
    changes: Mapped[tuple[Applied, ...]] = mapped_column(Json(tuple[Applied, ...]), default=())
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
