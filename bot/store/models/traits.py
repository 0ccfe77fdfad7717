"""The table of characters' talents and conditions, in either game."""

from typing import ClassVar, Literal

from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.audiences import HasAudience
from bot.store.models.base import Count, Name, Number
from bot.store.models.characters import Belonging, on_a_sheet
from bot.store.models.declared import SHEET

Ends = Literal["check", "scene", "turn", "never"]


class Trait(Belonging, HasAudience):
    """A talent or a condition that bears on a character's rolls. It is a condition if it has an end."""

    __tablename__ = "traits"
    declared = SHEET
    __table_args__ = on_a_sheet()
    noun: ClassVar[str] = "talent or condition"

    ends: Mapped[Ends | None] = mapped_column(default=None)
    # The closes that are left to one that ends with a turn.
    turns: Mapped[Count] = mapped_column(default=1, server_default="1")
    # The stat, skill or attribute that it touches, or empty for every roll.
    stat: Mapped[Name] = mapped_column(default="")
    modifier: Mapped[Number] = mapped_column(default=0)
    reroll: Mapped[bool] = mapped_column(default=False)
    ease_in_armor: Mapped[bool] = mapped_column(default=False)
