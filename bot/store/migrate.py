"""Brings a database up to this release's schema, all or nothing.

Alembic is imported only when there may be something to do, since it would be a tenth of the bot's memory.
"""

import asyncio
import contextlib
import logging
import time
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, func, inspect, select
from sqlalchemy.exc import OperationalError

from bot.store import backups
from bot.store.postgres import postgres_engine
from bot.store.sqlite.engines import tune_sqlite
from rules.errors import Refusal

if TYPE_CHECKING:
    from alembic.config import Config

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).resolve().parents[2] / "migrations"
# Guild ids are positive, so this advisory lock is no guild's.
_MIGRATION_LOCK = -1


def config(scripts: Path = MIGRATIONS, connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    settings = Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return settings


def _is_latest(revision: str | None, scripts: Path) -> bool:
    """Whether this is the last script's revision, if their names run 0001, 0002 and so on. If not, Alembic decides."""
    named = sorted(each.name.partition("_")[0] for each in scripts.glob("versions/[!_]*.py"))
    in_sequence = [f"{number:04}" for number in range(1, len(named) + 1)]
    return bool(named) and named == in_sequence and revision == named[-1]


def _pending(connection: Connection, scripts: Path) -> tuple[str | None, bool]:
    """The database's revision, and whether it is behind."""
    versioned = inspect(connection).has_table("alembic_version")
    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() if versioned else None
    if _is_latest(revision, scripts):
        return revision, False
    from alembic.script import ScriptDirectory

    known = ScriptDirectory.from_config(config(scripts))
    if revision and revision not in {script.revision for script in known.walk_revisions()}:
        raise Refusal(
            "This database was written by a newer release of Turnwright, and has not been touched. "
            "Install that release again, or restore a backup from before the upgrade."
        )
    return revision, revision != known.get_current_head()


def _switch_to_wal(engine: Engine) -> None:
    """Turn on the write-ahead log, in up to five tries.

    When two processes do this to a new file together, SQLite fails one at once, whatever its busy timeout.
    """
    for _ in range(5):
        with contextlib.suppress(OperationalError), engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        time.sleep(0.05)


def _upgrade_sqlite(url: URL, now: datetime, keep: int, scripts: Path) -> None:
    engine = create_engine(url.set(drivername="sqlite"), poolclass=NullPool)
    with engine.connect() as connection:
        if not _pending(connection, scripts)[1]:
            return
    _switch_to_wal(engine)
    # Rebuilding a table with foreign keys on would damage the rows that refer to it, so they are checked afterwards.
    tune_sqlite(engine, "BEGIN IMMEDIATE", foreign_keys=False)
    path = Path(str(url.database))
    backup = None
    try:
        with engine.begin() as connection:
            # Another process may have done it while we waited for the lock.
            revision, behind = _pending(connection, scripts)
            if revision and behind:
                backup = backups.add(path, now, "upgrade")
            _apply(connection, scripts)
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Refusal("Upgrading the database would have left broken references, so nothing was changed.")
    except Exception:
        # Nothing changed, and a bot that is restarted again and again must not crowd out the older backups.
        if backup:
            backup.unlink()
        raise
    if backup:
        backups.prune(path, backup, keep, "upgrade")


def _upgrade_postgres(connection: Connection, scripts: Path) -> None:
    # Another process's migration takes as long as it takes.
    connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
    connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    _apply(connection, scripts)


def _apply(connection: Connection, scripts: Path) -> None:
    revision, behind = _pending(connection, scripts)
    if behind:
        from alembic import command

        log.info("Upgrading the database from %s", f"revision {revision}" if revision else "empty")
        command.upgrade(config(scripts, connection), "head")


async def upgrade(url: URL, now: datetime, keep: int = backups.KEEP, scripts: Path = MIGRATIONS) -> None:
    if url.get_backend_name() == "sqlite":
        await asyncio.to_thread(_upgrade_sqlite, url, now, keep, scripts)
        await asyncio.to_thread(backups.skip_ids_after_restore, Path(str(url.database)), now)
        return
    async with postgres_engine(url, poolclass=NullPool).begin() as connection:
        await connection.run_sync(_upgrade_postgres, scripts)
