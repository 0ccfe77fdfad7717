"""Brings a database up to this release's schema, all or nothing."""

import asyncio
from datetime import datetime
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, NullPool, create_engine, func, select

from bot.store import backups
from bot.store.database import postgres_engine, tune_sqlite
from rules.errors import Refusal

MIGRATIONS = Path(__file__).resolve().parents[2] / "migrations"
# Guild ids are positive, so this advisory lock is no guild's.
_MIGRATION_LOCK = -1


def config(scripts: Path = MIGRATIONS, connection: Connection | None = None) -> Config:
    settings = Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return settings


def _pending(connection: Connection, scripts: Path) -> tuple[str | None, bool]:
    """The database's revision, and whether it is behind."""
    known = ScriptDirectory.from_config(config(scripts))
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in {script.revision for script in known.walk_revisions()}:
        raise Refusal(
            "This database was written by a newer release of Turnwright, and has not been touched. "
            "Install that release again, or restore a backup from before the upgrade."
        )
    return revision, revision != known.get_current_head()


def _upgrade_sqlite(url: URL, now: datetime, keep: int, scripts: Path) -> None:
    engine = create_engine(url.set(drivername="sqlite"), poolclass=NullPool)
    with engine.connect() as connection:
        revision, behind = _pending(connection, scripts)
    if not behind:
        return
    if revision:
        backups.take(Path(str(url.database)), now, keep)
    # Rebuilding a table with foreign keys on would damage the rows that refer to it, so they are checked afterwards.
    tune_sqlite(engine, "BEGIN IMMEDIATE", foreign_keys=False)
    with engine.begin() as connection:
        command.upgrade(config(scripts, connection), "head")
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise Refusal("Upgrading the database would have left broken references, so nothing was changed.")


def _upgrade_postgres(connection: Connection, scripts: Path) -> None:
    connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    if _pending(connection, scripts)[1]:
        command.upgrade(config(scripts, connection), "head")


async def upgrade(url: URL, now: datetime, keep: int = backups.KEEP, scripts: Path = MIGRATIONS) -> None:
    if url.get_backend_name() == "sqlite":
        await asyncio.to_thread(_upgrade_sqlite, url, now, keep, scripts)
        return
    async with postgres_engine(url, poolclass=NullPool).begin() as connection:
        await connection.run_sync(_upgrade_postgres, scripts)
