"""What becomes of the connections that write to PostgreSQL."""

import asyncio

import pytest
from sqlalchemy import text

from bot.store.database import FAILURES, Database, read_url
from tests.process.relay import Relay
from tests.servers import ON_POSTGRES

pytestmark = pytest.mark.skipif(not ON_POSTGRES, reason="needs PostgreSQL")


@pytest.fixture
async def relay(database_url):
    relay = Relay(read_url(database_url))
    await relay.open()
    yield relay
    relay.cut()


@pytest.fixture
async def database(relay):
    database = Database(relay.url)
    yield database
    await database.close()


async def test_dead_connections_are_replaced_before_the_work_begins(relay, database):
    await asyncio.gather(*(database.write(guild, lambda session: None) for guild in range(4)))
    relay.cut()
    await relay.open()
    ran = []
    for guild in range(4):
        await database.write(guild, ran.append)
    assert len(ran) == 4


async def test_work_that_loses_its_connection_is_not_run_again(database):
    ran = []

    def work(session):
        ran.append(session)
        session.execute(text("SELECT pg_terminate_backend(pg_backend_pid())"))

    with pytest.raises(FAILURES):
        await database.write(7, work)
    assert len(ran) == 1
