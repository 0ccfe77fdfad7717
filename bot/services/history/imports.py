"""Reading an export back. The whole file is checked before anything is written, and written all or nothing."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic_core import to_json
from sqlalchemy import insert

from bot.services.economy import accounting
from bot.services.games.registry import GAMES
from bot.services.history.exports import FORMAT, PLAYER_FORMAT, TABLES, exported
from bot.services.notices import live
from bot.services.parsing import time_zones
from bot.services.server import campaigns
from bot.services.spine.action import Action
from bot.services.spine.reply import Outcome
from bot.services.spine.shown import Hint, Remark, is_known, load
from bot.services.spine.visit import Visit
from bot.store import formats
from bot.store.models.base import Base, Name, Number, adapter
from bot.store.models.campaigns import Changed, Member, System
from bot.store.models.characters import Character
from bot.store.models.journal import Change, Entry, EventRow, Stored
from bot.store.models.scenes import Scene
from bot.store.models.settings import Settings
from rules import names
from rules.economy.wages import LABORER, WAGES
from rules.errors import Refusal

MAX_UPLOAD = 25 * 2**20
MAX_UNPACKED = 64 * 2**20
_STRICT = ConfigDict(extra="forbid")


class _Label(BaseModel):
    format: str
    version: int = Field(ge=1)


class _Told(BaseModel):
    model_config = _STRICT
    audience: Number
    event: Stored


@dataclass(frozen=True)
class Checked:
    """A file that is whole and consistent."""

    name: str
    system: System
    settings: Changed
    rows: dict[str, list[dict[str, Any]]]
    journal: list[Any]
    last_id: int


def _listed(model: type[Base], **more: Any) -> Any:
    """Stops at the first bad row, so that a file of millions of them is refused as quickly as a file of one."""
    fields: dict[str, Any] = {name: (shape, ...) for name, shape in exported(model).items()}
    row: Any = create_model(model.__name__, __config__=_STRICT, **fields, **more)
    return list[row], Field(fail_fast=True)


@cache
def _schema() -> type[BaseModel]:
    tables: dict[str, Any] = {name: _listed(model) for name, model in TABLES.items()}
    return create_model(
        "Export",
        __base__=_Label,
        name=(Annotated[Name, Field(min_length=1)], ...),
        system=(System, ...),
        settings=(Changed, ...),
        rows=(create_model("Rows", __config__=_STRICT, **tables), ...),
        journal=_listed(Entry, events=(Annotated[list[_Told], Field(fail_fast=True)], ...)),
    )


def _damaged(why: str) -> Refusal:
    return Refusal(f"That export is damaged, so nothing was imported: {why[:300]}.")


def _unpack(data: bytes, limit: int) -> bytes:
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1) if data.startswith(b"\x1f\x8b") else data
    except (OSError, EOFError, zlib.error):
        raise _damaged("it cannot be decompressed") from None
    if len(data) > limit:
        raise Refusal(
            f"That file unpacks to more than the limit of {limit // 2**20} MB. The host can use: turnwright import"
        )
    # Each value costs memory however short it is. A real export has a bracket every 40 bytes and a comma every 16.
    if data.count(b"{") + data.count(b"[") > limit // 24 or data.count(b",") > limit // 8:
        raise Refusal("That file holds too many values to read here. The host can use: turnwright import")
    return data


def _whole_number(text: str) -> int:
    """An export has no fractions. A long id that an editor rewrote as one has lost its last digits."""
    number = float(text)
    if not number.is_integer() or abs(number) > 2**53:
        raise _damaged(f"{text[:30]} should be a whole number, written without a point")
    return int(number)


def check(data: bytes, limit: int = MAX_UNPACKED) -> Checked:
    """Slow for a long campaign, so call it off the event loop, and before taking the write lock."""
    data = _unpack(data, limit)
    try:
        # Given bytes, the standard library works out the UTF encoding and skips a byte order mark.
        document = json.loads(data, parse_float=_whole_number)
        label = _Label.model_validate(document)
        # JSON can spell half of a character, which no database will store.
        to_json(document)
    except (ValueError, RecursionError) as error:
        at = (
            f" It goes wrong at line {error.lineno}, column {error.colno}."
            if isinstance(error, json.JSONDecodeError)
            else ""
        )
        raise Refusal(
            f"That file is not a Turnwright export, or has been cut short.{at} /campaign export makes one."
        ) from None
    if label.format != FORMAT:
        part = "one player's part of a campaign" if label.format == PLAYER_FORMAT else "not a Turnwright export"
        raise Refusal(f"That file is {part}. Import the file that a GM gets from /campaign export.")
    if label.version > formats.CURRENT:
        raise Refusal(
            f"That file is in format {label.version}, and this bot reads up to format {formats.CURRENT}. "
            "It needs a newer Turnwright."
        )
    try:
        formats.upgrade(document, label.version)
    except (LookupError, TypeError, AttributeError, ValueError):
        # A step reads the file before it has been checked, so any part of it may be missing or of another type.
        raise _damaged(f"it is not laid out as format {label.version} was") from None
    try:
        return _consistent(_schema().model_validate(document))
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        raise _damaged(f"at {'.'.join(map(str, first['loc'])) or 'one place'}, {first['msg'].lower()}") from None


def _check_settings(changed: Changed) -> None:
    time_zones.read_zone(Settings.model_validate(changed).time_zone)


def _consistent(file: Any) -> Checked:
    rows = {name: [vars(row) for row in getattr(file.rows, name)] for name in TABLES}
    _check_settings(file.settings)
    if problem := next(_row_problems(file.system, rows), None) or next(_journal_problems(file.journal, rows), None):
        raise _damaged(problem)
    ids = [row["id"] for table in rows.values() for row in table]
    ids += [change.row for entry in file.journal for change in entry.footprint.changes]
    return Checked(names.name(file.name), file.system, file.settings, rows, file.journal, max(ids, default=0))


def _is_storable(value: object) -> bool:
    """A moment near either end of the calendar overflows when it is moved to UTC."""
    return not isinstance(value, datetime) or 1970 < value.year < 9000


def _row_problems(system: System, rows: dict[str, list[dict[str, Any]]]) -> Iterator[str]:
    ids = {name: {row["id"] for row in table} for name, table in rows.items()}
    # A group that came from format 1 has its scene's id.
    distinct = [row["id"] for name in rows.keys() - {"groups"} for row in rows[name]]
    audiences = [row["id"] for row in (*rows["groups"], *rows["members"])]
    if any(len(set(each) - {0}) < len(each) for each in (distinct, audiences)):
        yield "two rows share an id"
    for name, model in TABLES.items():
        keys = [key for key in model.__table__.foreign_keys if key.parent.name != "campaign_id"]
        for key in keys:
            if not {row[key.parent.name] for row in rows[name]} <= {None, *ids[key.column.table.name]}:
                yield f"one of the {name} refers to something in {key.column.table.name} that is not there"
    if not all(_is_storable(value) for table in rows.values() for row in table for value in row.values()):
        yield "a date is out of range"
    users = [row["user_id"] for row in rows["members"] if row["user_id"] is not None]
    if len(set(users)) < len(users):
        yield "a player is there twice"
    blank = Character(name="", is_pc=True, created=datetime.min.replace(tzinfo=UTC))
    GAMES[system].begin(blank)
    if any(row["stats"].keys() != blank.stats.keys() for row in rows["characters"]):
        yield f"a character lacks the stats of {system.title()}"
    retired = {row["id"] for row in rows["characters"] if row["retired"]}
    if any(row["character_id"] in retired for row in rows["presences"]):
        yield "a retired character is in a scene"
    roles = {accounting.role_key(w.role) for w in (rows["wage_charts"][0]["wages"] if rows["wage_charts"] else WAGES)}
    if not {LABORER, *(role for row in rows["domains"] for role in row["staff"])} <= roles:
        yield "the wage chart lacks a role that is needed"


def _journal_problems(journal: list[Any], rows: dict[str, list[dict[str, Any]]]) -> Iterator[str]:
    members = {row["id"] for row in rows["members"]}
    for number, entry in enumerate(journal, 1):
        if entry.number != number or entry.member_id not in members or not _is_storable(entry.at):
            yield f"entry {number} of the journal is missing, or has no author or date"
        for told in entry.events:
            if not is_known(told.event):
                yield f"entry {number} has an event that this release does not know"
            load(told.event)
        if not all(map(_is_sound, entry.footprint.changes)):
            yield f"entry {number} changes something that a journal never does"


def _is_sound(change: Change) -> bool:
    """Undo writes these values back, so they are held to the same types as the rows."""
    partial = change.before is not None and change.after is not None
    model = TABLES.get(change.table)
    if change.table == "campaigns" and partial:
        columns = {"name": Name, "settings": Changed}
    elif model and model.journaled and (change.before or change.after):
        columns = {name: shape for name, shape in exported(model).items() if name != "id"}
    else:
        return False
    sides = [each for each in (change.before, change.after) if each is not None]
    for values in sides:
        if values.keys() != (sides[-1] if partial else columns).keys():
            return False
        for field, value in values.items():
            name, dot, key = field.partition(".")
            if name not in columns:
                return False
            if dot and value is None:
                continue
            whole = adapter(columns[name]).validate_python({key: value} if dot else value)
            if name == "settings":
                _check_settings(whole)
            if not _is_storable(whole):
                return False
    return True


def allowed(visit: Visit) -> Remark:
    campaigns.make_room(visit)
    return Remark("A campaign can be imported here.")


def _take_up_a_scene(act: Action) -> None:
    """The first open scene that is not private goes on here. The rest wait for the GM to find them a place."""
    scenes = act.all(Scene, open=True)
    here = next((scene for scene in scenes if not scene.private and act.room.is_table), None)
    for scene in scenes:
        if scene is here:
            scene.channel_id = act.caller.channel_id
        else:
            where = "a private thread or channel" if scene.private else "another channel"
            act.whisper(Hint(f"To go on with “{scene.name}”, use /scene start with that name in {where}."))


def bring_in(visit: Visit, file: Checked) -> Outcome:
    """A new campaign in this channel, with the caller as its only GM. The journal gains no entry."""
    campaigns.make_room(visit)
    stem = file.name[: names.MAX_NAME - 5]
    options = (file.name, *(f"{stem} ({n})" for n in range(2, campaigns.MAX_CAMPAIGNS + 2)))
    campaign = campaigns.new_campaign(
        visit, next(n for n in options if not campaigns.name_taken(visit, n)), file.system
    )
    campaign.settings, campaign.last_entry, campaign.last_id = file.settings, len(file.journal), file.last_id
    visit.session.add(campaign)
    visit.session.flush()
    entries = [{name: value for name, value in vars(entry).items() if name != "events"} for entry in file.journal]
    events = [
        {"entry": entry.number, "position": position, **vars(told)}
        for entry in file.journal
        for position, told in enumerate(entry.events)
    ]
    tables: dict[type[Base], list[dict[str, Any]]] = {TABLES[name]: rows for name, rows in file.rows.items()}
    for model, rows in (tables | {Entry: entries, EventRow: events}).items():
        if rows:
            visit.session.execute(insert(model), [row | {"campaign_id": campaign.id} for row in rows])
    visit.members[campaign] = visit.seat(campaign).first(Member, user_id=visit.caller.user_id)
    act = visit.begin(campaign, founding=True)
    act.show(
        Remark(
            f"{campaign.name} has been imported, with {names.count(len(file.journal), 'entry', 'entries')} in its log."
        )
    )
    _take_up_a_scene(act)
    live.post_all(act)
    return act.outcome()
