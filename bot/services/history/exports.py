"""A campaign as one JSON document. It holds nothing that ties it to a server, so it can be imported into any.

It is written a batch at a time, straight from the stored values, so a long campaign takes no more memory.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import IO, Any

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, Select, Text, bindparam, cast, select, type_coerce

from bot.services.history import log
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Shown
from bot.store import formats, tables
from bot.store.models.base import Base, Json, Owned, Row, local, shapes
from bot.store.models.campaigns import Member
from bot.store.models.journal import Entry, EventRow, Values
from bot.store.tables import MODELS, OWNED, ROWS

FORMAT, PLAYER_FORMAT = "turnwright-campaign", "turnwright-player"
TABLES = {
    name: model for name, model in OWNED.items() if issubclass(model, Row) and (model.journaled or model.exported)
}
# Few enough that a read on the event loop does not hold it up.
_BATCH = 200

Batches = Iterable[list[Values]]


class Export(Shown):
    name: str


def exported(model: type[Base]) -> dict[str, Any]:
    return {name: shape for name, shape in shapes(model).items() if name not in local(model)}


def _column(model: type[Owned], name: str) -> ColumnElement[Any]:
    column = model.__table__.c[name]
    if model is Member and name == "user_id":
        # As text, since many JSON tools silently round a number as long as a Discord id.
        return cast(column, Text)
    return type_coerce(column, Text) if isinstance(column.type, Json) else column


class _Query:
    """A campaign's rows as plain JSON values, in order. What was checked when it was stored is not checked again."""

    def __init__(self, seat: Seat, model: type[Owned], without: Collection[str] = ()) -> None:
        table = model.__table__
        self._session, self._names = seat.session, [name for name in exported(model) if name not in without]
        self._texts = [name for name in self._names if isinstance(table.c[name].type, Json)]
        ours = select(*(_column(model, name) for name in self._names)).where(table.c.campaign_id == seat.campaign.id)
        self.all = ours.order_by(*table.primary_key)

    def rows(self, query: Select[Any], **given: int) -> list[Values]:
        rows = [dict(zip(self._names, row, strict=True)) for row in self._session.execute(query, given).all()]
        for name in self._texts:
            for row in rows:
                row[name] = row[name] and from_json(row[name])
        return rows


def _rows(seat: Seat, model: type[Row], *tests: ColumnElement[bool], without: Collection[str] = ()) -> Batches:
    query, after = _Query(seat, model, without), -1
    batch = query.all.where(model.__table__.c.id > bindparam("after"), *tests).limit(_BATCH)
    while rows := query.rows(batch, after=after):
        seat.caller.progress.report(f"Saving the {model.__tablename__.replace('_', ' ')}")
        after = rows[-1]["id"]
        yield rows


def _untie(change: Values) -> None:
    """Take out whatever ties it to one server."""
    for values in filter(None, (change["before"], change["after"])):
        for field in local(MODELS[change["table"]]):
            values.pop(field, None)


def _journal(seat: Seat) -> Batches:
    entries, events = _Query(seat, Entry), _Query(seat, EventRow, without=["position"])
    some_entries = entries.all.where(Entry.__table__.c.number.between(bindparam("low"), bindparam("high")))
    some_events = events.all.where(EventRow.__table__.c.entry.between(bindparam("low"), bindparam("high")))
    for low in range(1, seat.campaign.last_entry + 1, _BATCH):
        seat.caller.progress.report("Saving the log", low - 1, seat.campaign.last_entry)
        told = defaultdict(list)
        for event in events.rows(some_events, low=low, high=low + _BATCH - 1):
            told[event.pop("entry")].append(event)
        batch = entries.rows(some_entries, low=low, high=low + _BATCH - 1)
        for entry in batch:
            entry["events"] = told[entry["number"]]
            for change in entry["footprint"]["changes"]:
                _untie(change)
        yield batch


def _write_list(out: IO[bytes], batches: Batches) -> None:
    out.write(b"[")
    for number, batch in enumerate(filter(None, batches)):
        out.write(b"," * bool(number))
        out.write(memoryview(to_json(batch))[1:-1])
    out.write(b"]")


def _write(seat: Seat, out: IO[bytes], kind: str, rows: dict[str, Batches], journal: Batches) -> None:
    campaign = seat.campaign
    head = {"format": kind, "version": formats.CURRENT, "name": campaign.name, "system": campaign.system}
    out.write(to_json(head | {"settings": campaign.settings}).removesuffix(b"}") + b',"rows":{')
    for number, (name, batches) in enumerate(rows.items()):
        out.write(b"," * bool(number) + to_json(name) + b":")
        _write_list(out, batches)
    out.write(b'},"journal":')
    _write_list(out, journal)
    out.write(b"}")
    out.flush()


def everything(seat: Seat, out: IO[bytes]) -> Export:
    _write(seat, out, FORMAT, {name: _rows(seat, model) for name, model in TABLES.items()}, _journal(seat))
    return Export(seat.campaign.name)


def campaign(seat: Seat, out: IO[bytes]) -> Export:
    seat.need_gm("export all of it, secrets included. /privacy export gives you your own part")
    return everything(seat, out)


def _is_theirs(seat: Seat, model: type[Row]) -> ColumnElement[bool]:
    """A row is whoever's its owner is."""
    owner = tables.metadata.tables[model.__tablename__].c[model.declared.owner]
    if model is Member:
        return owner == seat.member_id
    parent = TABLES[tables.references(owner.table)[owner].name]
    return owner.in_(select(parent.id).where(parent.campaign_id == seat.campaign.id, _is_theirs(seat, parent)))


def _their_journal(seat: Seat) -> Iterator[list[Values]]:
    records = log.whole(seat, seat.audiences)
    while batch := list(islice(records, _BATCH)):
        yield [
            {
                "number": record.number,
                "at": record.at.isoformat(),
                "undone": bool(record.undone_by),
                "events": [event.store() for event in record.events],
            }
            for record in batch
        ]


def own_part(seat: Seat, out: IO[bytes]) -> Export:
    """The caller's characters, and the log as they can read it. Changes are the GM's, and are left out."""
    rows: dict[str, Batches] = {}
    for model in (each for each in ROWS if each.declared.seen_by == "player"):
        if seat.query(model, theirs := _is_theirs(seat, model), newest=1):
            rows[model.__tablename__] = _rows(seat, model, theirs, without=model.declared.withheld)
    _write(seat, out, PLAYER_FORMAT, rows, _their_journal(seat))
    return Export(f"{seat.campaign.name} my part")
