"""The tables of players' orders for a month, and of the standing orders that repeat each month."""

from typing import Annotated, ClassVar, Literal, get_args

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import BotText, Count, GmText, Json, Moment, Name, PlayerText, Row, refers
from bot.store.models.declared import TableMetadata, Writer
from bot.store.models.effects import Effects
from rules.realm.runes import Rune

Slot = Literal[
    "both", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "event"
]
SLOTS: tuple[Slot, ...] = get_args(Slot)
# A player's actions, in order. They have two, unless the house rules say otherwise.
ACTIONS = SLOTS[1:-1]


def _slots_filled(slot: str) -> tuple[str, ...]:
    return ("first", "second") if slot == "both" else (slot,)


class Order(Row):
    """A player's order for a turn, with the GM's outcome.

    It fills one of their actions or `both` of two, or else it answers an `event` and fills none.
    """

    __tablename__ = "orders"
    declared = TableMetadata(seen_by="gms", on_sheet=False, boards=("turn",))
    __table_args__ = (
        refers("turn_id", "turns"),
        refers("member_id", "members"),
        refers("character_id", "characters"),
        refers("champion_id", "characters"),
        refers("question_id", "questions"),
        Index(None, "campaign_id", "turn_id"),
    )
    noun: ClassVar[str] = "order"

    turn_id: Mapped[Count]
    member_id: Mapped[Count]
    character_id: Mapped[Count]
    slot: Mapped[Slot]
    text: Mapped[PlayerText]
    since: Mapped[Moment]
    # Whoever the action is handed to, and their sheet if they have one.
    champion: Mapped[Annotated[Name, Writer("player", erased="a champion")]] = mapped_column(default="")
    champion_id: Mapped[Count | None] = mapped_column(default=None)
    outcome: Mapped[GmText] = mapped_column(default="")
    # What release 0.1.0 did about it at once: projects moved and costs charged.
    effects: Mapped[tuple[BotText, ...]] = mapped_column(Json(tuple[BotText, ...]), default=())
    # The effects that the GM wrote when resolving it. They are not applied until the turn closes.
    sealed: Mapped[Effects] = mapped_column(Json(Effects), default=())
    resolved: Mapped[bool] = mapped_column(default=False)
    rune: Mapped[Rune | None] = mapped_column(Json(Rune), default=None)
    # Not a reference: the item may be lost before the month ends, and then the rune fails.
    item_id: Mapped[Count | None] = mapped_column(default=None)
    failed: Mapped[bool] = mapped_column(default=False)
    # A copy of the player's standing orders, or an event's default. It gives way to what they send.
    standing: Mapped[bool] = mapped_column(default=False)
    # Of an answer: its event, and the position of the option that was chosen. With none, `text` has the player's words.
    question_id: Mapped[Count | None] = mapped_column(default=None)
    option: Mapped[Count | None] = mapped_column(default=None)

    @property
    def position(self) -> int:
        """Where it comes among its player's orders."""
        return SLOTS.index(self.slot)

    def claims(self) -> set[str]:
        if self.question_id:
            return {f"answer/{self.question_id}"}
        return {f"{self.turn_id}/{self.member_id}/{slot}" for slot in _slots_filled(self.slot)}


class StandingOrder(Row):
    """An order that is used for a player in any month in which they send none."""

    __tablename__ = "standing_orders"
    declared = TableMetadata(seen_by="player", on_sheet=False, owner="member_id")
    __table_args__ = (refers("member_id", "members"), refers("character_id", "characters"))
    noun: ClassVar[str] = "standing order"

    member_id: Mapped[Count]
    character_id: Mapped[Count]
    slot: Mapped[Slot]
    text: Mapped[PlayerText]
    champion: Mapped[Annotated[Name, Writer("player", erased="a champion")]] = mapped_column(default="")

    def claims(self) -> set[str]:
        return {f"{self.member_id}/{slot}" for slot in _slots_filled(self.slot)}
