"""The database as the rest of the bot sees it: reads that wait for nobody, and each guild's writes in turn."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from bot.store.postgres import Postgres
from bot.store.row_cache import CachingSession
from bot.store.sqlite.queue import Sqlite
from bot.store.transactions import Backend, T, Work
from rules.errors import Refusal

Plan = TypeVar("Plan")

# What a locked, full or unreachable database raises.
FAILURES = (SQLAlchemyError, OSError)
DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}


def read_url(text: str) -> URL:
    """The URL with the driver that we use. The refusal never repeats it, since it may hold a password."""
    advice = "Use sqlite:///turnwright.db or postgresql+asyncpg://user:password@host/database."
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise Refusal(f"DATABASE_URL is not a database URL. {advice}") from None
    if url.get_backend_name() not in DRIVERS:
        raise Refusal(f"DATABASE_URL names a database that Turnwright does not run on. {advice}")
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise Refusal(f"DATABASE_URL names no file, so the campaigns would be lost on exit. {advice}")
    if "sslmode" in url.query:
        # Hosting services hand out URLs with libpq's name for what asyncpg calls `ssl`.
        url = url.update_query_dict({"ssl": str(url.query["sslmode"])}).difference_update_query(["sslmode"])
    # Those services add these too. asyncpg has no channel binding, and every connection here suits a pooler.
    url = url.difference_update_query(["channel_binding", "pgbouncer"])
    if not str(url.query.get("connect_timeout", 0)).isdecimal():
        raise Refusal("The connect_timeout in DATABASE_URL must be a whole number of seconds.")
    return url.set(drivername=DRIVERS[url.get_backend_name()])


class Database:
    """Runs reads and writes as transactions, on SQLite or PostgreSQL as the URL says."""

    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._guilds: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._backend: Backend = Sqlite(self.url) if self.is_sqlite else Postgres(self.url)

    async def write(self, guild_id: int, work: Work[T]) -> T:
        """One transaction under the write lock. Each guild queues by itself first, so a busy one starves no other.

        The work may be run again, and must change no other guild's rows.
        """
        asked = time.perf_counter()
        async with self._guilds.setdefault(guild_id, asyncio.Lock()):
            return await self._backend.write(guild_id, work, asked)

    async def write_planned(self, guild_id: int, plan: Work[Plan], work: Callable[[CachingSession, Plan], T]) -> T:
        """Plan in a long read, and then make a short write. Only this guild's writes wait for the plan.

        Another process may write in between, so the work has to check that its plan still holds.
        """
        async with self._guilds.setdefault(guild_id, asyncio.Lock()):
            planned = await self.read(plan)
            return await self._backend.write(guild_id, lambda session: work(session, planned), time.perf_counter())

    async def read(self, work: Work[T]) -> T:
        """Run the work on one consistent snapshot, which never waits for the write lock and is never committed."""
        return await self._backend.read(work)

    async def close(self) -> None:
        await self._backend.close()
