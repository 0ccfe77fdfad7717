"""The database is locked, full or restarted: people are told so in private, and the bot carries on."""

import resource
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest

from bot.store.models.campaigns import Campaign
from bot.store.models.outbox import Notice
from tests.process import campaigns
from tests.process.conftest import postgres_only
from tests.process.people import until
from tests.process.relay import Relay


async def assert_turned_away(records, *exchanges):
    for each in exchanges:
        assert "I could not reach my records" in each
        assert each.private
    assert not await records.entries_for(*exchanges)


@asynccontextmanager
async def full(records, bot):
    """SQLite's process may not write to files. PostgreSQL is made to raise its own error for a full disk."""
    if records.is_sqlite:
        if not hasattr(resource, "prlimit"):
            pytest.skip("only Linux can limit a running process")
        before = resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, (0, before[1]))
        yield
        resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, before)
        return
    await records.sql(
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE disk_full USING MESSAGE = 'no room for ' || NEW::text; END $$",
        "CREATE TRIGGER no_room BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION no_room()",
        "CREATE TRIGGER no_room BEFORE UPDATE ON notices FOR EACH ROW EXECUTE FUNCTION no_room()",
    )
    yield
    await records.sql("DROP FUNCTION no_room CASCADE")


async def test_locked(discord, host, records):
    gm = discord.guild()
    await host.start()
    bob = await campaigns.realm(gm)

    async with records.locked(gm.place.guild_id):
        roll = await bob("roll", what="Agility", note="hush")

    assert roll.deferred
    await assert_turned_away(records, roll)
    await bob.does("roll", what="Agility")


async def test_full_and_a_post_that_cannot_be_recorded_is_not_repeated(discord, host, records):
    gm = discord.guild()
    bot = await host.start()
    bob = await campaigns.realm(gm)
    on_its_way = discord.fail(f"POST /webhooks/{gm.place.id}/")
    await bob("say", text="Once is enough.")
    await until(lambda: on_its_way.hits)

    async with full(records, bot):
        on_its_way.lifted.set()
        await bot.logs("A delivery could not be recorded")
        await assert_turned_away(records, await bob("roll", what="Agility", note="hush", secret=True))
        assert "Bob" in await bob("sheet")

    await bob.does("roll", what="Agility")
    await records.drained()
    assert [each.text for each in discord.posted.values()] == ["Once is enough."]


@postgres_only
async def test_restarted(discord, host, records):
    gm, relay = discord.guild(), Relay(records.url)
    await relay.open()
    await host.start(DATABASE_URL=relay.url)
    bob = await campaigns.realm(gm)

    async with records.locked(gm.place.guild_id):
        midway = await bob.send("roll", what="Agility", note="hush")
        await until(lambda: midway.deferred)
        relay.cut()
    await assert_turned_away(records, await midway.answer(), await bob("roll", what="Agility"), await bob("sheet"))

    await relay.open()
    await bob.does("roll", what="Agility")
    # A restart between two commands leaves dead connections in the pool, and nobody should notice.
    relay.cut()
    await relay.open()
    await bob.does("roll", what="Agility", secret=True)
    await records.drained()
    assert len(discord.posted) == 1
    relay.cut()


async def test_the_first_sweep_and_the_first_look_at_the_outbox_are_tried_again(discord, host, records):
    gm, gone = discord.guild(), discord.guild()
    bot = await host.start()
    bob = await campaigns.realm(gm)
    await campaigns.realm(gone)
    unsent = discord.fail("POST /channels", 403)
    await bob.does("roll", what="Agility", secret=True)
    await until(lambda: unsent.hits)
    await bot.stop()
    unsent.lifted.set()
    del discord.places[gone.place.id]
    await records.change(Notice, due=datetime.now(UTC) - timedelta(minutes=1))

    # The bot cannot start without this table, so it goes once the start has got as far as the commands.
    starting = discord.fail("GET /applications")
    bot = await host.spawn("run")
    await until(lambda: starting.hits)
    await records.sql("ALTER TABLE campaigns RENAME TO mislaid")
    starting.lifted.set()
    await bot.logs("A daily chore failed")
    await bot.logs("The outbox could not be read")
    await records.sql("ALTER TABLE mislaid RENAME TO campaigns")

    await until(lambda: discord.posted)
    [removed] = await until(lambda: records.rows(Campaign, Campaign.removed_at.is_not(None)))
    assert removed.guild_id == gone.place.guild_id


async def test_a_notice_that_cannot_be_drawn_does_not_block_its_channel(discord, host, records):
    gm = discord.guild()
    bot = await host.start()
    bob = await campaigns.realm(gm)
    await bob("say", text="First.")
    await records.drained()
    # With no topic it is drawn from `shown`, and with no messages it is ahead of the next post in the same queue.
    unreadable = '[{"kind": "hush", "version": 1, "data": {}}]'
    await records.sql(f"UPDATE notices SET topic = '', shown = '{unreadable}', message_ids = '[]', due = created")

    await bob("say", text="Second.")

    await until(lambda: [each.text for each in discord.posted.values()] == ["First.", "Second."])
    await bot.logs("could not be drawn")
