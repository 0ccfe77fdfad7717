"""Throwaway databases on the PostgreSQL server that DATABASE_URL names."""

import asyncio
import os
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from sqlalchemy import NullPool, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store.database import read_url

SERVER = os.environ.get("DATABASE_URL", "")
ON_POSTGRES = SERVER.startswith("postgres")


def on_the_server(statement):
    async def run():
        engine = create_async_engine(read_url(SERVER), isolation_level="AUTOCOMMIT", poolclass=NullPool)
        async with engine.connect() as connection:
            await connection.execute(text(statement))

    # On a thread, so that it does not matter whether this one has an event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run()).result()


@contextmanager
def new_database():
    name = f"turnwright_test_{uuid.uuid4().hex}"
    on_the_server(f"CREATE DATABASE {name}")
    try:
        yield read_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        on_the_server(f"DROP DATABASE {name} WITH (FORCE)")
