"""Every test gets a real, empty database: a SQLite file, or a new database on the server that DATABASE_URL names."""

import asyncio
import shutil
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

import pytest
import simcord
from hypothesis import HealthCheck, settings
from sqlalchemy import Pool, event

from bot.demo.table import LoadedDice, sit_down
from bot.store import migrate
from bot.store.database import read_url
from tests import compiled_once, remembered, strictness
from tests.servers import ON_POSTGRES, new_database

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
compiled_once.install()
# After each of the bot's messages, SimCord may wait this long before it looks again whether the bot is idle.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.01


# The README's command leaves these out, and `pytest -m slow` runs them.
SLOW = ("sweeps/", "process/", "browser/", "store/test_random_")


def pytest_collection_modifyitems(items):
    slow = tuple(Path(__file__).parent.as_posix() + f"/{each}" for each in SLOW)
    for item in items:
        if item.path.as_posix().startswith(slow):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """An empty SQLite database of the current revision, which is quicker to copy than to make again."""
    file = tmp_path_factory.mktemp("template") / "turnwright.db"
    asyncio.run(migrate.upgrade(read_url(f"sqlite:///{file}"), datetime.now(UTC)))
    return file


@pytest.fixture
def database_url(tmp_path):
    if ON_POSTGRES:
        with new_database() as url:
            yield url
    else:
        yield f"sqlite+aiosqlite:///{tmp_path / 'turnwright.db'}"


@pytest.fixture
def unsynced():
    """A play test never loses power, so it does not wait for the disk, which would be a fifth of its time."""

    def stop_syncing(connection, *_):
        if isinstance(connection, sqlite3.Connection):
            connection.execute("PRAGMA synchronous=OFF")

    event.listen(Pool, "checkout", stop_syncing)
    yield
    event.remove(Pool, "checkout", stop_syncing)


@pytest.fixture
async def table(database_url, migrated_file, unsynced, caplog, monkeypatch):
    """A server with the real bot and a GM. An unscripted die, or an error in the log, fails the test."""

    def unscripted(sides):
        raise AssertionError(f"an unscripted d{sides} was thrown")

    if not ON_POSTGRES:
        shutil.copy(migrated_file, read_url(database_url).database)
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
