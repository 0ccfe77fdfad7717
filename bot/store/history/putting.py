"""Puts rows into the state that the journal gives for them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any

from sqlalchemy import Column, select
from sqlalchemy.orm import Session

from bot.store.models.base import Base, Row, adapter, shapes
from bot.store.models.campaigns import Campaign
from bot.store.models.journal import Change, Values
from bot.store.tables import MODELS


class Mismatch(Exception):
    """A row is not as the journal says that it should be."""


def build(model: type[Base], campaign_id: int, row_id: int, values: Values) -> Base:
    given = {name: adapter(shapes(model)[name]).validate_python(value) for name, value in values.items()}
    row = model(**given)
    assert isinstance(row, Row)
    row.campaign_id, row.id = campaign_id, row_id
    return row


def _is_as_journaled(row: Base, field: str, journaled: Any) -> bool:
    """A value that an earlier release journaled lacks whatever fields its type has gained since."""
    if _current(row, field) == journaled:
        return True
    return "." not in field and getattr(row, field) == adapter(shapes(type(row))[field]).validate_python(journaled)


def put(session: Session, campaign: Campaign, change: Change) -> None:
    """Move one row to the state after the change."""
    model = MODELS[change.table]
    present, wanted = change.before, change.after
    row = campaign if model is Campaign else session.get(model, (campaign.id, change.row))
    if (row is None) != (present is None):
        raise Mismatch
    if row is None:
        session.add(build(model, campaign.id, change.row, wanted or {}))
    elif wanted is None:
        session.delete(row)
    else:
        for field, value in wanted.items():
            if not _is_as_journaled(row, field, (present or {})[field]):
                raise Mismatch
            name, _, key = field.partition(".")
            whole = {k: v for k, v in {**getattr(row, name), key: value}.items() if v is not None} if key else value
            setattr(row, name, adapter(shapes(model)[name]).validate_python(whole))
    session.flush()


@cache
def _foreign_keys() -> list[tuple[Column[int], Column[int]]]:
    """Each column that refers to a row of the same campaign, with the ids that it may hold."""
    keys = (key for model in MODELS.values() for key in model.__table__.foreign_keys)
    return [(key.parent, key.column) for key in keys if key.parent.name != "campaign_id"]


def check_references(session: Session, campaign_id: int, made: Iterable[Change]) -> None:
    """An edited export's journal can leave a reference dangling, which the database would not say until the commit."""
    suspects: dict[tuple[Column[int], Column[int]], set[int]] = defaultdict(set)
    for change in made:
        values = change.after
        for ours, theirs in _foreign_keys():
            if values is None and theirs.table.name == change.table:
                suspects[ours, theirs].add(change.row)
            elif values and ours.table.name == change.table and values.get(ours.name) is not None:
                suspects[ours, theirs].add(values[ours.name])
    for columns, ids in suspects.items():
        used, present = (
            set(session.scalars(select(each).distinct().where(each.table.c.campaign_id == campaign_id, each.in_(ids))))
            for each in columns
        )
        if used - present:
            raise Mismatch


def _current(row: Base, field: str) -> Any:
    name, _, key = field.partition(".")
    return (
        getattr(row, name).get(key)
        if key
        else adapter(shapes(type(row))[name]).dump_python(getattr(row, name), mode="json")
    )
