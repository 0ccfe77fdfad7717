"""Takes and rotates backups of a SQLite database, which is safe while the bot runs."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

KEEP = 7
EVERY = timedelta(days=1)
# A copy that is under way is written to all the time.
ABANDONED_AFTER = timedelta(minutes=1)
_STAMP = "%Y%m%dT%H%M%SZ"
# Each kind has its own rotation.
Kind = Literal["daily", "manual", "upgrade"]
_ENDINGS = {"daily": ".db", "manual": ".manual.db", "upgrade": ".upgrade.db"}
# A copy has this as its user_version until it is first opened.
_A_COPY = 1
# More than any campaign keeps up.
_IDS_A_SECOND = 1000


def copy(database: Path, destination: Path) -> None:
    """Copy the database in one step, with SQLite's backup call.

    Copying the file alone would miss the write-ahead log, and a copy made in steps never ends under writes.
    """
    partial = destination.with_name(f"{destination.name}.{os.getpid()}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with (
            closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=rw", uri=True)) as source,
            closing(sqlite3.connect(partial)) as target,
        ):
            target.execute("PRAGMA fullfsync=ON")
            source.backup(target)
            target.execute("PRAGMA journal_mode=DELETE")
            target.execute(f"PRAGMA user_version={_A_COPY}")
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)


def _kept(database: Path, kind: Kind) -> list[Path]:
    """The database's backups of one kind, oldest first."""
    found = database.parent.glob(f"backups/*-{'[0-9]' * 8}T{'[0-9]' * 6}Z{_ENDINGS[kind]}")
    return sorted(path for path in found if path.name.rpartition("-")[0] == database.stem)


def add(database: Path, now: datetime, kind: Kind = "daily") -> Path:
    """Put a dated copy in the `backups` folder beside the database."""
    destination = database.parent / "backups" / f"{database.stem}-{now:{_STAMP}}{_ENDINGS[kind]}"
    destination.parent.mkdir(exist_ok=True)
    copy(database, destination)
    return destination


def prune(database: Path, latest: Path, keep: int, kind: Kind) -> None:
    """Delete the oldest backups of a kind, leaving `keep` of them.

    The latest is named, since a clock that was once wrong may have dated others after it.
    """
    older = [path for path in _kept(database, kind) if path != latest]
    for old in older[: max(0, len(older) - keep + 1)]:
        old.unlink(missing_ok=True)


def skip_ids_after_restore(database: Path, now: datetime) -> None:
    """If this is a restored copy, skip every id that the lost play gave out, since its buttons are still about.

    The clock sets the new counter, so that restoring one copy twice gives different ids.
    """
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        if connection.execute("PRAGMA user_version").fetchone() == (_A_COPY,):
            connection.execute("PRAGMA fullfsync=ON")
            connection.execute("BEGIN IMMEDIATE")
            connection.execute("UPDATE campaigns SET last_id = max(last_id, ?)", [int(now.timestamp() * _IDS_A_SECOND)])
            connection.execute("PRAGMA user_version=0")
            connection.execute("COMMIT")


def clear_abandoned(database: Path, now: datetime) -> None:
    """Delete the copies that were killed halfway, which would otherwise keep erased words for ever."""
    for partial in database.parent.glob("backups/*.partial*"):
        with suppress(FileNotFoundError):
            if partial.stat().st_mtime < (now - ABANDONED_AFTER).timestamp():
                partial.unlink()


def take(database: Path, now: datetime, keep: int = KEEP, kind: Kind = "daily") -> Path:
    """Add a backup, and delete those that are no longer wanted."""
    latest = add(database, now, kind)
    prune(database, latest, keep, kind)
    clear_abandoned(database, now)
    return latest


def due_in(database: Path, now: datetime) -> timedelta:
    """How long until the newest daily backup is a day old."""
    wait = timedelta()
    for path in _kept(database, "daily"):
        stamp = path.stem.rpartition("-")[2]
        taken = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
        if taken <= now:
            wait = max(wait, taken + EVERY - now)
    return wait
