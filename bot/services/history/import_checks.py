"""Validates an export's rows and journal entries, in one pass that leaves each ready to be stored."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config
from pydantic_core import SchemaSerializer, SchemaValidator
from sqlalchemy import Table
from typing_extensions import TypedDict

from bot.services.economy import wage_roles
from bot.services.games.registry import GAMES
from bot.services.history.exports import TABLES, exported
from bot.services.parsing import time_zones
from bot.services.spine.view_models import KINDS, is_known, up_to_date
from bot.store import tables
from bot.store.formats.spool import DiskList, Spool
from bot.store.models.base import Json, Name, Number, UtcDateTime, adapter
from bot.store.models.campaigns import ChangedSettings, System
from bot.store.models.characters import Character
from bot.store.models.journal import Change, Stored, Values
from bot.store.models.settings import Settings
from rules.economy.wages import LABORER, WAGES, Wage
from rules.errors import Refusal

# Even the first of more than this is costly to ask for.
_MOST_FAULTS = 1000
_RECENT_IDS = 2048
_STRICT = ConfigDict(extra="forbid")
_LACKS_A_ROLE = "the wage chart lacks a role that is needed"

ReadyRow = tuple[str, Values]
"""A table, and a row for it with its JSON already written out."""


@with_config(_STRICT)
class _Told(TypedDict):
    audience: Number
    event: Stored


@dataclass(frozen=True)
class ReadyRows:
    """The checked rows, on disk. Each item is a list: one row of a table, or an entry and its events."""

    _items: DiskList

    def __len__(self) -> int:
        return len(self._items)

    def batches(self, size: int) -> Iterator[list[Any]]:
        """The items, in batches of about this many bytes."""
        for batch in self._items.batches(size):
            yield [_with_moments(item) for item in batch]


@cache
def _moment_columns(table: str) -> list[str]:
    return [each.name for each in tables.metadata.tables[table].columns if isinstance(each.type, UtcDateTime)]


def _with_moments(item: Iterable[ReadyRow]) -> list[ReadyRow]:
    """The rows with their moments as datetimes again, since on disk those are text."""
    rows = []
    for table, row in item:
        for name in _moment_columns(table):
            if row.get(name) is not None:
                row[name] = datetime.fromisoformat(row[name])
        rows.append((table, row))
    return rows


def damaged(why: str) -> Refusal:
    return Refusal(f"That export is damaged, so nothing was imported: {why[:300]}.")


def misshapen(error: ValidationError, *within: object) -> Refusal:
    """The refusal for a value of the wrong shape. `within` is the path to that value in the file."""
    if error.error_count() > _MOST_FAULTS:
        return damaged(f"at {_dotted(within) or 'its top'}, there are {error.error_count():,} faults")
    first = error.errors(include_input=False)[0]
    place = _dotted([*within, *first["loc"]]) or "one place"
    why = "the text holds a NUL character" if "\\x00" in first["msg"] else first["msg"].lower()
    return damaged(f"at {place}, {why}")


def _dotted(path: Iterable[object]) -> str:
    return ".".join(map(str, path))


def _failing_fast(schema: Any) -> Any:
    """A copy of a pydantic core schema, with `fail_fast` set on every list, tuple and mapping in it."""
    if type(schema) is list:
        return [_failing_fast(each) for each in schema]
    if type(schema) is not dict:
        return schema
    # A default is a value, and not a schema.
    copy = {key: value if key == "default" else _failing_fast(value) for key, value in schema.items()}
    if schema.get("type") in ("list", "tuple", "dict"):
        copy["fail_fast"] = True
    return copy


def _quick_validator(shape: Any) -> SchemaValidator:
    """A validator that stops at the first bad item of a list or mapping, since each fault noted takes memory."""
    return SchemaValidator(_failing_fast(TypeAdapter(shape).core_schema))


validator: Callable[..., SchemaValidator] = cache(_quick_validator)


def exactly(fields: dict[str, Any]) -> Any:
    """The type of an object with these fields and no others."""
    return with_config(_STRICT)(TypedDict("Fields", fields))  # type: ignore[operator]


@cache
def _columns(table: str) -> dict[str, Any]:
    return exported(tables.MODELS[table])


@cache
def _shape(table: str) -> SchemaValidator:
    more = {"events": list[_Told]} if table == "entries" else {}
    return validator(exactly(_columns(table) | more))


def _shaped(table: str, items: Iterable[Any], *within: str) -> Iterator[Values]:
    for index, item in enumerate(items):
        try:
            yield _shape(table).validate_python(item)
        except ValidationError as error:
            raise misshapen(error, *within, index) from None


@cache
def _json_columns(table: str) -> dict[str, Json]:
    return {each.name: each.type for each in tables.metadata.tables[table].columns if isinstance(each.type, Json)}


def _ready(table: str, row: Values) -> ReadyRow:
    return table, row | {name: kind.written(row[name]) for name, kind in _json_columns(table).items()}


def check_settings(changed: ChangedSettings) -> None:
    time_zones.read_zone(Settings.model_validate(changed).time_zone)


def _is_storable(value: object) -> bool:
    """False for a moment near either end of the calendar, which overflows when it is moved to UTC."""
    return not isinstance(value, datetime) or 1970 < value.year < 9000


class ExportChecker:
    """Validates an export's rows and then its journal. What it has to remember of them is kept on disk."""

    def __init__(self, system: System, spool: Spool) -> None:
        self.last_id = 0
        self._system = system
        # From each id to its table. Groups are apart, since one that came from format 1 has its scene's id.
        self._tables, self._groups = spool.notes(), spool.notes()
        # Most references are to the same few rows. An id is noted only once, and a KeyError is never cached.
        self._table_of = lru_cache(_RECENT_IDS)(self._tables.__getitem__)
        self._retired = spool.notes()
        # From each player's Discord id to their name.
        self.players = spool.notes()
        # From a table, a row and a column to the row of that table that it refers to, which may be a later one.
        self.links = spool.notes()
        self._blank = Character(name="", is_pc=True, created=datetime.min.replace(tzinfo=UTC))
        if sheets := GAMES[system].sheets:
            sheets.begin(self._blank)
        self._roles: set[str] | None = None

    def rows(self, rows: Mapping[str, Iterable[Any]]) -> Iterator[list[ReadyRow]]:
        """Check each row. Parents come first, so the rows can be stored in this order and committed at any point."""
        for table in (each for each in tables.PARENTS_FIRST if each.name in TABLES):
            links = tables.links(table)
            for row in _shaped(table.name, rows[table.name], "rows", table.name):
                for link in links:
                    if row[link.name] is not None:
                        self.links[table.name, row["id"], link.name] = row[link.name]
                        row[link.name] = None
                if problem := next(self._row_problems(table, row), None):
                    raise damaged(problem)
                self.last_id = max(self.last_id, row["id"])
                yield [_ready(table.name, row)]
        for (name, _, _), target in self.links.items():
            if not self._has(name, target):
                raise damaged(_dangling(name, name))

    def _has(self, table: str, row_id: int) -> bool:
        """Whether a row with this id has been met in this table."""
        try:
            return bool(self._table_of(row_id) == table)
        except KeyError:
            return False

    def _row_problems(self, table: Table, row: Values) -> Iterator[str]:
        name, row_id = table.name, row["id"]
        ids = self._groups if name == "groups" else self._tables
        if not row_id or not ids.add(row_id, name) or (name == "groups" and self._has("members", row_id)):
            yield "two rows share an id"
        for column, target in tables.references(table).items():
            if row[column.name] is not None and not self._has(target.name, row[column.name]):
                yield _dangling(name, target.name)
        if not all(map(_is_storable, row.values())):
            yield "a date is out of range"
        match name:
            case "members" if row["user_id"] is not None:
                if row["user_id"] in self.players:
                    yield "a player is there twice"
                self.players[row["user_id"]] = row["name"]
            case "characters":
                if row["stats"].keys() != self._blank.stats.keys():
                    yield f"a character lacks the stats of {self._system.title()}"
                if row["retired"]:
                    self._retired[row_id] = True
            case "presences" if row["character_id"] in self._retired:
                yield "a retired character is in a scene"
            case "wage_charts" if self._roles is None:
                self._roles = _roles(row["wages"])
                if LABORER not in self._roles:
                    yield _LACKS_A_ROLE
            case "domains" if not row["staff"].keys() <= (self._roles or _roles(WAGES)):
                yield _LACKS_A_ROLE

    def journal(self, journal: Iterable[Any]) -> Iterator[list[ReadyRow]]:
        """Check each entry, and give it with its events."""
        for number, entry in enumerate(_shaped("entries", journal, "journal"), 1):
            try:
                problem = next(self._entry_problems(number, entry), None)
            except ValidationError as error:
                raise misshapen(error, "journal", number - 1) from None
            if problem:
                raise damaged(problem)
            self.last_id = max([self.last_id, *(change.row for change in entry["footprint"].changes)])
            events = [
                _ready("events", {"entry": number, "position": position, **told})
                for position, told in enumerate(entry.pop("events"))
            ]
            yield [_ready("entries", entry), *events]

    def _entry_problems(self, number: int, entry: Values) -> Iterator[str]:
        has_author = self._has("members", entry["member_id"])
        if entry["number"] != number or not has_author or not _is_storable(entry["at"]):
            yield f"entry {number} of the journal is missing, or has no author or date"
        for told in entry["events"]:
            event = told["event"]
            if not is_known(event):
                yield f"entry {number} has an event that this release does not know"
            told["event"] = validator(KINDS[event.kind]).validate_python(up_to_date(event)).store()
        if not all(map(_make_sound, entry["footprint"].changes)):
            yield f"entry {number} changes something that a journal never does"


def _dangling(table: str, target: str) -> str:
    return f"one of the {table} refers to something in {target} that is not there"


def _roles(wages: Iterable[Wage]) -> set[str]:
    return {wage_roles.role_key(each.role) for each in wages}


@cache
def _changeable(table: str) -> dict[str, tuple[SchemaValidator, SchemaSerializer]]:
    """The columns that an entry may change, each with what validates its values and what dumps them."""
    shapes = {"name": Name, "settings": ChangedSettings} if table == "campaigns" else _columns(table)
    return {name: (validator(shape), adapter(shape).serializer) for name, shape in shapes.items() if name != "id"}


def _make_sound(change: Change) -> bool:
    """Validate a change's values in place, as a row's are, since undo writes them back. False if one is unsound."""
    is_an_edit = change.before is not None and change.after is not None
    model = TABLES.get(change.table)
    edits_the_campaign = change.table == "campaigns" and is_an_edit
    changes_a_row = model and model.journaled and (change.before or change.after)
    if not (edits_the_campaign or changes_a_row):
        return False
    columns = _changeable(change.table)
    sides = [each for each in (change.before, change.after) if each is not None]
    # Both sides of an edit have the same fields, and a row that is made or deleted has them all.
    expected = sides[-1].keys() if is_an_edit else columns.keys()
    return all(values.keys() == expected and _make_values_sound(values, columns) for values in sides)


def _make_values_sound(values: Values, columns: Mapping[str, tuple[SchemaValidator, SchemaSerializer]]) -> bool:
    for field, value in values.items():
        # One key of a mapping is named as in `skills.Climb`, and is None where the mapping lacks it.
        name, dot, key = field.partition(".")
        if name not in columns:
            return False
        if dot and value is None:
            continue
        checker, dumper = columns[name]
        whole = checker.validate_python({key: value} if dot else value)
        if name == "settings":
            check_settings(whole)
        if not _is_storable(whole):
            return False
        tidy = dumper.to_python(whole, mode="json")
        values[field] = tidy[key] if dot else tidy
    return True
