"""What a character has in either game: items, talents and conditions."""

from dataclasses import replace
from typing import ClassVar, Literal

from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.audiences import HasAudience
from bot.store.models.base import Count, Json, Name, Number
from bot.store.models.characters import Belonging, on_a_sheet
from bot.store.models.declared import SHEET
from rules.realm.runes import Quality, Rune

MAX_QUANTITY = 1_000_000

ItemKind = Literal["weapon", "armor", "shield", "other"]
Ends = Literal["check", "scene", "turn", "never"]


class Item(Belonging, HasAudience):
    __tablename__ = "items"
    declared = replace(SHEET, totals=("quantity",), holds=lambda row: 1 <= row["quantity"] <= MAX_QUANTITY)
    __table_args__ = on_a_sheet()
    noun: ClassVar[str] = "item"

    kind: Mapped[ItemKind]
    # Damage or armor. A `strong` weapon adds the Strength Bonus.
    value: Mapped[Number] = mapped_column(default=0)
    strong: Mapped[bool] = mapped_column(default=False)
    ranged: Mapped[bool] = mapped_column(default=False)
    quality: Mapped[Quality] = mapped_column(default="normal")
    worn: Mapped[bool] = mapped_column(default=False)
    runes: Mapped[tuple[Rune, ...]] = mapped_column(Json(tuple[Rune, ...]), default=())
    quantity: Mapped[Count] = mapped_column(default=1)

    def claims(self) -> set[str]:
        return super().claims() | (
            {f"{self.character_id}:{self.kind}"} if self.worn and self.kind != "other" else set()
        )


class Trait(Belonging, HasAudience):
    """A talent, or a condition if it has an end."""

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
