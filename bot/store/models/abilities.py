"""The table of the abilities that Demigod's players invent."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.audiences import HasAudience
from bot.store.models.base import Count, GmText, Moment, PlayerText
from bot.store.models.characters import Belonging, on_a_sheet
from bot.store.models.declared import SHEET

Tier = Annotated[int, Field(ge=0, le=4)]


class Ability(Belonging, HasAudience):
    """An ability that a Demigod player invented, with the GM's review of it, its tier and its ranks."""

    __tablename__ = "abilities"
    declared = replace(SHEET, bound_by={"ranks": ("ladder", "budget")})
    __table_args__ = on_a_sheet()
    noun: ClassVar[str] = "ability"

    since: Mapped[Moment]
    # The wording that stands, and one that waits for the GM.
    description: Mapped[PlayerText] = mapped_column(default="")
    proposed: Mapped[PlayerText] = mapped_column(default="")
    review: Mapped[Literal["waiting", "changes", "rejected", "approved"]] = mapped_column(default="waiting")
    gm_note: Mapped[GmText] = mapped_column(default="")
    # The entry that proposed it, which a whole form's worth shares.
    batch: Mapped[Count] = mapped_column(default=0)
    tier: Mapped[Tier | None] = mapped_column(default=None)
    ranks: Mapped[Count] = mapped_column(default=0)
