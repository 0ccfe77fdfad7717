"""A campaign as one JSON file. It holds nothing that ties it to a server, so it can be imported into any."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sqlalchemy import select

from bot.services.history import log
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Shown
from bot.store import formats
from bot.store.history import changes
from bot.store.models.base import Base, Row, adapter, local, shapes
from bot.store.models.campaigns import Member
from bot.store.models.journal import Entry, EventRow, Footprint, Stored
from bot.store.tables import OWNED, ROWS

FORMAT, PLAYER_FORMAT = "turnwright-campaign", "turnwright-player"
TABLES = {
    name: model for name, model in OWNED.items() if issubclass(model, Row) and (model.journaled or model.exported)
}
_BATCH = 500


class Export(Shown):
    name: str
    document: dict[str, Any]


def exported(model: type[Base]) -> dict[str, Any]:
    return {name: shape for name, shape in shapes(model).items() if name not in local(model)}


def _dump(row: Base) -> dict[str, Any]:
    columns = exported(type(row)).items()
    values = {name: adapter(shape).dump_python(getattr(row, name), mode="json") for name, shape in columns}
    # As text, since many JSON tools silently round a number as long as a Discord id.
    return values | {"user_id": str(row.user_id)} if isinstance(row, Member) and row.user_id else values


def _rows(seat: Seat, model: type[Row]) -> Iterator[dict[str, Any]]:
    """In batches, so that the bot goes on answering while a long campaign is read."""
    query, after = select(model).where(model.campaign_id == seat.campaign.id).order_by(model.id).limit(_BATCH), 0
    while rows := seat.session.scalars(query.where(model.id > after)).all():
        yield from map(_dump, rows)
        after = rows[-1].id


def _journal(seat: Seat) -> Iterator[dict[str, Any]]:
    ours = seat.campaign.id
    for low in range(1, seat.campaign.last_entry + 1, _BATCH):
        high = low + _BATCH - 1
        told: dict[int, list[dict[str, Any]]] = {}
        events = select(EventRow.entry, EventRow.audience, EventRow.event).order_by(EventRow.entry, EventRow.position)
        for number, audience, event in seat.session.execute(
            events.where(EventRow.campaign_id == ours, EventRow.entry.between(low, high))
        ):
            told.setdefault(number, []).append({"audience": audience, "event": adapter(Stored).dump_python(event)})
        entries = select(Entry).where(Entry.campaign_id == ours, Entry.number.between(low, high)).order_by(Entry.number)
        for entry in seat.session.scalars(entries):
            footprint = replace(entry.footprint, changes=tuple(map(changes.portable, entry.footprint.changes)))
            portable = adapter(Footprint).dump_python(footprint, mode="json")
            yield _dump(entry) | {"footprint": portable, "events": told.get(entry.number, [])}


def _head(seat: Seat, kind: str) -> dict[str, Any]:
    campaign = seat.campaign
    return {
        "format": kind,
        "version": formats.CURRENT,
        "name": campaign.name,
        "system": campaign.system,
        "settings": campaign.settings,
    }


def everything(seat: Seat) -> Export:
    rows = {name: list(_rows(seat, model)) for name, model in TABLES.items()}
    return Export(seat.campaign.name, _head(seat, FORMAT) | {"rows": rows, "journal": list(_journal(seat))})


def campaign(seat: Seat) -> Export:
    seat.need_gm("export all of it, secrets included. /privacy export gives you your own part")
    return everything(seat)


def own_part(seat: Seat) -> Export:
    """The caller's characters, and the log as they can read it. Changes are the GM's, and are left out."""
    tables: dict[str, list[dict[str, Any]]] = {}
    theirs = {seat.member_id}
    for model in (each for each in ROWS if each.declared.seen_by == "player"):
        if rows := seat.query(model, getattr(model, model.declared.owner).in_(theirs)):
            tables[model.__tablename__] = [
                {name: value for name, value in _dump(row).items() if name not in model.declared.withheld}
                for row in rows
            ]
            theirs |= {row.id for row in rows}
    journal = [
        {
            "number": record.number,
            "at": record.at.isoformat(),
            "undone": bool(record.undone_by),
            "events": [adapter(Stored).dump_python(event.store()) for event in record.events],
        }
        for record in log.whole(seat, seat.audiences)
    ]
    return Export(f"{seat.campaign.name} my part", _head(seat, PLAYER_FORMAT) | {"rows": tables, "journal": journal})


def encode(export: Export) -> bytes:
    """Slow for a long campaign, so call it off the event loop."""
    return "".join(json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).iterencode(export.document)).encode()
