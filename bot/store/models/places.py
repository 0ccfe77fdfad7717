"""The tables of places as they truly are, the links between them, and what each character has learned of them."""

from typing import ClassVar

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Count, GmText, Json, Name, Named, Row, refers
from bot.store.models.characters import on_a_sheet
from bot.store.models.declared import GMS_ONLY, TableMetadata
from bot.store.models.domains import Amounts
from rules import names


class Place(Named):
    """A place on the GM's map, as it truly is. Players know of it only through their characters' findings."""

    __tablename__ = "places"
    declared = TableMetadata(seen_by="gms", on_sheet=False, totals=("population",))
    __table_args__ = (refers("domain_id", "domains"), Index(None, "campaign_id", "domain_id"))
    noun: ClassVar[str] = "place"

    truth: Mapped[GmText] = mapped_column(default="")
    terrain: Mapped[Name] = mapped_column(default="")
    # The domain that counts its people and resources. They are kept only here, so none is counted twice.
    domain_id: Mapped[Count | None] = mapped_column(default=None)
    population: Mapped[Count] = mapped_column(default=0)
    resources: Mapped[Amounts] = mapped_column(Json(Amounts), default_factory=dict)

    def claims(self) -> set[str]:
        return {names.key(self.name)}


class Road(Row):
    """A link between two places, which runs both ways."""

    __tablename__ = "roads"
    declared = GMS_ONLY
    __table_args__ = (refers("from_id", "places"), refers("to_id", "places"))
    noun: ClassVar[str] = "link"

    from_id: Mapped[Count]
    to_id: Mapped[Count]

    def claims(self) -> set[str]:
        return {str(sorted((self.from_id, self.to_id)))}


class Finding(Named):
    """What a character learned of a place at one time, under the name that it had then.

    Findings are only ever added, and a map is their sum, so any one of them can be undone alone.
    """

    __tablename__ = "findings"
    # The gaps between places' ids would tell of those that the player has not found.
    declared = TableMetadata(seen_by="player", on_sheet=False, owner="character_id", withheld=("place_id", "leads"))
    __table_args__ = (*on_a_sheet(), refers("place_id", "places"))
    noun: ClassVar[str] = "finding"

    character_id: Mapped[Count]
    place_id: Mapped[Count]
    # When it was seen, or 0 before the first turn.
    turn: Mapped[Count]
    # False if only the name was heard.
    explored: Mapped[bool] = mapped_column(default=True)
    words: Mapped[GmText] = mapped_column(default="")
    terrain: Mapped[Name] = mapped_column(default="")
    owner: Mapped[Name] = mapped_column(default="")
    # The places that it was seen to link to. One that has since been removed is passed over.
    leads: Mapped[tuple[Count, ...]] = mapped_column(Json(tuple[Count, ...]), default=())
    # For hearsay: who told it, in which turn, and the first-hand finding that it comes from.
    teller: Mapped[Name] = mapped_column(default="")
    told_in: Mapped[Count] = mapped_column(default=0)
    origin: Mapped[Count] = mapped_column(default=0)

    @property
    def source(self) -> int:
        """The id of the first-hand finding, which is this one unless it is hearsay."""
        return self.origin or self.id
