"""Every test gets a real, empty database: a SQLite file, or a new database on the server that DATABASE_URL names."""

import asyncio
import os
import uuid

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import NullPool, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.demo.table import LoadedDice, sit_down
from bot.store.database import read_url
from tests import remembered, strictness

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SERVER = os.environ.get("DATABASE_URL", "")
ON_POSTGRES = SERVER.startswith("postgres")


def on_the_server(statement):
    async def run():
        engine = create_async_engine(read_url(SERVER), isolation_level="AUTOCOMMIT", poolclass=NullPool)
        async with engine.connect() as connection:
            await connection.execute(text(statement))

    loop = asyncio.new_event_loop()
    try:
        loop.run_until_complete(run())
    finally:
        loop.close()


@pytest.fixture
def database_url(tmp_path):
    if not ON_POSTGRES:
        yield f"sqlite+aiosqlite:///{tmp_path / 'turnwright.db'}"
        return
    name = f"turnwright_test_{uuid.uuid4().hex}"
    on_the_server(f"CREATE DATABASE {name}")
    yield read_url(SERVER).set(database=name).render_as_string(hide_password=False)
    on_the_server(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
async def table(database_url, caplog, monkeypatch):
    """A server with the real bot and a GM. An unscripted die, or an error in the log, fails the test."""

    def unscripted(sides):
        raise AssertionError(f"an unscripted d{sides} was thrown")

    strictness.install(monkeypatch)
    # SimCord must be entered and left in one task, and a fixture's set-up and teardown are two.
    ready, finished = asyncio.get_running_loop().create_future(), asyncio.Event()

    async def hold():
        async with sit_down(database_url, LoadedDice(unscripted)) as seated:
            ready.set_result(seated)
            await finished.wait()
            assert not await remembered.check(seated)

    holding = asyncio.create_task(hold())
    await asyncio.wait([ready, holding], return_when=asyncio.FIRST_COMPLETED)
    seated = ready.result() if ready.done() else holding.result()
    yield seated
    finished.set()
    await holding
    assert not seated.dice.faces, "scripted dice were left over"
    errors = [each for each in caplog.get_records("call") if each.levelname == "ERROR"]
    assert not errors, errors[0].exc_text or errors[0].getMessage()
