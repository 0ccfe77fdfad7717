"""Adds entries to the journal. Every action does, so this goes around the ORM, which has nothing to track here."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import insert
from sqlalchemy.orm import Session

from bot.store.models.base import column_types
from bot.store.models.journal import Entry, EventRow, Stored

_ENTRIES, _EVENTS = (insert(model.metadata.tables[model.__tablename__]) for model in (Entry, EventRow))


@dataclass(frozen=True)
class NewEntry:
    """A journal entry that is ready to be inserted, with its events."""

    entry: Entry
    # Each with its audience.
    events: Sequence[tuple[Stored, int]]


def append(session: Session, new_entries: Sequence[NewEntry]) -> None:
    entry_rows, event_rows = [], []
    for new in new_entries:
        entry_rows.append({name: getattr(new.entry, name) for name in column_types(Entry)})
        key = {"campaign_id": new.entry.campaign_id, "entry": new.entry.number}
        for position, (event, audience) in enumerate(new.events):
            event_rows.append(key | {"position": position, "audience": audience, "event": event})
    connection = session.connection()
    connection.execute(_ENTRIES, entry_rows)
    if event_rows:
        connection.execute(_EVENTS, event_rows)
