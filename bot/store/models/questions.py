"""The tables of events that ask a player to choose, and of the GMs' plans."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field
from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Count, GmText, Json, Moment, Row, refers
from bot.store.models.declared import GMS_ONLY
from bot.store.models.effects import Effects
from rules.effects.event_choices import MAX_CHOICES, MAX_LABEL


@dataclass(frozen=True)
class Option:
    """One of an event's choices. Its player sees only the label."""

    label: Annotated[str, Field(min_length=1, max_length=MAX_LABEL)]
    effects: Effects
    is_default: bool = False


Options = Annotated[tuple[Option, ...], Field(max_length=MAX_CHOICES)]


class Question(Row):
    """An event with choices, as it is put to one character. The answer is an order.

    It is not called an event because the journal's are.
    """

    __tablename__ = "questions"
    declared = GMS_ONLY
    __table_args__ = (refers("character_id", "characters"), Index(None, "campaign_id", "turn"))
    noun: ClassVar[str] = "event"

    # None while it waits for its turn, if it is for whoever is in the party then.
    character_id: Mapped[Count | None]
    # The number of the turn in which it is put.
    turn: Mapped[Count]
    text: Mapped[GmText]
    options: Mapped[Options] = mapped_column(Json(Options))
    since: Mapped[Moment]
    is_put: Mapped[bool] = mapped_column(default=False)


class GmPlan(Row):
    """A line that only GMs see. It comes up in its turn and every later one, until it is done."""

    __tablename__ = "gm_plans"
    declared = GMS_ONLY
    __table_args__ = (refers("character_id", "characters"),)
    noun: ClassVar[str] = "plan"

    # Whom it is about, if anyone.
    character_id: Mapped[Count | None]
    turn: Mapped[Count]
    text: Mapped[GmText]
    since: Mapped[Moment]
