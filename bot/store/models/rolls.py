"""The tables of rolls that may yet be rerolled, and of rolls that the GM has called for."""

from typing import ClassVar, Literal

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.audiences import HasVenue
from bot.store.models.base import BotText, Count, GmText, Json, Moment, Name, refers
from bot.store.models.declared import GMS_ONLY
from rules.demigod.rolls import PoolRoll
from rules.dice import Modifier
from rules.realm.checks import Check, Style
from rules.realm.combat import Damage, FortitudeRoll
from rules.realm.magic import CastRoll

Result = PoolRoll | Check | Damage | FortitudeRoll | CastRoll
Modifiers = tuple[Modifier, ...]
RollKind = Literal[
    "pool", "task", "attack", "defense", "check", "opposed", "hit", "damage", "fortitude", "cast", "dispel"
]


class Roll(HasVenue):
    """The stored inputs and result of a roll. `subject` is the row that holds its effects, which its kind decides."""

    __tablename__ = "rolls"
    declared = GMS_ONLY
    __table_args__ = (
        refers("character_id", "characters"),
        Index(None, "campaign_id", "character_id", "id"),
        Index(None, "campaign_id", "fate"),
    )
    noun: ClassVar[str] = "roll"

    character_id: Mapped[Count]
    kind: Mapped[RollKind]
    entry: Mapped[Count]
    at: Mapped[Moment]
    result: Mapped[Result] = mapped_column(Json(Result))
    subject: Mapped[Count | None] = mapped_column(default=None)
    # What it had to beat: a difficulty, a task's progress before it, or the other side's check.
    against: Mapped[int | Check | None] = mapped_column(Json(int | Check), default=None)
    scene_id: Mapped[Count | None] = mapped_column(default=None)
    # A talent that may still reroll it.
    talent: Mapped[Name] = mapped_column(default="")
    spoiler: Mapped[bool] = mapped_column(default=False)
    fate: Mapped[Literal["open", "asked", "refused", "choosing", "used"]] = mapped_column(default="open")
    # The reroll, while the player chooses between it and the first.
    second: Mapped[CastRoll | None] = mapped_column(Json(CastRoll), default=None)


class Call(HasVenue):
    """A roll that the GM asked one character for. Those asked for together share an entry."""

    __tablename__ = "calls"
    declared = GMS_ONLY
    __table_args__ = (
        refers("character_id", "characters"),
        refers("order_id", "orders"),
        Index(None, "campaign_id", "open"),
        Index(None, "campaign_id", "order_id"),
    )
    noun: ClassVar[str] = "called roll"

    character_id: Mapped[Count]
    entry: Mapped[Count]
    since: Mapped[Moment]
    # Empty when the player picks.
    what: Mapped[Name]
    reason: Mapped[GmText] = mapped_column(default="")
    difficulty: Mapped[Count | None] = mapped_column(default=None)
    modifiers: Mapped[Modifiers] = mapped_column(Json(Modifiers), default=())
    style: Mapped[Style] = mapped_column(default="degrees")
    forced: Mapped[bool] = mapped_column(default=False)
    secret: Mapped[bool] = mapped_column(default=False)
    order_id: Mapped[Count | None] = mapped_column(default=None)
    open: Mapped[bool] = mapped_column(default=True)
    # Whether the GM rolled it from the order, without waiting for the player.
    rolled_for: Mapped[bool] = mapped_column(default=False)
    # The answer in a few words, for the situation report.
    answer: Mapped[BotText] = mapped_column(default="")
