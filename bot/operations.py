"""What a host does to the database from the command line. All of it is safe while the bot runs."""

import asyncio
import shutil
import sqlite3
import tempfile
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, TypeVar

from sqlalchemy import func, insert, select
from sqlalchemy.orm import Session

from bot import cogs
from bot.client import system_dice
from bot.config import Config
from bot.host import opening_the_database
from bot.services import jobs
from bot.services.history import erasure, exports, import_reader, imports, parts
from bot.services.jobs import Runner
from bot.services.server import detached, upkeep
from bot.services.spine.caller import Caller
from bot.services.spine.context import Context
from bot.services.spine.progress import WorkProgress
from bot.services.spine.view_models import Hint, Remark
from bot.store import backups, migrate, tables
from bot.store.database import FAILURES, Database
from bot.store.models.campaigns import Campaign
from bot.store.row_cache import CachingSession
from rules import names
from rules.errors import Refusal

T = TypeVar("T")


def _with(config: Config, work: Callable[[Database], Awaitable[T]], create: bool = False) -> T:
    """Open and upgrade the database, do the work, and close it. A missing SQLite file is refused unless `create`."""

    async def run() -> T:
        database = Database(config.database_url)
        try:
            if not create:
                _file_of(database)
            with opening_the_database():
                await migrate.upgrade(database.url, datetime.now(UTC), config.backups_kept)
            return await work(database)
        except FAILURES:
            raise Refusal(
                "The database stopped answering. Check that it is running and has room, and try again."
            ) from None
        finally:
            await database.close()

    # Loading the commands registers every kind of event that a journal may hold.
    cogs.commands()
    return asyncio.run(run())


def _file_of(database: Database) -> Path | None:
    path = Path(str(database.url.database))
    if database.is_sqlite and not path.is_file():
        raise Refusal(f"There is no database at {path}. Run this where the bot runs, or set DATABASE_URL.")
    return path if database.is_sqlite else None


def back_up(config: Config, destination: Path | None) -> Path:
    path = _file_of(Database(config.database_url))
    if path is None:
        raise Refusal("This backs up SQLite. For PostgreSQL, use pg_dump.")
    if destination and destination.exists():
        raise Refusal(f"{destination} is already there. Name a new file.")
    try:
        if destination is None:
            return backups.take(path, datetime.now(UTC), config.backups_kept, "manual")
        backups.copy(path, destination)
    except (sqlite3.Error, OSError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Refusal(f"The backup failed ({reason}). Check that its folder exists and has room.") from None
    return destination


def campaigns(config: Config) -> list[Campaign]:
    return _with(config, lambda database: database.read(upkeep.campaigns))


def export(config: Config, wanted: str, file: Path, progress: WorkProgress) -> None:
    def read(session: CachingSession) -> exports.Export:
        every = upkeep.campaigns(session)
        found = [each for each in every if wanted == str(each.id) or names.key(wanted) == names.key(each.name)]
        if not found:
            raise names.unknown("campaign", wanted, (each.name for each in every), "turnwright campaigns lists them.")
        if len(found) > 1:
            raise Refusal("Several campaigns have that name. Give its id, from: turnwright campaigns")
        caller = Caller(found[0].guild_id, datetime.now(UTC), progress=progress)
        try:
            return exports.everything(Context(session, caller, found[0]), out)
        except OSError as error:
            raise Refusal(f"The export failed ({error.strerror}). Check that {file.parent} has room.") from None

    out = file.open("xb")
    try:
        with out:
            _with(config, lambda database: database.read(read))
    except BaseException:
        file.unlink()
        raise


def _opened(path: Path, stack: ExitStack) -> parts.ExportFile:
    """Open one file of an export. A pipe is copied to a temporary file, since an export is read more than once."""
    data: IO[bytes] = stack.enter_context(path.open("rb"))
    if not data.seekable():
        piped, data = data, stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(piped, data)
    return parts.ExportFile(str(path), data)


def import_campaign(
    config: Config, files: Sequence[Path], guild_id: int, channel_id: int, gm_id: int, progress: WorkProgress
) -> str:
    async def write(database: Database) -> str:
        runner = Runner(database, system_dice)
        caller = Caller(guild_id, datetime.now(UTC), gm_id, "GM", channel_id, manages_server=True, progress=progress)
        await runner.run(caller, jobs.browsing(imports.allowed))
        caller = replace(caller, name=checked.players.get(gm_id, caller.name))
        async with imports.arriving(database, caller, checked) as attach:
            outcome = await runner.run(caller, attach)
        return "\n".join(each.text for each in (*outcome.public, *outcome.private) if isinstance(each, Remark | Hint))

    # The check needs every kind of event too.
    cogs.commands()
    with ExitStack() as stack:
        checked = stack.enter_context(closing(import_reader.check([_opened(each, stack) for each in files], progress)))
        return _with(config, write, create=True)


def erase(config: Config, user_id: int) -> int:
    async def write(database: Database) -> int:
        concerned = await database.read(lambda db: upkeep.guilds_of(db, user_id, leftovers=True))
        for guild_id in concerned:
            await detached.clear_for_erasure(database, guild_id, user_id)
        for guild_id in await database.read(lambda db: upkeep.guilds_of(db, user_id)):
            await Runner(database, system_dice).run(Caller(guild_id, datetime.now(UTC), user_id), erasure.erase())
        return len(concerned)

    return _with(config, write)


def move(config: Config, url: str) -> int:
    """Copy every row, ids and all, so that old buttons go on working. The copy is one transaction.

    The search index is left behind, since each database has its own kind. The bot makes it again when it starts.
    """

    async def copy(source: Database) -> int:
        everything = await source.read(
            lambda db: {t: db.execute(select(t)).mappings().all() for t in tables.metadata.sorted_tables}
        )

        def write(session: Session) -> int:
            if session.scalar(select(func.count()).select_from(Campaign)):
                raise Refusal("That database already has campaigns. Name an empty one.")
            for table, rows in everything.items():
                if rows and table.name != "facts":
                    session.execute(insert(table), [dict(row) for row in rows])
            return len(everything[tables.metadata.tables["campaigns"]])

        there = config.model_copy(update={"database_url": url})
        try:
            return await asyncio.to_thread(_with, there, lambda target: target.write(0, write), True)
        except Refusal as refusal:
            raise Refusal(f"Nothing was copied. {str(refusal).replace('DATABASE_URL', 'URL')}") from None

    return _with(config, copy)
