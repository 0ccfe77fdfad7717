"""Copies of a SQLite database, safe to take while the bot runs."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

KEEP = 7
EVERY = timedelta(days=1)
_STAMP = "%Y%m%dT%H%M%SZ"


def copy(database: Path, destination: Path) -> None:
    """Copying the file alone would miss the write-ahead log, and a copy made in steps never ends under writes."""
    partial = destination.with_name(destination.name + ".partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with (
            closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=rw", uri=True)) as source,
            closing(sqlite3.connect(partial)) as target,
        ):
            source.backup(target)
            target.execute("PRAGMA journal_mode=DELETE")
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)


def _kept(database: Path) -> list[Path]:
    found = database.parent.glob("backups/*-????????T??????Z.db")
    return sorted(path for path in found if path.stem.rpartition("-")[0] == database.stem)


def take(database: Path, now: datetime, keep: int = KEEP) -> Path:
    """Add a dated copy to the `backups` folder beside the database, and drop all but the newest."""
    destination = database.parent / "backups" / f"{database.stem}-{now:{_STAMP}}.db"
    destination.parent.mkdir(exist_ok=True)
    copy(database, destination)
    older = [path for path in _kept(database) if path != destination]
    for old in older[: max(0, len(older) - keep + 1)]:
        old.unlink()
    return destination


def due(database: Path, now: datetime) -> bool:
    stamps = [path.stem.rpartition("-")[2] for path in _kept(database)]
    return not stamps or now - datetime.strptime(stamps[-1], _STAMP).replace(tzinfo=UTC) >= EVERY
