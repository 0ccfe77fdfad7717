"""Another process holds the write lock."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import func, select

from bot.store import postgres_lock
from bot.store.database import FAILURES, Database
from bot.store.postgres import postgres_engine
from bot.store.sqlite import queue
from tests.servers import ON_POSTGRES


async def test_all_who_wait_are_told_together(tmp_path, monkeypatch):
    monkeypatch.setattr(queue, "PATIENCE_SECONDS", 1)
    ours = Database(f"sqlite:///{tmp_path / 'held.db'}")
    await ours.write(0, lambda session: session.connection())
    with closing(sqlite3.connect(tmp_path / "held.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        writes = [asyncio.create_task(ours.write(guild, lambda session: session.connection())) for guild in range(4)]
        await asyncio.wait(writes, return_when=asyncio.FIRST_COMPLETED)
    assert all(isinstance(each, FAILURES) for each in await asyncio.gather(*writes, return_exceptions=True))
    assert await ours.write(0, lambda session: "carried on") == "carried on"
    await ours.close()


@pytest.mark.skipif(not ON_POSTGRES, reason="needs PostgreSQL")
async def test_on_postgres_the_wait_behind_a_guilds_other_commands_counts(database_url, monkeypatch):
    monkeypatch.setattr(postgres_lock, "PATIENCE_SECONDS", 1)
    ours = Database(database_url)
    other = postgres_engine(ours.url)

    def patience(session):
        return session.scalar(select(func.current_setting("lock_timeout")))

    async with other.begin() as connection:
        await connection.execute(select(func.pg_advisory_xact_lock(7)))
        first, second, third = (asyncio.create_task(ours.write(7, patience)) for _ in range(3))
        assert all(isinstance(each, FAILURES) for each in await asyncio.gather(first, second, return_exceptions=True))
    # It may be turned away too, or find the lock free. Either way it has no patience left.
    [last] = await asyncio.gather(third, return_exceptions=True)
    assert isinstance(last, FAILURES) or last == f"{postgres_lock.TRY_FOR_MS}ms"
    assert await ours.write(7, lambda session: "carried on") == "carried on"
    await other.dispose()
    await ours.close()
