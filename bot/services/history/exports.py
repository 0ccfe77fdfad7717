"""Writes a campaign, or one player's part of it, as a JSON document.

That holds nothing that ties it to a server, so it can be imported into any. It is written a batch at a time, straight
from the stored values, so a long campaign takes no more memory.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import IO, Any

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, Select, Text, bindparam, cast, select, type_coerce

from bot.services.history import log
from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel
from bot.store import formats, tables
from bot.store.models.base import Base, CampaignOwned, Json, Row, column_types, local_columns
from bot.store.models.campaigns import Member
from bot.store.models.journal import Entry, EventRow
from bot.store.tables import MODELS, OWNED, ROWS

FORMAT, PLAYER_FORMAT = "turnwright-campaign", "turnwright-player"
TABLES = {
    name: model for name, model in OWNED.items() if issubclass(model, Row) and (model.journaled or model.exported)
}
# Few enough that a read on the event loop does not hold it up.
_BATCH = 200


class Export(ViewModel):
    """An export that has been written, with the name for its file."""

    name: str


def exported(model: type[Base]) -> dict[str, Any]:
    """The columns that an export has, each with its Python type."""
    return {name: shape for name, shape in column_types(model).items() if name not in local_columns(model)}


def _column(model: type[CampaignOwned], name: str) -> ColumnElement[Any]:
    column = model.__table__.c[name]
    if model is Member and name == "user_id":
        # As text, since many JSON tools silently round a number as long as a Discord id.
        return cast(column, Text)
    return type_coerce(column, Text) if isinstance(column.type, Json) else column


def _as_stored(text: str | None) -> bytes:
    return b"null" if text is None else text.encode()


def _portable(footprint: str) -> bytes:
    """The footprint without the fields that tie it to one server."""
    parsed = from_json(footprint)
    for change in parsed["changes"]:
        for values in filter(None, (change["before"], change["after"])):
            for field in local_columns(MODELS[change["table"]]):
                values.pop(field, None)
    return to_json(parsed)


def _writer(model: type[CampaignOwned], name: str) -> Callable[[Any], bytes]:
    """The function that turns a column's value into JSON."""
    if name == "footprint":
        return _portable
    if isinstance(model.__table__.c[name].type, Json):
        return _as_stored
    return to_json


class _Query:
    """Reads a table's rows in order, as JSON. JSON that was checked when it was stored goes out as it is."""

    def __init__(self, ctx: Context, model: type[CampaignOwned], without: Collection[str] = ()) -> None:
        table = model.__table__
        names = [name for name in exported(model) if name not in without]
        self._session = ctx.session
        # The id, or an entry's number. The first part of every primary key is the campaign.
        self.key = list(table.primary_key)[1]
        self._template = b",".join(to_json(name) + b":%b" for name in names)
        self._writers = [_writer(model, name) for name in names]
        columns = select(self.key, *(_column(model, name) for name in names))
        self.all = columns.where(table.c.campaign_id == ctx.campaign.id).order_by(*table.primary_key)

    def fields(self, query: Select[Any], **given: int) -> Iterator[tuple[int, bytes]]:
        """Each row's key, and what goes between its braces."""
        for row in self._session.execute(query, given).all():
            values: Sequence[Any] = row[1:]
            written = [write(value) for write, value in zip(self._writers, values, strict=True)]
            yield row[0], self._template % tuple(written)


def _rows(
    ctx: Context, model: type[Row], *tests: ColumnElement[bool], without: Collection[str] = ()
) -> Iterator[bytes]:
    query = _Query(ctx, model, without)
    after = -1
    batch = query.all.where(query.key > bindparam("after"), *tests).limit(_BATCH)
    while rows := list(query.fields(batch, after=after)):
        ctx.caller.progress.report(f"Saving the {model.__tablename__.replace('_', ' ')}")
        after = rows[-1][0]
        yield from (b"{%b}" % fields for _, fields in rows)


def _journal(ctx: Context) -> Iterator[bytes]:
    entries = _Query(ctx, Entry)
    events = _Query(ctx, EventRow, without=["entry", "position"])
    some_entries = entries.all.where(entries.key.between(bindparam("low"), bindparam("high")))
    some_events = events.all.where(events.key.between(bindparam("low"), bindparam("high")))
    for low in range(1, ctx.campaign.last_entry + 1, _BATCH):
        ctx.caller.progress.report("Saving the log", low - 1, ctx.campaign.last_entry)
        told = defaultdict(list)
        for number, fields in events.fields(some_events, low=low, high=low + _BATCH - 1):
            told[number].append(b"{%b}" % fields)
        for number, fields in entries.fields(some_entries, low=low, high=low + _BATCH - 1):
            yield b'{%b,"events":[%b]}' % (fields, b",".join(told[number]))


def _write_list(out: IO[bytes], items: Iterable[bytes]) -> None:
    out.write(b"[")
    for number, item in enumerate(items):
        if number:
            out.write(b",")
        out.write(item)
    out.write(b"]")


def _write(ctx: Context, out: IO[bytes], kind: str, rows: dict[str, Iterator[bytes]], journal: Iterator[bytes]) -> None:
    campaign = ctx.campaign
    head = {"format": kind, "version": formats.CURRENT, "name": campaign.name, "system": campaign.system}
    out.write(to_json(head | {"settings": campaign.settings}).removesuffix(b"}") + b',"rows":{')
    for number, (name, items) in enumerate(rows.items()):
        if number:
            out.write(b",")
        out.write(to_json(name) + b":")
        _write_list(out, items)
    out.write(b'},"journal":')
    _write_list(out, journal)
    out.write(b"}")
    out.flush()


def everything(ctx: Context, out: IO[bytes]) -> Export:
    """Write the whole campaign, without asking who wants it."""
    _write(ctx, out, FORMAT, {name: _rows(ctx, model) for name, model in TABLES.items()}, _journal(ctx))
    return Export(ctx.campaign.name)


def campaign(ctx: Context, out: IO[bytes]) -> Export:
    """Write the whole campaign, for a GM."""
    ctx.need_gm("export all of it, secrets included. /privacy export gives you your own part")
    return everything(ctx, out)


def _is_theirs(ctx: Context, model: type[Row]) -> ColumnElement[bool]:
    """The test for the caller's own rows, which follows each row's owner up to a member."""
    owner = tables.metadata.tables[model.__tablename__].c[model.declared.owner]
    if model is Member:
        return owner == ctx.member_id
    parent = TABLES[tables.references(owner.table)[owner].name]
    return owner.in_(select(parent.id).where(parent.campaign_id == ctx.campaign.id, _is_theirs(ctx, parent)))


def _their_journal(ctx: Context) -> Iterator[bytes]:
    for record in log.whole(ctx, ctx.audiences):
        head = {"number": record.number, "at": record.at.isoformat(), "undone": bool(record.undone_by)}
        yield to_json(head | {"events": [event.store() for event in record.events]})


def own_part(ctx: Context, out: IO[bytes]) -> Export:
    """Write the caller's characters, and the log as they can read it. Changes are the GM's, and are left out."""
    rows: dict[str, Iterator[bytes]] = {}
    for model in (each for each in ROWS if each.declared.seen_by == "player"):
        theirs = _is_theirs(ctx, model)
        if ctx.query(model, theirs, newest=1):
            rows[model.__tablename__] = _rows(ctx, model, theirs, without=model.declared.withheld)
    _write(ctx, out, PLAYER_FORMAT, rows, _their_journal(ctx))
    return Export(f"{ctx.campaign.name} my part")
