"""Engines and transactions. Work is a plain function of a session, so nothing can await Discord inside one."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, OperationalError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession, create_async_engine
from sqlalchemy.orm import Session

from rules.errors import Refusal

T = TypeVar("T")
Plan = TypeVar("Plan")
Work = Callable[[Session], T]

DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
# How long a write waits for another process to let go of the lock.
PATIENCE_SECONDS = 5
# How long the SQLite writer waits for it at a time, before it looks for those who have waited long enough.
TRY_FOR_MS = 50
# How long an erasure waits for readers, before it leaves the write-ahead log to be emptied later.
SCRUB_PATIENCE_MS = 200
# What a locked, full or unreachable database raises.
FAILURES = (SQLAlchemyError, OSError)
# How long the SQLite writer goes on taking up transactions before it hands back those that it has done.
BATCH_SECONDS = 0.05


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


def tune_sqlite(engine: Engine, begin: str, foreign_keys: bool = True, wait_ms: int = PATIENCE_SECONDS * 1000) -> None:
    """The driver opens no transaction for a SELECT, which silently loses updates, so we begin them ourselves."""

    @event.listens_for(engine, "connect")
    def connect(connection: Any, _: object) -> None:
        connection.isolation_level = None
        cursor = connection.cursor()
        cursor.execute(f"PRAGMA busy_timeout={wait_ms}")
        cursor.execute("PRAGMA journal_mode=WAL")
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.execute("PRAGMA secure_delete=ON")
        cursor.execute(f"PRAGMA foreign_keys={int(foreign_keys)}")
        cursor.close()

    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))


class Writer(Protocol):
    async def write(self, guild_id: int, work: Work[T], asked: float) -> T: ...

    async def close(self) -> None: ...


@dataclass(eq=False)
class _Queued:
    work: Work[Any]
    asked: float
    outcome: Future[Any] = field(default_factory=Future)
    handed_back: asyncio.Event = field(default_factory=asyncio.Event)

    def claim(self) -> bool:
        """False if nobody waits for it any more."""
        return self.outcome.running() or self.outcome.set_running_or_notify_cancel()


class _Locked(OSError):
    """Another process holds the write lock, so nothing has been begun."""


class SqliteWriter:
    """One connection on one thread, which is the write lock.

    A whole transaction crosses to the thread at once. Through aiosqlite each statement would cross several times,
    and the lock would be held while it waited behind everything else on the event loop.

    Under load the thread works in batches. Each transaction still commits by itself, but the outcomes go back
    together, so that the thread and the loop take turns instead of fighting for the GIL at every statement.
    """

    def __init__(self, url: URL) -> None:
        self._engine = create_engine(url.set(drivername="sqlite"), pool_size=1, max_overflow=0, hide_parameters=True)
        tune_sqlite(self._engine, "BEGIN IMMEDIATE", wait_ms=TRY_FOR_MS)
        self._thread = ThreadPoolExecutor(1, "writer")
        self._queue: deque[_Queued] = deque()
        self._working: asyncio.Task[None] | None = None
        self._closed = self._log_holds_erased_text = False
        self._locked_since: float | None = None

    async def write(self, guild_id: int, work: Work[T], asked: float) -> T:
        if self._closed:
            raise OSError("The database has been closed")
        queued = _Queued(work, asked)
        self._queue.append(queued)
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work_through())
        try:
            await queued.handed_back.wait()
        finally:
            # If nobody waits for it any more, and it has not begun, it never will.
            queued.outcome.cancel()
        result: T = queued.outcome.result()
        return result

    async def _work_through(self) -> None:
        while self._queue:
            for queued in await asyncio.get_running_loop().run_in_executor(self._thread, self._batch):
                queued.handed_back.set()

    def _batch(self) -> list[_Queued]:
        done: list[_Queued] = []
        until = time.perf_counter() + BATCH_SECONDS
        while self._queue and not (done and time.perf_counter() > until):
            queued = self._queue.popleft()
            if queued.claim():
                try:
                    queued.outcome.set_result(self._transact(queued.work))
                except _Locked as locked:
                    self._queue.appendleft(queued)
                    return done + self._turn_away(locked)
                except BaseException as error:  # noqa: BLE001 - it is raised again for whoever asked
                    queued.outcome.set_exception(error)
            done.append(queued)
        return done

    def _turn_away(self, locked: _Locked) -> list[_Queued]:
        """Everyone waits for the lock at the same time, and not each in turn."""
        now = time.perf_counter()
        since = self._locked_since = self._locked_since or now
        late = [each for each in self._queue.copy() if now - max(each.asked, since) >= PATIENCE_SECONDS]
        for queued in late:
            self._queue.remove(queued)
            if queued.claim():
                queued.outcome.set_exception(locked)
        return late

    def _transact(self, work: Work[T]) -> T:
        with Session(self._engine, expire_on_commit=False) as session, session.begin():
            try:
                session.connection()
            except OperationalError as error:
                if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
                    raise _Locked from error
                raise
            self._locked_since = None
            result = work(session)
        if self._log_holds_erased_text or session.info.get("scrub"):
            self._log_holds_erased_text = not self._empty_the_log()
        return result

    def _empty_the_log(self) -> bool:
        """False while another connection reads. It is then tried after each later write, so that none has to wait."""
        with closing(self._engine.raw_connection()) as connection:
            cursor = connection.cursor()
            cursor.execute(f"PRAGMA busy_timeout={0 if self._log_holds_erased_text else SCRUB_PATIENCE_MS}")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                return not cursor.fetchall()[0][0]
            finally:
                cursor.execute(f"PRAGMA busy_timeout={TRY_FOR_MS}")

    async def close(self) -> None:
        self._closed = True
        if self._working and not self._working.done():
            await self._working
        await asyncio.to_thread(self._thread.shutdown)
        self._engine.dispose()


class PostgresWriter:
    """The lock is the guild's rather than one campaign's row, so it also covers making and binding campaigns."""

    def __init__(self, url: URL) -> None:
        self._engine = postgres_engine(url)

    async def write(self, guild_id: int, work: Work[T], asked: float) -> T:
        async with AsyncSession(self._engine, expire_on_commit=False) as session, session.begin():
            await session.connection()
            # Time spent in the queue counts, so that all who wait for a lock are told together and not each in turn.
            left = max(TRY_FOR_MS, round((asked + PATIENCE_SECONDS - time.perf_counter()) * 1000))
            await session.execute(select(func.set_config("lock_timeout", f"{left}ms", True)))
            await session.execute(select(func.pg_advisory_xact_lock(guild_id)))
            return await session.run_sync(work)

    async def close(self) -> None:
        await self._engine.dispose()


def postgres_engine(url: URL, **options: Any) -> AsyncEngine:
    """Nothing is kept on a connection between transactions, since a pooler may hand each a different one."""
    arguments = {
        "timeout": int(str(url.query.get("connect_timeout", 10))) or None,
        "statement_cache_size": 0,
        "prepared_statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
    }
    url = url.difference_update_query(["connect_timeout"])
    try:
        engine = create_async_engine(url, pool_pre_ping=True, hide_parameters=True, connect_args=arguments, **options)
    except ImportError:
        raise Refusal('PostgreSQL needs an extra package. Install it with: pip install ".[postgres]"') from None
    limit = f"SET LOCAL lock_timeout = '{PATIENCE_SECONDS}s'"
    event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql(limit))
    return engine


class Database:
    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._guilds: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._writer: Writer
        if self.is_sqlite:
            self._writer = SqliteWriter(self.url)
            self._reader = create_async_engine(self.url, hide_parameters=True)
            tune_sqlite(self._reader.sync_engine, "BEGIN")
        else:
            self._writer = PostgresWriter(self.url)
            self._reader = postgres_engine(self.url, isolation_level="REPEATABLE READ")

    async def write(self, guild_id: int, work: Work[T]) -> T:
        """One transaction under the write lock. Each guild queues by itself first, so a busy one starves no other."""
        asked = time.perf_counter()
        async with self._guilds.setdefault(guild_id, asyncio.Lock()):
            return await self._writer.write(guild_id, work, asked)

    async def write_planned(self, guild_id: int, plan: Work[Plan], work: Callable[[Session, Plan], T]) -> T:
        """A long look and then a short write, for which only this guild waits.

        Another process may write in between, so the work has to check that its plan still holds.
        """
        async with self._guilds.setdefault(guild_id, asyncio.Lock()):
            planned = await self.read(plan)
            return await self._writer.write(guild_id, lambda session: work(session, planned), time.perf_counter())

    async def read(self, work: Work[T]) -> T:
        """One consistent view, which never waits for the write lock and is never committed."""
        async with AsyncSession(self._reader, autoflush=False) as session:
            return await session.run_sync(work)

    async def close(self) -> None:
        await self._writer.close()
        await self._reader.dispose()
