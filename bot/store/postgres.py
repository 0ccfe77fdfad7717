"""Transactions on PostgreSQL. Nothing is kept between them, since a pooler may hand each a different connection."""

import time
from typing import Any, cast

from sqlalchemy import URL, event, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession, create_async_engine

from bot.store.row_cache import CachingSession, WritingSession
from bot.store.transactions import PATIENCE_SECONDS, TRY_FOR_MS, T, Work
from rules.errors import Refusal

# The guild's rather than one campaign's row, so that it also covers making and binding campaigns.
_LOCK = text("SELECT pg_advisory_xact_lock(:guild_id) FROM set_config('lock_timeout', :patience, true)")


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
    """The PostgreSQL backend. Its write lock is an advisory lock on the guild."""

    def __init__(self, url: URL) -> None:
        self._writer = _engine(url)
        self._reader = postgres_engine(url, isolation_level="REPEATABLE READ")

    async def write(self, guild_id: int, work: Work[T], asked: float) -> T:
        async with AsyncSession(self._writer, sync_session_class=WritingSession, expire_on_commit=False) as db:
            try:
                await _lock(db, guild_id, asked)
            except DBAPIError as error:
                # The connection was dead, as after the server restarts. No work has begun, so another will do.
                if not error.connection_invalidated:
                    raise
                await db.rollback()
                await _lock(db, guild_id, asked)
            result = await _run(db, work)
            await db.commit()
            return result

    async def read(self, work: Work[T]) -> T:
        async with AsyncSession(self._reader, sync_session_class=CachingSession, autoflush=False) as db:
            return await _run(db, work)

    async def close(self) -> None:
        await self._writer.dispose()
        await self._reader.dispose()


async def _lock(db: AsyncSession, guild_id: int, asked: float) -> None:
    connection = await db.connection()
    # Time spent in the queue counts, so that all who wait for a lock are told together and not each in turn.
    left = max(TRY_FOR_MS, round((asked + PATIENCE_SECONDS - time.perf_counter()) * 1000))
    await connection.execute(_LOCK, {"guild_id": guild_id, "patience": f"{left}ms"})


async def _run(db: AsyncSession, work: Work[T]) -> T:
    return await db.run_sync(lambda session: work(cast(CachingSession, session)))
