"""Two processes, each with a shard of its own, on one database."""

import asyncio
from datetime import UTC, datetime

from bot.store.models.campaigns import Campaign
from bot.store.models.outbox import Notice
from tests.process import campaigns
from tests.process.hosting import next_release
from tests.process.people import until


async def start_both(discord, host, **settings):
    await until(lambda: not discord.gateway.sockets)
    bots = [await host.spawn("run", SHARD_COUNT=2, SHARD_IDS=shard, **settings) for shard in (0, 1)]
    await until(lambda: len(discord.gateway.sockets) == 2 or any(each.child.returncode for each in bots))
    assert len(discord.gateway.sockets) == 2
    return bots


async def test_migrations_run_once(discord, host, records):
    # Slow enough that the second process arrives while the first is in the middle of it.
    release = next_release(host.folder / "release", "op.execute('CREATE TABLE once (n INTEGER)')", "time.sleep(1)")
    for settings in ({}, {"release": release}):
        bots = await start_both(discord, host, **settings)
        assert await asyncio.gather(*(each.stop() for each in bots)) == [0, 0]
        assert sum(each.output.count("Upgrading the database") for each in bots) == 1

    assert await records.sql("SELECT * FROM once") == []
    assert discord.syncs == 1


async def test_each_notice_and_reminder_is_sent_by_one_process(discord, host, records):
    gms = [discord.guild(shard, shards=2) for shard in (0, 1, 0, 1)]
    bots = await start_both(discord, host)

    async def play(gm):
        bob = await campaigns.realm(gm)
        await gm.does("turn open", deadline="3d")
        for _ in range(10):
            await bob.does("roll", what="Agility", secret=True)

    def reminded():
        return [sum(each.id not in earlier for each in discord.posted_in(gm.place)) for gm in gms]

    async def all_sent():
        return len(await records.rows(Notice, Notice.sent_to.is_not(None))) == 11 * len(gms)

    await asyncio.gather(*map(play, gms), *(each.logs("Ready in 2 servers") for each in bots))
    await until(all_sent)
    earlier = set(discord.posted)

    await bots[1].stop()
    await records.change(Notice, Notice.topic == "reminder", due=datetime.now(UTC))
    await until(lambda: reminded()[0] and reminded()[2])
    assert reminded() == [1, 0, 1, 0]
    await host.start(SHARD_COUNT=2, SHARD_IDS=1)
    await until(lambda: all(reminded()))

    assert reminded() == [1, 1, 1, 1]
    # The board, the reminder, and the one card that stands in for the ten secret rolls.
    assert len(discord.posted) == 3 * len(gms)
    # The nonce would hide a second sender, so repeats are counted too.
    assert discord.repeats_dropped == 0
    assert not await records.rows(Campaign, Campaign.removed_at.is_not(None))
