"""Another process holds SQLite's write lock."""

import asyncio
import sqlite3
from contextlib import closing

from bot.store import database
from bot.store.database import FAILURES, Database


async def test_all_who_wait_are_told_together(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 1)
    ours = Database(f"sqlite:///{tmp_path / 'held.db'}")
    await ours.write(0, lambda session: session.connection())
    with closing(sqlite3.connect(tmp_path / "held.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        writes = [asyncio.create_task(ours.write(guild, lambda session: session.connection())) for guild in range(4)]
        await asyncio.wait(writes, return_when=asyncio.FIRST_COMPLETED)
    assert all(isinstance(each, FAILURES) for each in await asyncio.gather(*writes, return_exceptions=True))
    assert await ours.write(0, lambda session: "carried on") == "carried on"
    await ours.close()
