"""Bulk updates that the journal does not record. They are gathered first, so that writing them is quick."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from sqlalchemy import Text, bindparam, update
from sqlalchemy.orm import Session

from bot.store.models.base import CampaignOwned, Json, adapter

T = TypeVar("T")

_BATCH = 500


def batches(values: Sequence[T]) -> Iterator[Sequence[T]]:
    """The values in slices, each short enough for one statement's parameters and one turn on the event loop."""
    return (values[start : start + _BATCH] for start in range(0, len(values), _BATCH))


class BulkEdits:
    """Pending updates to one campaign's rows, written in bulk. Rows that a session has loaded keep their old ones."""

    def __init__(self, campaign_id: int) -> None:
        self._campaign_id = campaign_id
        self._rows: dict[tuple[type[CampaignOwned], tuple[str, ...]], list[tuple[Any, ...]]] = defaultdict(list)

    def set(self, model: type[CampaignOwned], key: tuple[int, ...], **values: Any) -> None:
        """Note new values for the row whose primary key, after the campaign, is `key`."""
        row: list[Any] = [self._campaign_id, *key]
        for name, value in values.items():
            kind = model.__table__.c[name].type
            if isinstance(kind, Json):
                # Dumping is most of the work, so it is done now and not under the write lock.
                row.append(adapter(kind.shape).dump_json(value).decode())
            else:
                row.append(value)
        self._rows[model, tuple(values)].append(tuple(row))

    def write(self, session: Session) -> None:
        for (model, names), rows in self._rows.items():
            table = model.metadata.tables[model.__tablename__]
            keys = {f"old_{column.key}": column for column in table.primary_key}
            new: dict[str, Any] = {}
            for name in names:
                is_dumped = isinstance(table.c[name].type, Json)
                new[name] = bindparam(name, type_=Text if is_dumped else None)
            is_the_row = [column == bindparam(key) for key, column in keys.items()]
            statement = update(table).where(*is_the_row).values(new)
            for batch in batches(rows):
                session.execute(statement, [dict(zip((*keys, *names), row, strict=True)) for row in batch])
