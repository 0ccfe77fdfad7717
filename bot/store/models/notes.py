"""The table of the GMs' private notes on characters."""

from typing import ClassVar

from sqlalchemy.orm import Mapped

from bot.store.models.base import Count, GmText, Row
from bot.store.models.characters import on_a_sheet
from bot.store.models.declared import GMS_ONLY


class GmNotes(Row):
    """The GMs' private notes on one character.

    They have a table of their own, since a player may have the whole of their character's row.
    """

    __tablename__ = "notes"
    declared = GMS_ONLY
    __table_args__ = on_a_sheet()
    noun: ClassVar[str] = "page of notes"

    character_id: Mapped[Count]
    text: Mapped[GmText]

    def claims(self) -> set[str]:
        return {str(self.character_id)}
