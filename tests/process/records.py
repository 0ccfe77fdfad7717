"""Looks at the bot's database from outside, and gets in its way."""

import sqlite3
from contextlib import asynccontextmanager, closing

from sqlalchemy import NullPool, select, text, update
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store.database import read_url
from bot.store.models.journal import Entry
from tests.process.people import PATIENCE, until


class Records:
    def __init__(self, url):
        self.url = read_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._engine = create_async_engine(self.url, poolclass=NullPool, isolation_level="AUTOCOMMIT")

    async def rows(self, model, *tests):
        async with self._engine.connect() as connection:
            return (await connection.execute(select(model.__table__).where(*tests))).all()

    async def one(self, model, *tests):
        [row] = await self.rows(model, *tests)
        return row

    async def change(self, model, *tests, **values):
        async with self._engine.connect() as connection:
            assert (await connection.execute(update(model).where(*tests).values(values))).rowcount

    async def sql(self, *statements):
        """The rows of the last statement."""
        async with self._engine.connect() as connection:
            results = [await connection.execute(text(each)) for each in statements]
            return results[-1].all() if results[-1].returns_rows else None

    async def entries_for(self, *exchanges):
        return await self.rows(Entry, Entry.interaction_id.in_([each.id for each in exchanges]))

    async def drained(self, patience=PATIENCE):
        async def is_empty():
            return not await self.sql("SELECT 1 FROM notices WHERE due IS NOT NULL LIMIT 1")

        await until(is_empty, patience)

    @asynccontextmanager
    async def locked(self, guild_id):
        """Hold the write lock, as another process would. On SQLite that is every guild's."""
        if self.is_sqlite:
            with closing(sqlite3.connect(self.url.database, isolation_level=None, timeout=30)) as connection:
                connection.execute("BEGIN IMMEDIATE")
                yield
        else:
            async with self._engine.connect() as connection:
                await connection.execute(text(f"SELECT pg_advisory_lock({guild_id})"))
                yield
