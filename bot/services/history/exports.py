"""A campaign as one JSON file. It holds nothing that ties it to a server, so it can be imported into any."""

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sqlalchemy import select

from bot.services.history import log
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Shown
from bot.store.history import changes
from bot.store.models.base import Base, Row, adapter, local, shapes
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.demigod import Ability
from bot.store.models.domains import Domain, Expense, LedgerLine, Project
from bot.store.models.journal import PUBLIC, Entry, EventRow, Footprint, Stored
from bot.store.models.realm import Item, Trait
from bot.store.tables import OWNED
from rules.errors import Refusal

FORMAT, PLAYER_FORMAT, VERSION = "turnwright-campaign", "turnwright-player", 1
TABLES = {
    name: model for name, model in OWNED.items() if issubclass(model, Row) and (model.journaled or model is Member)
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
        "version": VERSION,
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
    characters = seat.all(Character, member_id=seat.member_id)
    rows: list[Row] = [*seat.all(Member, id=seat.member_id), *characters]
    for character in characters:
        for model in (Ability, Item, Trait, Project):
            rows += seat.all(model, character_id=character.id)
        for domain in seat.all(Domain, character_id=character.id):
            rows += [domain, *seat.all(Expense, domain_id=domain.id), *seat.all(LedgerLine, domain_id=domain.id)]
    tables: dict[str, list[dict[str, Any]]] = {}
    for row in rows:
        tables.setdefault(row.__tablename__, []).append(_dump(row))
    journal = [
        {
            "number": record.number,
            "at": record.at.isoformat(),
            "undone": bool(record.undone_by),
            "events": [adapter(Stored).dump_python(event.store()) for event in record.events],
        }
        for record in log.whole(seat, log.audiences(seat) or (PUBLIC, seat.member_id))
    ]
    return Export(f"{seat.campaign.name} my part", _head(seat, PLAYER_FORMAT) | {"rows": tables, "journal": journal})


def file_stem(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", name.lower())) or "campaign"


def encode(export: Export) -> bytes:
    """Slow for a long campaign, so call it off the event loop."""
    return "".join(json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).iterencode(export.document)).encode()


def fit(name: str, data: bytes, limit: int) -> tuple[str, bytes]:
    """The file as it is, or compressed if it would not go through Discord otherwise."""
    if len(data) > limit:
        name, data = f"{name}.gz", gzip.compress(data, 6, mtime=0)
    if len(data) > limit:
        raise Refusal(
            f"Even compressed, that file is {len(data) / 2**20:.1f} MB, which is more than Discord takes here. "
            "Whoever hosts the bot can save the campaign with: turnwright export"
        )
    return name, data
