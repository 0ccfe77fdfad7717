"""Backups of SQLite: when they are taken, how many stay, and that one can be restored."""

import asyncio
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.store import backups
from bot.store.models.characters import Character
from bot.store.models.journal import Entry
from tests.process import campaigns
from tests.process.conftest import sqlite_only
from tests.process.hosting import next_release
from tests.process.people import until
from tests.process.records import Records

pytestmark = sqlite_only


def kept(folder):
    return sorted((folder / "backups").glob("*.db"))


def opened(path):
    return Records(f"sqlite:///{path}")


def backdate(records, *ages, kind="daily"):
    """Leave only backups of these ages."""
    path = Path(records.url.database)
    shutil.rmtree(path.parent / "backups", ignore_errors=True)
    return [backups.add(path, datetime.now(UTC) - age, kind) for age in ages]


def restore(backup, database):
    """The steps that the operator is told to take once the bot has stopped."""
    for suffix in ("", "-wal", "-shm"):
        Path(database + suffix).unlink()
    shutil.copy(backup, database)


async def test_a_migration_is_backed_up_first_and_a_failed_one_changes_nothing(discord, host, records):
    gm = discord.guild()
    bot = await host.start()
    await campaigns.realm(gm)
    await bot.stop()
    old = backdate(records, *(timedelta(hours=hours) for hours in range(10, 0, -1)), kind="upgrade")
    revision = await records.sql("SELECT * FROM alembic_version")
    adding = "op.execute('ALTER TABLE characters ADD COLUMN motto TEXT')"

    broken = next_release(host.folder / "broken", adding, "op.execute('DELETE FROM members')")
    code, output = await host.turnwright("run", release=broken, BACKUPS_KEPT=2)
    assert code == 1
    assert "nothing was changed" in output
    assert await records.sql("SELECT * FROM alembic_version") == revision
    assert kept(host.folder) == old

    await host.succeeds("campaigns", release=next_release(host.folder / "sound", adding), BACKUPS_KEPT=9)
    *spared, newest = kept(host.folder)
    assert spared == old[2:]
    assert await opened(newest).sql("SELECT * FROM alembic_version") == revision
    assert (await opened(newest).one(Character)).name == "Bob"
    assert await records.sql("SELECT name, motto FROM characters") == [("Bob", None)]


async def test_a_backup_is_taken_when_the_last_is_a_day_old(discord, host, records):
    gm = discord.guild()
    bot = await host.start()
    await campaigns.realm(gm)
    await bot.stop()
    # The last falls due a few seconds after the start, as it may after any restart.
    old = backdate(records, timedelta(days=3), timedelta(days=2), timedelta(days=1, seconds=-6))

    await host.start(BACKUPS_KEPT=3)
    await until(lambda: not old[0].exists())

    *spared, newest = kept(host.folder)
    assert spared == old[1:]
    assert (await opened(newest).one(Character)).name == "Bob"


async def test_backups_go_on_daily_and_seven_are_kept(table, tmp_path):
    await table.gm("campaign create", name="The Marches", system="realm")
    for _ in range(9):
        await table.env.advance_time(timedelta(days=1, seconds=1).total_seconds())

    days = [datetime.fromisoformat(each.stem.rpartition("-")[2]) for each in kept(tmp_path)]
    assert [round((each - days[0]) / timedelta(days=1)) for each in days] == list(range(7))


async def test_manual_backups_leave_the_daily_ones(host, records):
    await (await host.start()).stop()
    daily = backdate(records, timedelta(days=2), timedelta(days=1))
    old = backups.add(Path(records.url.database), datetime.now(UTC) - timedelta(hours=1), "manual")

    await host.succeeds("backup", BACKUPS_KEPT=1)

    *spared, newest = kept(host.folder)
    assert spared == daily
    assert newest != old


async def test_a_backup_made_under_load_restores(discord, host, records):
    gm = discord.guild()
    bot = await host.start()
    ana = await campaigns.demigod(gm)
    points = (await records.one(Character)).points
    first = await gm.does("gm xp", amount=1)

    file = host.folder / "saved.db"
    backing_up = asyncio.create_task(host.succeeds("backup", file))
    for _ in range(500):
        await asyncio.gather(gm.does("gm xp", amount=1), ana.does("roll", what="Might"), asyncio.sleep(0.01))
        if backing_up.done():
            break
    await backing_up
    lost = await gm.does("gm xp", amount=1)
    assert (await host.turnwright("backup", file))[0] == 1

    await bot.kill()
    restore(file, records.url.database)
    await host.start()

    assert await records.sql("PRAGMA integrity_check") == [("ok",)]
    awards = await records.rows(Entry, Entry.member_id == (await records.entries_for(first))[0].member_id)
    assert (await records.one(Character)).points == points + sum(each.number >= first.entry for each in awards)
    assert not await records.entries_for(lost)
    assert (await ana.does("roll", what="Might")).entry == len(await records.rows(Entry))
