"""The journal in the order of play, which is that of its numbers but for entries that a close has brought back."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from sqlalchemy import ColumnElement, Text, bindparam, func, select, type_coerce
from sqlalchemy.orm import Session

from bot.store.history import signs
from bot.store.history.bulk_edits import batches
from bot.store.models.base import adapter
from bot.store.models.campaigns import Campaign
from bot.store.models.journal import Entry, Footprint, Numbers
from bot.store.models.turns import Turn

Sieve = Callable[[int, str], object]
"""Given an entry's number and its footprint as stored, whether it is worth parsing. See `signs`."""

_BATCH = 500
_STORED = type_coerce(Entry.footprint, Text)
_OURS = select(
    Entry.number,
    _STORED,
    Entry.member_id,
    Entry.final,
    Entry.undone_by,
    type_coerce(Entry.undid, Text),
    type_coerce(Entry.redid, Text),
).where(Entry.campaign_id == bindparam("campaign_id"))
_RUN = _OURS.where(Entry.number.between(bindparam("first"), bindparam("last"))).order_by(Entry.number)
_OF_TURNS = signs.of_tables([Turn.__tablename__])


@dataclass(unsafe_hash=True, slots=True)
class EntryData:
    """An entry as plain data, which belongs to no session. It is known by its number."""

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


def _parsed(row: Any) -> EntryData:
    number, footprint, member_id, final, undone_by, *moved = row
    undid, redid = (() if each == "[]" else adapter(Numbers).validate_json(each) for each in moved)
    return EntryData(number, adapter(Footprint).validate_json(footprint), member_id, final, undone_by, undid, redid)


def _where(session: Session, campaign_id: int, *tests: ColumnElement[bool]) -> list[EntryData]:
    found = session.execute(_OURS.where(*tests), {"campaign_id": campaign_id})
    return sorted(map(_parsed, found), key=lambda entry: entry.place)


def entries(session: Session, campaign_id: int, numbers: Iterable[int]) -> list[EntryData]:
    found = (_where(session, campaign_id, Entry.number.in_(each)) for each in batches(sorted(set(numbers))))
    return sorted((entry for batch in found for entry in batch), key=lambda entry: entry.place)


def numbered(session: Session, campaign_id: int, numbers: range, sieve: Sieve = lambda *_: True) -> Iterator[EntryData]:
    """In the order of the range. The sieve is asked about each only when its turn comes, so it may learn as it goes."""
    for batch in batches(numbers):
        run = {"campaign_id": campaign_id, "first": min(batch[0], batch[-1]), "last": max(batch[0], batch[-1])}
        for row in session.connection().execute(_RUN, run).all()[:: numbers.step]:
            if sieve(row[0], row[1]):
                yield _parsed(row)


def since(
    session: Session, campaign: Campaign, number: int, sieve: Sieve = lambda *_: True, backwards: bool = False
) -> Iterator[EntryData]:
    """The entries that pass the sieve, and whatever the closes among them brought back. Every close passes."""
    numbers = range(number, campaign.last_entry + 1)[:: -1 if backwards else 1]
    for entry in numbered(session, campaign.id, numbers, lambda n, text: sieve(n, text) or _OF_TURNS.search(text)):
        resumed = entries(session, campaign.id, entry.footprint.resumed) if entry.footprint.resumed else []
        here = [each for each in (entry, *resumed) if each.place[0] == entry.number]
        yield from reversed(here) if backwards else here


def batch_of(session: Session, campaign: Campaign, entry: EntryData) -> list[EntryData]:
    """The standing entries that one command, button or form made along with this one, which is among them."""
    first = entry.footprint.batch
    if not first:
        return [entry]
    following = numbered(session, campaign.id, range(first, campaign.last_entry + 1), lambda *_: True)
    together = takewhile(lambda each: each.footprint.batch == first, following)
    return [each for each in together if each.stands]


def undos(session: Session, campaign_id: int, number: int) -> list[EntryData]:
    """From this entry on."""
    return _where(session, campaign_id, Entry.number >= number, (Entry.undid != ()) | (Entry.redid != ()))


def _shows(sign: str) -> ColumnElement[bool]:
    return func.replace(_STORED, " ", "", type_=Text).contains(sign)


def moved(session: Session, campaign_id: int) -> dict[int, tuple[int, int]]:
    """The place of each entry that a close has brought back, in the order of play."""
    # Only undoing a close sets entries aside, and most campaigns can be spared the scan.
    if not _undone(session, campaign_id, '"state":"closed"'):
        return {}
    found = _where(session, campaign_id, _shows('"place":['))
    return {entry.number: entry.place for entry in found if entry.footprint.place}


def _undone(session: Session, campaign_id: int, sign: str) -> list[EntryData]:
    # An index holds just the undone entries. SQLite only takes it for a range, and would otherwise read them all.
    return _where(session, campaign_id, Entry.undone_by > 0, _shows(sign))


def undone_closes(session: Session, campaign_id: int, turn_id: int) -> list[EntryData]:
    found = _undone(session, campaign_id, f'"row":{turn_id}')
    return [entry for entry in found if closed_turn(entry.footprint) == turn_id]


def waiting(session: Session, campaign_id: int, turn_id: int | None = None) -> list[EntryData]:
    """The entries that are set aside until this turn closes, or until any does."""
    found = _undone(session, campaign_id, f'"waits_for":{turn_id or ""}')
    return [entry for entry in found if entry.footprint.waits_for and turn_id in (None, entry.footprint.waits_for)]


def opened_first_turn(footprint: Footprint) -> bool:
    """Whether an entry began the campaign's turns. Every later one is opened by a close."""
    made = any(change.table == Turn.__tablename__ and change.before is None for change in footprint.changes)
    return made and not closed_turn(footprint)


def closed_turn(footprint: Footprint) -> int:
    """The turn that an entry closed, or 0."""
    turns = (change for change in footprint.changes if change.table == Turn.__tablename__)
    return next((change.row for change in turns if (change.after or {}).get("state") == "closed"), 0)
