"""Captures the before and after of every field that an action changes."""

import dataclasses
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, TypeVar, cast

from sqlalchemy import event, inspect
from sqlalchemy.orm import Session

from bot.store.models.base import Base, Row, adapter, column_types, local_columns
from bot.store.models.journal import Change, Values
from bot.store.tables import MODELS

R = TypeVar("R", bound=Row)

CAMPAIGN_ROW = 0
KEYS = ("campaign_id", "id")


class Capture:
    """Remembers each row as it was when the action first changed it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._before: dict[Base, Values | None] = {}
        self._deleted: set[Base] = set()
        self._added: dict[Base, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        self._stated: dict[Base, set[str]] = defaultdict(set)
        session.info["capture"] = self

    def adds(self, row: Row, field: str, amount: int) -> None:
        assert field.partition(".")[0] in row.declared.totals, f"{field} is not among its model's totals"
        self._added[row][field] += amount

    def sets(self, row: Row, field: str) -> None:
        self._stated[row].add(field)

    def _marked(self, row: Base, change: Change) -> Change:
        """A total that did not move by just what was added met a floor or a cap, or was changed in another way too."""
        if change.before is None or change.after is None:
            return change
        stated = self._stated[row] & change.after.keys()
        amounts = {field: amount for field, amount in self._added[row].items() if field in change.after.keys() - stated}
        added = (field for field, amount in amounts.items() if difference(change, field) == amount)
        return dataclasses.replace(change, added=tuple(sorted(added)), stated=tuple(sorted(stated)))

    def notice(self) -> None:
        session = self._session
        self._deleted.update(session.deleted)
        for row in session.new:
            if row.journaled:
                self._before.setdefault(row, None)
        for row in (*session.dirty, *session.deleted):
            if row.journaled and row not in self._before:
                self._before[row] = _values(row) | inspect(row).committed_state

    def has_noticed_any(self) -> bool:
        """Whether any journaled row has been made, assigned to or removed."""
        self.notice()
        return bool(self._before)

    def finish(self) -> tuple[Change, ...]:
        self.notice()
        del self._session.info["capture"]
        return self._changes()

    def split(self) -> tuple[Change, ...]:
        """Gives the changes so far, and goes on capturing from the rows as they now are. It needs no flush."""
        self.notice()
        so_far = self._changes()
        for row in self._before:
            self._before[row] = None if row in self._deleted else _values(row)
        self._added.clear()
        self._stated.clear()
        return so_far

    def _changes(self) -> tuple[Change, ...]:
        changes = ((row, _change(row, before, row in self._deleted)) for row, before in self._before.items())
        return tuple(self._marked(row, change) for row, change in changes if change)


def difference(change: Change, field: str) -> int:
    return int(((change.after or {})[field] or 0) - ((change.before or {})[field] or 0))


def inverse(change: Change) -> Change:
    return dataclasses.replace(change, before=change.after, after=change.before)


@event.listens_for(Session, "before_flush")
def _before_flush(session: Session, *_: object) -> None:
    if capture := session.info.get("capture"):
        capture.notice()


def _values(row: Base) -> Values:
    # A row's own dictionary is far quicker to ask than its attribute, but lacks a value that is left to default.
    own = vars(row)
    return {name: own[name] if name in own else getattr(row, name) for name in column_types(type(row))}


def dump(model: type[Base], name: str, value: Any) -> Any:
    """A column's value as the journal would have it."""
    return adapter(column_types(model)[name]).dump_python(value, mode="json")


def _whole(model: type[Base], values: Values) -> Values:
    return {name: dump(model, name, value) for name, value in values.items() if name not in KEYS}


def values_of(row: Base) -> Values:
    """The row as the journal would have it."""
    return _whole(type(row), _values(row))


def value_in(values: Values, field: str) -> Any:
    name, _, key = field.partition(".")
    return values[name].get(key) if key else values[name]


def checksum(row: Base, field: str) -> int:
    return zlib.crc32(json.dumps(value_in(values_of(row), field), sort_keys=True).encode())


def between(table: str, row: int, before: Values | None, after: Values | None) -> Change | None:
    """The change from one state of a whole row to another, if they differ."""
    if before is None or after is None:
        return None if before is after else Change(table, row, before, after)
    fields = [
        field
        for name in after.keys() - local_columns(MODELS[table])
        for field in (
            [f"{name}.{key}" for key in before[name] | after[name]] if isinstance(after[name], dict) else [name]
        )
        if value_in(before, field) != value_in(after, field)
    ]
    old, new = ({field: value_in(values, field) for field in sorted(fields)} for values in (before, after))
    return Change(table, row, old, new) if fields else None


def _claims(model: type[Base], values: Values) -> set[str]:
    return model(**{name: value for name, value in values.items() if name not in KEYS}).claims()


def _change(row: Base, before: Values | None, deleted: bool) -> Change | None:
    model, after = type(row), _values(row)
    table, row_id = model.__tablename__, row.id if isinstance(row, Row) else CAMPAIGN_ROW
    if before is None:
        return None if deleted else Change(table, row_id, None, _whole(model, after), tuple(sorted(row.claims())))
    if deleted:
        return Change(table, row_id, _whole(model, before), None, tuple(sorted(_claims(model, before))))
    differences = list(_differences(model, before, after))
    if not differences:
        return None
    old = {field: value for field, value, _ in differences}
    new = {field: value for field, _, value in differences}
    claims = _claims(model, before) ^ row.claims() if isinstance(row, Row) else set()
    return Change(table, row_id, old, new, tuple(sorted(claims)))


def _differences(model: type[Base], before: Values, after: Values) -> Iterator[tuple[str, Any, Any]]:
    """Each key of a mapping counts as a field of its own, so that setting Might does not rest on setting Wits."""
    for name, new in after.items():
        old = before[name]
        if name in local_columns(model) or old == new:
            continue
        if isinstance(new, Mapping):
            yield from ((f"{name}.{k}", old.get(k), new.get(k)) for k in {**old, **new} if old.get(k) != new.get(k))
        else:
            yield name, dump(model, name, old), dump(model, name, new)


@cache
def _references(table: str) -> tuple[str, ...]:
    return tuple(
        name
        for name in column_types(MODELS[table])
        if name.endswith("_id") and name not in local_columns(MODELS[table])
    )


def referred_to(table: str, values: Values | None) -> set[int]:
    """The rows that these fields point at."""
    return {values[name] for name in _references(table) if values.get(name)} if values else set()


def clone(row: R, **different: Any) -> R:
    """A new row like this one, with no id yet."""
    return type(row)(**{name: value for name, value in _values(row).items() if name not in KEYS} | different)


def replica(row: R) -> R:
    """The same row, id and all, in no session. It skips the constructor, which is slow."""
    copy = cast(R, inspect(type(row)).class_manager.new_instance())
    vars(copy).update(_values(row))
    return copy
