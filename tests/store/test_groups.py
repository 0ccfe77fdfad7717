"""Guilds share a commit and keep their rows in memory. Neither may ever show."""

import asyncio
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import Engine, event, update
from sqlalchemy.exc import IntegrityError

from bot.store import kept_sessions, migrate
from bot.store.database import FAILURES, Database
from bot.store.models.campaigns import Campaign, Member
from bot.store.models.traits import Trait
from bot.store.sqlite import queue
from rules.errors import Refusal
from tests.play.scenery import from_more, realm


@pytest.fixture
async def database(tmp_path, monkeypatch):
    monkeypatch.setattr(queue, "GROUP_SECONDS", 60)
    database = Database(f"sqlite:///{tmp_path / 'groups.db'}")
    await migrate.upgrade(database.url, datetime.now(UTC), 0)
    for guild in range(1, 6):
        campaign = Campaign(id=guild, guild_id=guild, name="Ours", system="realm")
        await database.write(guild, lambda session, campaign=campaign: session.add(campaign))
    yield database
    await database.close()


@pytest.fixture
def commits():
    seen = []
    event.listen(Engine, "commit", listener := lambda connection: seen.append(connection))
    yield seen
    event.remove(Engine, "commit", listener)


def add(session, guild, row, row_id=1):
    row.campaign_id, row.id = guild, row_id
    session.add(row)
    session.flush()


def joining(guild, then=lambda session: None):
    def work(session):
        add(session, guild, Member(user_id=guild, name="Ann"))
        then(session)
        return guild

    return work


def outside(database, statement):
    with closing(sqlite3.connect(database.url.database)) as other, other:
        return [row[0] for row in other.execute(statement)]


async def together(database, *works):
    writes = (database.write(guild, work) for guild, work in enumerate(works, 1))
    return await asyncio.gather(*writes, return_exceptions=True)


def refuse(session):
    raise Refusal("No.")


def names(guild):
    return lambda session: [each.name for each in session.find(Member, guild, {})]


async def test_a_refusal_or_a_fault_takes_back_only_its_own_part_of_a_commit(database, commits):
    def clash(session):
        add(session, 4, Member(user_id=4, name="Twin"), 2)

    results = await together(database, joining(1), joining(2, refuse), joining(3), joining(4, clash), joining(5))
    assert [each if isinstance(each, int) else type(each) for each in results] == [1, Refusal, 3, IntegrityError, 5]
    assert len(commits) == 1
    assert outside(database, "SELECT campaign_id FROM members") == [1, 3, 5]
    assert await together(database, *map(names, range(1, 6))) == [["Ann"], [], ["Ann"], [], ["Ann"]]


async def test_a_dangling_reference_fails_its_own_guild_and_no_other(database):
    def dangle(session):
        add(session, 2, Trait(character_id=99, name="Nobody's"), 2)

    first, second, third = await together(database, joining(1), joining(2, dangle), joining(3))
    assert (first, type(second), third) == (1, IntegrityError, 3)
    assert outside(database, "SELECT campaign_id FROM members") == [1, 3]


async def test_a_full_disk_fails_only_the_write_that_does_not_fit(database):
    def fill(session):
        session.connection().exec_driver_sql("PRAGMA max_page_count=1")
        session.connection().exec_driver_sql("INSERT INTO facts VALUES ('large', zeroblob(5000000))")

    first, second, third = await together(database, joining(1), joining(2, fill), joining(3))
    assert (first, isinstance(second, FAILURES), third) == (1, True, 3)
    assert outside(database, "SELECT campaign_id FROM members") == [1, 3]


async def test_nobody_is_answered_before_the_commit(database):
    begun, go_on = threading.Event(), threading.Event()

    def wait(session):
        begun.set()
        go_on.wait(30)

    first, second = (
        asyncio.create_task(database.write(guild, work)) for guild, work in ((1, joining(1)), (2, joining(2, wait)))
    )
    await asyncio.to_thread(begun.wait, 30)
    assert await database.read(names(1)) == []
    assert not first.done()
    go_on.set()
    assert (await first, await second) == (1, 2)
    assert await database.read(names(1)) == ["Ann"]


async def test_what_another_process_or_a_bulk_statement_writes_is_seen_at_once(database):
    await database.write(1, joining(1, names(1)))
    outside(database, "UPDATE members SET name = 'Bea'")
    assert await database.write(1, names(1)) == ["Bea"]

    def rename(session):
        session.execute(update(Member.__table__).values(name="Cat"))

    await database.write(1, rename)
    assert await database.write(1, names(1)) == ["Cat"]


async def test_a_refused_change_is_not_remembered(database):
    def rename(session):
        session.find_one(Member, 1, 1).name = "Bea"
        refuse(session)

    await database.write(1, joining(1, names(1)))
    with pytest.raises(Refusal):
        await database.write(1, rename)
    assert await database.write(1, names(1)) == ["Ann"]


async def test_the_guilds_that_wrote_longest_ago_are_forgotten_first(database, monkeypatch):
    monkeypatch.setattr(kept_sessions, "ROWS_KEPT", 6)
    await together(database, *(joining(guild, names(guild)) for guild in range(1, 6)))
    remembered = [await database.write(guild, lambda session: bool(session.held)) for guild in (5, 4, 1)]
    assert remembered == [True, True, False]


async def test_a_default_that_is_changed_by_a_later_action_can_be_undone(table):
    [bob] = await realm(table, "Bob")
    await table.gm("turn open")
    await table.gm("turn open", deadline="in 3 days")
    assert "Orders are due" in await from_more(bob, "Turn")
    await table.gm.press("Confirm", await table.gm("undo"))
    assert "Orders are due" not in await from_more(bob, "Turn")
