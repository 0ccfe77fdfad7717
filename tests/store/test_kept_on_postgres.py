"""A guild's rows stay in memory between its writes to PostgreSQL, and that must never show."""

from datetime import UTC, datetime

import pytest
from sqlalchemy import NullPool, text
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import create_async_engine

from bot.store import migrate
from bot.store.database import Database
from bot.store.models.campaigns import Campaign, Member
from bot.store.models.traits import Trait
from bot.store.snapshots import OwnTransactions, Snapshot
from rules.errors import Refusal
from tests.process.conftest import postgres_only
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
    assert await remembers(database)
    assert await database.write(1, names(1)) == ["Ann"]
    await outsider.commit()
    assert await database.write(1, names(1)) == ["Bea"]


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


def test_a_transaction_has_ended_if_it_was_running_or_unborn_and_is_now_neither():
    earlier, later = Snapshot(10, frozenset({3, 7}), MONDAY), Snapshot(13, frozenset({7, 11}), MONDAY)
    assert sorted(later.ended_since(earlier)) == [3, 10, 12]


def test_a_server_that_has_started_again_is_not_trusted():
    earlier = Snapshot(10, frozenset(), MONDAY)
    assert OwnTransactions().were_alone(earlier, Snapshot(10, frozenset(), MONDAY))
    assert not OwnTransactions().were_alone(earlier, Snapshot(10, frozenset(), TUESDAY))
