import pytest

from tests.process.hosting import Host
from tests.process.records import Records
from tests.process.standin import TOKEN, StandIn
from tests.servers import ON_POSTGRES

sqlite_only = pytest.mark.skipif(ON_POSTGRES, reason="only SQLite is a file")
postgres_only = pytest.mark.skipif(not ON_POSTGRES, reason="needs DATABASE_URL to name a PostgreSQL server")


@pytest.fixture
async def discord():
    async with StandIn().serving() as standin:
        yield standin


@pytest.fixture
async def host(discord, tmp_path, database_url):
    """Whatever a test puts the bot through, its log may hold no token, and nothing marked `hush`."""
    machine = Host(discord, tmp_path, database_url)
    yield machine
    await machine.close()
    output = "\n".join(process.output for process in machine.processes)
    print(output)
    for secret in (TOKEN, "interaction-token", "webhook-token", "hush"):
        assert secret not in output


@pytest.fixture
def records(database_url):
    return Records(database_url)
