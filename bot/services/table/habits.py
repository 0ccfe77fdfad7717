"""What the caller has done lately, so that a list can start with their last choice."""

from collections.abc import Iterator
from typing import TypeVar

from sqlalchemy import Text, select, type_coerce

from bot.services.spine.seat import Seat
from bot.services.spine.shown import Shown, read
from bot.store.models.journal import Entry, EventRow

S = TypeVar("S", bound=Shown)

ENTRIES = 30


def recent(seat: Seat, kind: type[S]) -> Iterator[S]:
    """Their own latest events of that kind, newest first."""
    ours, stored = seat.campaign.id, type_coerce(EventRow.event, Text)
    theirs = select(Entry.number).filter_by(campaign_id=ours, member_id=seat.member_id)
    latest = theirs.order_by(Entry.number.desc()).limit(ENTRIES)
    told = select(stored).where(EventRow.campaign_id == ours, EventRow.entry.in_(latest))
    found = seat.session.scalars(told.where(stored.contains(f'"{kind.stored_as[0]}"')).order_by(EventRow.entry.desc()))
    return (event for text in found.all() if isinstance(event := read(text), kind))
