"""SIGKILL at random moments under load.

Set KILLS=1000 for the long run, and KILLS_SEED to repeat its pauses. KILLS_MINUTES ends the killing early, and still
checks the result.
"""

import asyncio
import os
import random
import time
from collections import Counter

from bot.store.database import Database
from bot.store.models.outbox import Notice
from tests.process.load import Load
from tests.process.people import PATIENCE, until

KILLS = int(os.environ.get("KILLS", "3"))
MINUTES = float(os.environ.get("KILLS_MINUTES", "inf"))


async def test_a_killed_bot_loses_and_doubles_nothing(discord, host, records, database_url):
    seed = os.environ.get("KILLS_SEED") or str(random.randrange(10**6))
    print(f"KILLS_SEED={seed}")
    chance = random.Random(seed)
    load = Load(discord, records)
    async with host.respawning() as bot:
        await bot.start()
        await load.set_up()
        began = time.monotonic()
        for kills in range(1, KILLS + 1):
            # Some lives hear posts as they are written, and the rest are busy while they catch up on the history.
            if chance.random() < 0.25:
                await load.story.kept()
            # Counting answers rather than seconds gives a slow machine as much load as a quick one.
            enough, players = load.answered() + chance.randint(1, 25), load.start()
            await until(lambda enough=enough: load.answered() >= enough)
            await asyncio.sleep(chance.uniform(0, 0.05))
            await bot.kill()
            for each in players:
                assert each.cancel() or each.result() is None
            database = Database(database_url)
            await database.read(load.check)
            await database.close()
            await load.story.write(chance.randint(0, 3))
            await bot.start()
            minutes = (time.monotonic() - began) / 60
            if kills % 25 == 0:
                so_far = f"{load.answered()} answers, {len(load.story.written)} posts"
                print(f"{kills} kills in {minutes:.1f} minutes, {so_far}", flush=True)
            if minutes > MINUTES:
                break
        await load.story.kept(patience=PATIENCE + KILLS)
        await records.drained(patience=PATIENCE + KILLS)

    await load.story.check()

    notices = await records.rows(Notice)
    assert not [each.failure for each in notices if each.failure]
    assert all(each.message_ids or (each.sealed and each.sent_to) for each in notices)
    recorded = [message for each in notices for message in each.message_ids]
    assert not Counter(recorded) - Counter(discord.posted.keys())
    left_behind = [discord.posted[each].text for each in discord.posted.keys() - recorded]
    assert not left_behind
    assert not any("ERROR" in each.output for each in host.processes)
    if records.is_sqlite:
        assert await records.sql("PRAGMA integrity_check") == [("ok",)]
    print(f"{kills} kills, {load.answered()} answers, {len(load.story.written)} posts, {len(notices)} notices")
    print(", ".join(f"{len(sent)} {kind}" for kind, sent in load.sent.items()))
    print(f"{discord.repeats_dropped} repeats dropped by their nonce, {len(left_behind)} outdated boards left behind")
