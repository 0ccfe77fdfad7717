"""The journal in the order of play, which is that of its numbers but for entries that a close has brought back."""

from collections.abc import Iterable, Iterator

from sqlalchemy import ColumnElement, Text, select, type_coerce
from sqlalchemy.orm import Session

from bot.store.models.base import Base
from bot.store.models.journal import Entry, Footprint
from bot.store.models.turns import Turn


def may_change(model: type[Base]) -> ColumnElement[bool]:
    """True of each entry that changes a row of this table, and of few others. It saves parsing the rest."""
    return type_coerce(Entry.footprint, Text).contains(f'"{model.__tablename__}"')


def entries(session: Session, campaign_id: int, numbers: Iterable[int]) -> list[Entry]:
    found = select(Entry).where(Entry.campaign_id == campaign_id, Entry.number.in_(numbers))
    return sorted(session.scalars(found), key=lambda entry: entry.place)


def since(session: Session, campaign_id: int, number: int, backwards: bool = False) -> Iterator[Entry]:
    later = select(Entry).where(Entry.campaign_id == campaign_id, Entry.number >= number)
    ordered = later.order_by(Entry.number.desc() if backwards else Entry.number)
    for entry in session.scalars(ordered.execution_options(yield_per=1000)):
        resumed = entries(session, campaign_id, entry.footprint.resumed) if entry.footprint.resumed else []
        here = [each for each in (entry, *resumed) if each.place[0] == entry.number]
        yield from reversed(here) if backwards else here


def undone(session: Session, campaign_id: int) -> list[Entry]:
    found = select(Entry).where(Entry.campaign_id == campaign_id, Entry.undone_by.is_not(None))
    return sorted(session.scalars(found), key=lambda entry: entry.place)


def waiting(session: Session, campaign_id: int, turn_id: int) -> list[Entry]:
    """The entries that are set aside until this turn closes."""
    return [entry for entry in undone(session, campaign_id) if entry.footprint.waits_for == turn_id]


def opened_first_turn(footprint: Footprint) -> bool:
    """Whether an entry began the campaign's turns. Every later one is opened by a close."""
    made = any(change.table == Turn.__tablename__ and change.before is None for change in footprint.changes)
    return made and not closed_turn(footprint)


def closed_turn(footprint: Footprint) -> int:
    """The turn that an entry closed, or 0."""
    turns = (change for change in footprint.changes if change.table == Turn.__tablename__)
    return next((change.row for change in turns if (change.after or {}).get("state") == "closed"), 0)
