"""Reads journal entries in the order of play.

That is the order of their numbers, but for the entries that a close has brought back, which follow that close.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from sqlalchemy import ColumnElement, Text, bindparam, select, type_coerce
from sqlalchemy.orm import Session

from bot.store.history.bulk_edits import batches
from bot.store.models.base import adapter
from bot.store.models.campaigns import Campaign
from bot.store.models.journal import Entry, Footprint, Numbers
from bot.store.models.turns import Turn

_CAMPAIGN_ENTRIES = select(
    Entry.number,
    type_coerce(Entry.footprint, Text),
    Entry.member_id,
    Entry.final,
    Entry.undone_by,
    type_coerce(Entry.undid, Text),
    type_coerce(Entry.redid, Text),
).where(Entry.campaign_id == bindparam("campaign_id"))
_ENTRIES_BETWEEN = _CAMPAIGN_ENTRIES.where(Entry.number.between(bindparam("first"), bindparam("last")))


@dataclass(unsafe_hash=True, slots=True)
class EntryData:
    """A journal entry as plain data, outside any session. Two are equal if their numbers are."""

    number: int
    footprint: Footprint = field(compare=False)
    member_id: int = field(compare=False)
    final: bool = field(compare=False)
    undone_by: int | None = field(compare=False)
    undid: Numbers = field(compare=False)
    redid: Numbers = field(compare=False)

    @property
    def is_undo(self) -> bool:
        return bool(self.undid or self.redid)

    @property
    def stands(self) -> bool:
        return not self.undone_by and not self.is_undo

    @property
    def place(self) -> tuple[int, int]:
        """Where it comes in the order of play."""
        return self.footprint.place or (self.number, 0)


def _numbers(stored: str) -> Numbers:
    numbers: Numbers = () if stored == "[]" else adapter(Numbers).validate_json(stored)
    return numbers


def _parsed(row: Any) -> EntryData:
    number, stored, member_id, final, undone_by, undid, redid = row
    footprint = adapter(Footprint).validate_json(stored)
    return EntryData(number, footprint, member_id, final, undone_by, _numbers(undid), _numbers(redid))


def _where(session: Session, campaign_id: int, *tests: ColumnElement[bool]) -> list[EntryData]:
    found = session.execute(_CAMPAIGN_ENTRIES.where(*tests), {"campaign_id": campaign_id})
    return sorted(map(_parsed, found), key=lambda entry: entry.place)


def entries(session: Session, campaign_id: int, numbers: Iterable[int]) -> list[EntryData]:
    """The entries with these numbers."""
    found: list[EntryData] = []
    for batch in batches(sorted(set(numbers))):
        found += _where(session, campaign_id, Entry.number.in_(batch))
    return sorted(found, key=lambda entry: entry.place)


def numbered(session: Session, campaign_id: int, numbers: range) -> Iterator[EntryData]:
    """The entries in a range of numbers, which may run backwards. Each is parsed only when it is asked for."""
    query = _ENTRIES_BETWEEN.order_by(Entry.number if numbers.step > 0 else Entry.number.desc())
    for batch in batches(numbers):
        bounds = {"campaign_id": campaign_id, "first": min(batch), "last": max(batch)}
        for row in session.connection().execute(query, bounds).all():
            yield _parsed(row)


def since(session: Session, campaign: Campaign, number: int, backwards: bool = False) -> Iterator[EntryData]:
    """The entries from this number on, with each close followed by those that it brought back."""
    numbers = range(number, campaign.last_entry + 1)
    if backwards:
        numbers = numbers[::-1]
    for entry in numbered(session, campaign.id, numbers):
        here = [entry]
        if entry.footprint.resumed:
            here += entries(session, campaign.id, entry.footprint.resumed)
        if backwards:
            here.reverse()
        for each in here:
            # One that a later close has brought back comes after that close instead.
            if each.place[0] == entry.number:
                yield each


def batch_of(session: Session, campaign: Campaign, entry: EntryData) -> list[EntryData]:
    """The standing entries that one command, button or form made along with this one, which is among them."""
    first = entry.footprint.batch
    if not first:
        return [entry]
    following = numbered(session, campaign.id, range(first, campaign.last_entry + 1))
    together = takewhile(lambda each: each.footprint.batch == first, following)
    return [each for each in together if each.stands]


def undos(session: Session, campaign_id: int, number: int) -> list[EntryData]:
    """The entries from this number on that are undos."""
    return _where(session, campaign_id, Entry.number >= number, (Entry.undid != ()) | (Entry.redid != ()))


def moved(session: Session, campaign_id: int) -> dict[int, tuple[int, int]]:
    """The place of each entry that a close has brought back, in the order of play."""
    # An entry is only ever set aside by an undo, so the rest of the journal need not be read.
    ever_undone = [number for undo in undos(session, campaign_id, 1) for number in undo.undid]
    found = entries(session, campaign_id, ever_undone)
    return {entry.number: entry.place for entry in found if entry.footprint.place}


def _undone(session: Session, campaign_id: int) -> list[EntryData]:
    # An index holds just the undone entries. SQLite only takes it for a range, and would otherwise read them all.
    return _where(session, campaign_id, Entry.undone_by > 0)


def undone_closes(session: Session, campaign_id: int, turn_id: int | None = None) -> list[EntryData]:
    """The entries that closed this turn, or any, and have been undone."""
    closes = [entry for entry in _undone(session, campaign_id) if closed_turn(entry.footprint)]
    return [entry for entry in closes if turn_id in (None, closed_turn(entry.footprint))]


def waiting(session: Session, campaign_id: int, turn_id: int | None = None) -> list[EntryData]:
    """The entries that are set aside until this turn closes, or until any does."""
    set_aside = [entry for entry in _undone(session, campaign_id) if entry.footprint.waits_for]
    if turn_id is None:
        return set_aside
    return [entry for entry in set_aside if entry.footprint.waits_for == turn_id]


def opened_first_turn(footprint: Footprint) -> bool:
    """Whether an entry began the campaign's turns. Every later one is opened by a close."""
    made = any(change.table == Turn.__tablename__ and change.before is None for change in footprint.changes)
    return made and not closed_turn(footprint)


def closed_turn(footprint: Footprint) -> int:
    """The turn that an entry closed, or 0."""
    for change in footprint.changes:
        if change.table == Turn.__tablename__ and change.after and change.after.get("state") == "closed":
            return change.row
    return 0
