"""A guild's rows stay in memory between its writes to PostgreSQL, and that must never show."""

import asyncio
from datetime import UTC, datetime

import pytest
from sqlalchemy import NullPool, text
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store import migrate
from bot.store.database import Database
from bot.store.models.campaigns import Campaign, Member
from bot.store.models.traits import Trait
from bot.store.postgres_lock import GuildLocks, Hold
from rules.errors import Refusal
from tests.process.conftest import postgres_only
from tests.process.people import until
from tests.store.test_groups import add, joining, names, refuse

MONDAY, TUESDAY = datetime(2025, 1, 6, tzinfo=UTC), datetime(2025, 1, 7, tzinfo=UTC)


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    await migrate.upgrade(database.url, datetime.now(UTC), 0)
    await database.write(1, lambda session: session.add(Campaign(id=1, guild_id=1, name="Ours", system="realm")))
    await database.write(1, joining(1, names(1)))
    yield database
    await database.close()


@pytest.fixture
async def outsider(database):
    async with create_async_engine(database.url, poolclass=NullPool).connect() as connection:
        yield connection


async def remembers(database):
    """Whether a write finds the rows of the one before. Other tests write to this server too, so it may take tries."""
    for _ in range(500):
        await database.write(1, names(1))
        await database.write(2, lambda session: None)
        if await database.write(1, lambda session: bool(session.held)):
            return True
    return False


@postgres_only
async def test_rows_are_kept_through_the_writes_of_other_guilds(database):
    assert await remembers(database)


@postgres_only
async def test_what_anyone_else_commits_is_seen_at_once(database, outsider):
    assert await remembers(database)
    await outsider.execute(text("UPDATE members SET name = 'Bea'"))
    await outsider.commit()
    assert await database.write(1, names(1)) == ["Bea"]


@postgres_only
async def test_a_transaction_that_was_open_through_several_writes_is_seen_once_it_commits(database, outsider):
    await outsider.execute(text("UPDATE members SET name = 'Bea'"))
    for _ in range(3):
        assert await database.write(1, names(1)) == ["Ann"]
    await outsider.commit()
    assert await database.write(1, names(1)) == ["Bea"]


@postgres_only
async def test_what_is_written_while_a_write_waits_for_the_lock_is_seen(database, outsider):
    assert await remembers(database)
    await outsider.execute(text("SELECT pg_advisory_xact_lock(1)"))
    waiting = asyncio.create_task(database.write(1, names(1)))

    async def is_waiting():
        blocked = "SELECT count(*) FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        return await outsider.scalar(text(blocked))

    await until(is_waiting)
    await outsider.execute(text("UPDATE members SET name = 'Bea'"))
    await outsider.commit()
    assert await waiting == ["Bea"]


def dangle(session):
    add(session, 1, Trait(character_id=99, name="Nobody's"), 2)


@postgres_only
@pytest.mark.parametrize(("ending", "error"), [(refuse, Refusal), (dangle, IntegrityError)])
async def test_a_change_that_is_refused_or_cannot_commit_is_not_remembered(database, ending, error):
    def rename(session):
        [member] = session.find(Member, 1, {})
        member.name = "Bea"
        ending(session)

    assert await remembers(database)
    with pytest.raises(error):
        await database.write(1, rename)
    assert await database.write(1, names(1)) == ["Ann"]


def test_any_transaction_that_was_running_or_has_begun_since_may_have_written():
    earlier, later = Hold(11, 10, (3, 7), MONDAY), Hold(13, 12, (), MONDAY)
    assert list(later.writers_since(earlier)) == [3, 7, 10, 11, 12]


def test_a_server_that_has_started_again_is_not_trusted():
    earlier = Hold(10, 10, (), MONDAY)
    assert not GuildLocks().were_alone(earlier, Hold(10, 10, (), TUESDAY))
