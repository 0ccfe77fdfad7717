"""Transactions on PostgreSQL. Nothing is left on a connection, since a pooler may hand each a different one."""

from typing import Any, cast
from weakref import WeakKeyDictionary

from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession, create_async_engine

from bot.store.kept_sessions import KeptSessions
from bot.store.postgres_lock import GuildLocks, Hold
from bot.store.row_cache import CachingSession, WritingSession
from bot.store.transactions import PATIENCE_SECONDS, T, Work
from rules.errors import Refusal


def _engine(url: URL, **options: Any) -> AsyncEngine:
    arguments = {
        "timeout": int(str(url.query.get("connect_timeout", 10))) or None,
        "statement_cache_size": 0,
        "prepared_statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
    }
    url = url.difference_update_query(["connect_timeout"])
    try:
        return create_async_engine(url, hide_parameters=True, connect_args=arguments, **options)
    except ImportError:
        raise Refusal('PostgreSQL needs an extra package. Install it with: pip install ".[postgres]"') from None


def postgres_engine(url: URL, **options: Any) -> AsyncEngine:
    """An engine whose transactions wait for a lock no longer than a write does."""
    engine = _engine(url, pool_pre_ping=True, **options)
    limit = f"SET LOCAL lock_timeout = '{PATIENCE_SECONDS}s'"
    event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql(limit))
    return engine


class Postgres:
    """The PostgreSQL backend. Its write lock is an advisory lock on the guild.

    A guild keeps its session, and so its rows, for its next write, unless its work fails or anyone else writes to
    the server.
    """

    def __init__(self, url: URL) -> None:
        self._writer = _engine(url)
        self._reader = postgres_engine(url, isolation_level="REPEATABLE READ")
        self._kept = KeptSessions()
        self._locks = GuildLocks()
        self._last_used: WeakKeyDictionary[WritingSession, Hold] = WeakKeyDictionary()

    async def write(self, guild_id: int, work: Work[T], asked: float) -> T:
        async with self._writer.connect() as connection:
            return await connection.run_sync(self._write, guild_id, work, asked)

    def _write(self, connection: Connection, guild_id: int, work: Work[T], asked: float) -> T:
        session = self._session_for(guild_id, self._lock(connection, guild_id, asked))
        session.bind = connection
        try:
            result = work(session)
            session.commit()
            connection.commit()
        except BaseException:
            session.close()
            raise
        self._kept.keep(guild_id, session)
        return result

    def _lock(self, connection: Connection, guild_id: int, asked: float) -> Hold:
        try:
            return self._locks.take(connection, guild_id, asked)
        except DBAPIError as error:
            # The connection was dead, as after the server restarts. No work has begun, so another will do.
            if not error.connection_invalidated:
                raise
            connection.rollback()
            return self._locks.take(connection, guild_id, asked)

    def _session_for(self, guild_id: int, hold: Hold) -> WritingSession:
        """The guild's kept session if its rows are still true, or else a new one."""
        session = self._kept.take(guild_id)
        if session is None or not self._locks.were_alone(self._last_used[session], hold):
            session = WritingSession(expire_on_commit=False, join_transaction_mode="rollback_only")
        self._last_used[session] = hold
        return session

    async def read(self, work: Work[T]) -> T:
        async with AsyncSession(self._reader, sync_session_class=CachingSession, autoflush=False) as db:
            return await db.run_sync(lambda session: work(cast(CachingSession, session)))

    async def close(self) -> None:
        self._kept.forget_all()
        await self._writer.dispose()
        await self._reader.dispose()
