"""Changes to many rows that the journal does not see, gathered first so that writing them is quick."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from sqlalchemy import Text, bindparam, update
from sqlalchemy.orm import Session

from bot.store.models.base import Json, Owned, adapter

T = TypeVar("T")

_BATCH = 500


def batches(values: Sequence[T]) -> Iterator[Sequence[T]]:
    """Few enough at a time for one statement's parameters, and for one turn on the event loop."""
    return (values[start : start + _BATCH] for start in range(0, len(values), _BATCH))


class Rewrites:
    """New values for columns of one campaign's rows. Rows that a session has loaded keep their old ones."""

    def __init__(self, campaign_id: int) -> None:
        self._campaign_id = campaign_id
        self._rows: dict[tuple[type[Owned], tuple[str, ...]], list[tuple[Any, ...]]] = defaultdict(list)

    def set(self, model: type[Owned], key: tuple[int, ...], **values: Any) -> None:
        """`key` is the rest of the row's primary key. JSON is dumped now, since that is most of the work."""
        types = (model.__table__.c[name].type for name in values)
        dumped = (
            adapter(kind.shape).dump_json(value).decode() if isinstance(kind, Json) else value
            for kind, value in zip(types, values.values(), strict=True)
        )
        self._rows[model, tuple(values)].append((self._campaign_id, *key, *dumped))

    def write(self, session: Session) -> None:
        for (model, names), rows in self._rows.items():
            table = model.metadata.tables[model.__tablename__]
            found = {f"old_{column.key}": column for column in table.primary_key}
            new = {
                name: bindparam(name, type_=Text if isinstance(table.c[name].type, Json) else None) for name in names
            }
            statement = update(table).where(*(column == bindparam(key) for key, column in found.items())).values(new)
            for batch in batches(rows):
                session.execute(statement, [dict(zip((*found, *names), row, strict=True)) for row in batch])
