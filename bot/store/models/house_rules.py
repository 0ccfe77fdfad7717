"""The tables of a campaign's house rules, and of the dice that its closes have rolled."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import BotText, Count, GmText, Json, Row
from bot.store.models.declared import GMS_ONLY
from rules.errors import Refusal
from rules.house import page_reader
from rules.notation.terms import MAX_SIDES

Faces = Mapping[BotText, tuple[Annotated[int, Field(ge=1, le=MAX_SIDES)], ...]]


def _readable(text: str) -> str:
    """Keeps an import from bringing in a page that could not have been saved."""
    try:
        page_reader.read(text)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    return text


class HouseRules(Row):
    """A campaign's page of house rules, as its GM wrote it."""

    __tablename__ = "house_rules"
    declared = GMS_ONLY
    noun: ClassVar[str] = "page of house rules"

    text: Mapped[Annotated[GmText, AfterValidator(_readable)]]

    def claims(self) -> set[str]:
        return {"page"}


class StoredDice(Row):
    """The faces that were rolled for a turn's close or a battle's spoils. No undo touches them."""

    __tablename__ = "stored_dice"
    declared = GMS_ONLY
    journaled: ClassVar[bool] = False
    exported: ClassVar[bool] = True
    noun: ClassVar[str] = "set of dice"

    # The turn's or the battle's id. It is no reference, since an undo may take that away, and a close bring it back.
    subject: Mapped[Count]
    # As in `KeptDice`.
    faces: Mapped[Faces] = mapped_column(Json(Faces))
