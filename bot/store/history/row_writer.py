"""Applies the journal's changes to the database's rows, checking that each row is as the change expects."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Column, inspect, select
from sqlalchemy.orm import Session

from bot.store.history import changes
from bot.store.history.bulk_edits import batches
from bot.store.history.legality import with_key
from bot.store.models.base import Base, Row, adapter, column_types
from bot.store.models.campaigns import Campaign
from bot.store.models.journal import Change, Values
from bot.store.tables import MODELS, OWNED, metadata, references


class JournalMismatch(Exception):
    """A row is not as the journal says that it should be."""


def _validated(model: type[Base], name: str, value: Any) -> Any:
    return adapter(column_types(model)[name]).validate_python(value)


def _build(model: type[Base], campaign_id: int, row_id: int, values: Values) -> Base:
    given = {name: _validated(model, name, value) for name, value in values.items()}
    row = model(**given)
    assert isinstance(row, Row)
    row.campaign_id, row.id = campaign_id, row_id
    return row


def _is_as_journaled(row: Base, field: str, journaled: Any) -> bool:
    """Whether the field has the value that the journal gives for it."""
    if _current(row, field) == journaled:
        return True
    # A value that an earlier release journaled lacks whatever fields its type has gained since.
    return "." not in field and getattr(row, field) == _validated(type(row), field, journaled)


class RowWriter:
    """Applies journal changes to rows, which it loads with a few statements for them all.

    It holds each row that it has seen, so none need be flushed.
    """

    def __init__(self, session: Session, campaign: Campaign, expected: Iterable[Change]) -> None:
        self._session, self._campaign = session, campaign
        self._rows: dict[tuple[str, int], Base | None] = {}
        self._deleted: set[tuple[str, int]] = set()
        wanted: dict[str, set[int]] = defaultdict(set)
        for change in expected:
            if change.table not in OWNED:
                continue
            wanted[change.table].add(change.row)
            for _, target, row in _at_risk(change):
                wanted[target].add(row)
        for table, ids in wanted.items():
            self._load(table, sorted(ids))

    def _load(self, table: str, ids: Sequence[int]) -> None:
        model: Any = OWNED[table]
        self._rows.update(dict.fromkeys((table, row) for row in ids))
        for batch in batches(ids):
            found = select(model).where(model.campaign_id == self._campaign.id, model.id.in_(batch))
            self._rows.update({(table, row.id): row for row in self._session.scalars(found)})

    def get(self, table: str, row_id: int) -> Base | None:
        if MODELS[table] is Campaign:
            return self._campaign
        if (table, row_id) not in self._rows:
            self._load(table, [row_id])
        return self._rows[table, row_id]

    def put(self, change: Change) -> None:
        """Move one row to the state after the change."""
        session = self._session
        key = (change.table, change.row)
        row = self.get(change.table, change.row)
        if (row is None) != (change.before is None):
            raise JournalMismatch
        if row is None:
            if key in self._deleted:
                # Otherwise the session would take the new row for an edit of the old one.
                session.flush()
                self._deleted.clear()
            row = _build(MODELS[change.table], self._campaign.id, change.row, change.after or {})
            self._rows[key] = row
            session.add(row)
        elif change.after is None:
            if inspect(row).pending:
                session.expunge(row)
            else:
                session.delete(row)
            self._rows[key] = None
            self._deleted.add(key)
        else:
            _edit(row, change.before or {}, change.after)

    def check_references(self, made: Iterable[Change]) -> None:
        """Raise Mismatch if these changes have left a reference dangling.

        An edited export's journal can do that, and the database would say so only at the commit.
        """
        missing: dict[Column[int], set[int]] = defaultdict(set)
        for change in made:
            for column, target, row in _at_risk(change):
                if self.get(target, row) is None:
                    missing[column].add(row)
        for column, ids in missing.items():
            used = select(column).where(column.table.c.campaign_id == self._campaign.id).limit(1)
            if any(self._session.execute(used.where(column.in_(each))).first() for each in batches(sorted(ids))):
                raise JournalMismatch


def _edit(row: Base, present: Values, wanted: Values) -> None:
    for field, value in wanted.items():
        if not _is_as_journaled(row, field, present[field]):
            raise JournalMismatch
        name, _, key = field.partition(".")
        whole = with_key(getattr(row, name), key, value) if key else value
        setattr(row, name, _validated(type(row), name, whole))


@cache
def _foreign_keys(table: str) -> list[tuple[Column[int], str]]:
    """Each reference within a campaign from or to this table: its column, and the table that it refers to."""
    found = []
    for source in metadata.tables.values():
        for column, target in references(source).items():
            if table in (source.name, target.name):
                found.append((column, target.name))
    return found


def _at_risk(change: Change) -> Iterator[tuple[Column[int], str, int]]:
    """The references that a change could leave dangling, each with the table and row that it would miss."""
    values = change.after
    for column, target in _foreign_keys(change.table):
        if values is None and target == change.table:
            yield column, target, change.row
        elif values and column.table.name == change.table and values.get(column.name) is not None:
            yield column, target, values[column.name]


def _current(row: Base, field: str) -> Any:
    """The field's present value, as the journal would have it."""
    name, _, key = field.partition(".")
    value = getattr(row, name)
    if key:
        return value.get(key)
    return changes.dump(type(row), name, value)
