"""Adds an entry to the journal. Every action does, so this goes around the ORM, which has nothing to track here."""

from collections.abc import Sequence

from sqlalchemy import insert
from sqlalchemy.orm import Session

from bot.store.models.base import shapes
from bot.store.models.journal import Entry, EventRow, Stored

_ENTRY, _EVENTS = (insert(model.metadata.tables[model.__tablename__]) for model in (Entry, EventRow))


def append(session: Session, entry: Entry, events: Sequence[tuple[Stored, int]]) -> None:
    """Each event comes with its audience."""
    connection, key = session.connection(), {"campaign_id": entry.campaign_id, "entry": entry.number}
    connection.execute(_ENTRY, {name: getattr(entry, name) for name in shapes(Entry)})
    if events:
        rows = [key | {"position": n, "audience": to, "event": event} for n, (event, to) in enumerate(events)]
        connection.execute(_EVENTS, rows)
