"""The numbered record of a campaign: one entry for each act, with its events and its changes."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Index, text
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import LOCAL, CampaignOwned, Count, Json, Moment, Number
from bot.store.models.declared import GMS_ONLY

Values = dict[str, Any]
Numbers = tuple[Count, ...]


@dataclass(frozen=True)
class Stored:
    """An event as JSON. The version lets a later release read what an earlier one wrote."""

    kind: str
    version: int
    data: Values


@dataclass(frozen=True)
class Change:
    """The fields of one row before and after. `before` is None for a new row, and `after` for a deleted one."""

    table: str
    row: Count
    before: Values | None
    after: Values | None
    claims: tuple[str, ...] = ()
    # The totals that were added to, and those that were set whatever they held. Any other was worked out from the old.
    added: tuple[str, ...] = ()
    stated: tuple[str, ...] = ()
    # Taken over from an undone entry, since this one would have made it too.
    inherited: bool = False


@dataclass(frozen=True)
class Need:
    """A field that an entry did not change but was only legal because of. With `at_least`, any such value will do."""

    row: Count
    field: str
    at_least: int | None = None
    # The entry would have filled the field in itself or, with no field, have made the row.
    shared: bool = False
    # The checksum of the one value that will do, if the entry is set aside and the field changes meanwhile.
    exactly: int | None = None
    table: str = ""


@dataclass(frozen=True)
class Overflow:
    """An addition that took a total to its cap, and might have gone further."""

    row: Count
    field: str
    amount: Count
    # A row that the entry made, and those of its fields that say how much room there was below the cap.
    record: Count
    record_fields: tuple[str, ...]


@dataclass(frozen=True)
class Footprint:
    """What an entry changed, used and relied on, which is all that undo has to know about it."""

    changes: tuple[Change, ...] = ()
    uses: Numbers = ()
    needs: tuple[Need, ...] = ()
    # While it is set aside: the turn whose close will bring it back.
    waits_for: Count = 0
    # Once it is back: the number of that close, and its place among the entries that follow it.
    place: tuple[Count, Count] | None = None
    # For a close: the entries that it brought back.
    resumed: Numbers = ()
    # Each ledger line that was written to bring a treasury to a figure, with that figure.
    balances: tuple[tuple[Count, Number], ...] = ()
    # If one command, button or form made several entries: the number of the first.
    batch: Count = 0
    overflows: tuple[Overflow, ...] = ()


Faces = tuple[tuple[Count, Count], ...]
_UNDONE = text("undone_by IS NOT NULL")


class Entry(CampaignOwned):
    """One numbered act in a campaign's journal: who did it, when, and what it changed."""

    __tablename__ = "entries"
    declared = GMS_ONLY
    __table_args__ = (
        Index(None, "interaction_id", unique=True),
        Index(None, "campaign_id", "member_id", "number"),
        Index(None, "campaign_id", "undone_by", sqlite_where=_UNDONE, postgresql_where=_UNDONE),
    )

    number: Mapped[Count] = mapped_column(primary_key=True, autoincrement=False)
    member_id: Mapped[Count]
    at: Mapped[Moment]
    footprint: Mapped[Footprint] = mapped_column(Json(Footprint))
    interaction_id: Mapped[int | None] = mapped_column(default=None, info=LOCAL)
    # The scene that was going on where it happened, for the chronicle.
    scene_id: Mapped[Count | None] = mapped_column(default=None)
    # Each die thrown in the open, as (sides, face).
    faces: Mapped[Faces] = mapped_column(Json(Faces), default=())
    # Past undoing: the campaign's start, GM rights and the like.
    final: Mapped[bool] = mapped_column(default=False)
    # For an undo: the entries that it reversed, and those that it brought back.
    undid: Mapped[Numbers] = mapped_column(Json(Numbers), default=())
    redid: Mapped[Numbers] = mapped_column(Json(Numbers), default=())
    undone_by: Mapped[Count | None] = mapped_column(default=None)


class EventRow(CampaignOwned):
    """One event of a journal entry, with the audience that may see it."""

    __tablename__ = "events"
    declared = GMS_ONLY
    __table_args__ = (Index(None, "campaign_id", "audience", "entry"),)

    entry: Mapped[Count] = mapped_column(primary_key=True, autoincrement=False)
    position: Mapped[Count] = mapped_column(primary_key=True, autoincrement=False)
    audience: Mapped[Number]
    event: Mapped[Stored] = mapped_column(Json(Stored))
