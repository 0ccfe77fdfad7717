"""Parses, upgrades and validates an uploaded export into temporary storage, before any of it is imported."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, ValidationError
from pydantic_core import PydanticKnownError, SchemaValidator

from bot.services.history import parts
from bot.services.history.exports import FORMAT, PLAYER_FORMAT, TABLES
from bot.services.history.import_checks import (
    ExportChecker,
    ReadyRows,
    check_settings,
    damaged,
    exactly,
    misshapen,
    validator,
)
from bot.services.parsing import json_stream
from bot.services.spine.progress import WorkProgress
from bot.store import formats
from bot.store.formats.spool import DiskList, Spool
from bot.store.models.base import Name
from bot.store.models.campaigns import ChangedSettings, System
from rules import names
from rules.errors import Refusal


class _Label(BaseModel):
    format: str
    version: int = Field(ge=1)


@dataclass(frozen=True)
class CheckedExport:
    """An export that has passed every check, and is ready to import. Closing it frees the disk that it takes."""

    name: str
    system: System
    settings: ChangedSettings
    entries: int
    last_id: int
    # In an order in which they can be stored.
    rows: ReadyRows
    # As the `ExportChecker` has them.
    links: Mapping[tuple[str, int, str], int]
    players: Mapping[int, str]
    _spool: Spool

    def close(self) -> None:
        self._spool.close()


def _listed(value: object) -> DiskList:
    if not isinstance(value, DiskList):
        raise PydanticKnownError("list_type")
    return value


_Listed = Annotated[Any, AfterValidator(_listed)]
_OUTLINE = {
    "name": Annotated[Name, Field(min_length=1)],
    "system": System,
    "settings": ChangedSettings,
    "rows": exactly(dict.fromkeys(TABLES, _Listed)),
    "journal": _Listed,
}


@cache
def _outline() -> SchemaValidator:
    return validator(exactly(_OUTLINE))


def _no_export(place: tuple[int, int] | None = None) -> Refusal:
    at = f" It goes wrong at line {place[0]}, column {place[1]}." if place else ""
    return Refusal(f"That file is not a Turnwright export, or has been cut short.{at} /campaign export makes one.")


def _is_long(path: json_stream.Path) -> bool:
    """True for the journal, and for each table under `rows`."""
    return path == ("journal",) or path[:-1] == ("rows",)


def _objects(items: Iterable[Any]) -> Iterator[Any]:
    """The items up to the first that is no object. It will be refused there, so the rest are read but not kept."""
    is_sound = True
    for item in items:
        if is_sound:
            yield item
            is_sound = isinstance(item, dict)


def _parse(files: Sequence[parts.ExportFile], spool: Spool, progress: WorkProgress) -> formats.Document:
    # Unpacking alone is quick, so a zip bomb or a damaged part is refused before the slow work begins.
    progress.report("Opening the export")
    total = sum(1 for _ in parts.unpacked(files))
    try:
        return json_stream.read(
            lambda: progress.through("Reading the export", parts.unpacked(files), total),
            _is_long,
            lambda items: spool.keep(_objects(items)),
        )
    except json_stream.Malformed as fault:
        raise _no_export(fault.place) from None
    except json_stream.TooLarge as fault:
        raise Refusal(f"That file cannot be an export, so nothing was imported: {fault}.") from None
    except json_stream.NotAnInteger as fault:
        # An export has no fractions. A long id that an editor rewrote as one has lost its last digits.
        raise damaged(f"{fault} should be a whole number, written without a point") from None


def _bring_up_to_date(document: formats.Document, spool: Spool) -> None:
    try:
        label = _Label.model_validate(document)
    except ValidationError:
        raise _no_export() from None
    if label.format != FORMAT:
        part = "one player's part of a campaign" if label.format == PLAYER_FORMAT else "not a Turnwright export"
        raise Refusal(f"That file is {part}. Import the file that a GM gets from /campaign export.")
    if label.version > formats.CURRENT:
        raise Refusal(
            f"That file is in format {label.version}, and this bot reads up to format {formats.CURRENT}. "
            "It needs a newer Turnwright."
        )
    try:
        formats.upgrade(document, label.version, spool)
    except (LookupError, TypeError, AttributeError, ValueError):
        # A step reads the file before it has been checked, so any part of it may be missing or of another type.
        raise damaged(f"it is not laid out as format {label.version} was") from None


def _check(files: Sequence[parts.ExportFile], spool: Spool, progress: WorkProgress) -> CheckedExport:
    document = _parse(files, spool, progress)
    progress.report("Checking the export")
    _bring_up_to_date(document, spool)
    try:
        file = _outline().validate_python({key: document[key] for key in _OUTLINE if key in document})
        check_settings(file["settings"])
    except ValidationError as error:
        raise misshapen(error) from None
    rows, journal = file["rows"], file["journal"]
    checker = ExportChecker(file["system"], spool)
    checking = chain(checker.rows(rows), checker.journal(journal))
    total = sum(map(len, rows.values())) + len(journal)
    ready = spool.keep(progress.through("Checking the export", checking, total))
    return CheckedExport(
        name=names.name(file["name"]),
        system=file["system"],
        settings=file["settings"],
        entries=len(journal),
        last_id=checker.last_id,
        rows=ReadyRows(ready),
        links=checker.links,
        players=checker.players,
        _spool=spool,
    )


def check(files: Sequence[parts.ExportFile], progress: WorkProgress) -> CheckedExport:
    """Read one export, or all the parts of one. Slow for a long campaign, so call it off the event loop."""
    with ExitStack() as on_failure:
        spool = on_failure.enter_context(closing(Spool()))
        try:
            checked = _check(parts.in_order(files), spool, progress)
        except sqlite3.OperationalError:
            raise Refusal("There is no room on my disk to read that file. Tell whoever hosts the bot.") from None
        on_failure.pop_all()
        return checked
