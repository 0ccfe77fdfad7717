"""The table of the items that characters carry, in either game."""

from dataclasses import replace
from typing import ClassVar, Literal

from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.audiences import HasAudience
from bot.store.models.base import Count, Json, Number
from bot.store.models.characters import Belonging, on_a_sheet
from bot.store.models.declared import SHEET
from rules.realm.runes import Quality, Rune

MAX_QUANTITY = 1_000_000

ItemKind = Literal["weapon", "armor", "shield", "other"]


class Item(Belonging, HasAudience):
    """A weapon, armor, a shield or other gear that a character carries, with its quantity."""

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
        claims = super().claims()
        if self.worn and self.kind != "other":
            claims.add(f"{self.character_id}:{self.kind}")
        return claims
