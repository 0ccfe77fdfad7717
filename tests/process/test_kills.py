"""SIGKILL at random moments under load. Set KILLS=100 for the long run, and KILLS_SEED to repeat its pauses."""

import asyncio
import os
import random
from collections import Counter, defaultdict

from sqlalchemy import select

from bot.store.database import Database
from bot.store.models.campaigns import Campaign
from bot.store.models.characters import Character
from bot.store.models.domains import LedgerLine
from bot.store.models.journal import Entry, EventRow
from bot.store.models.outbox import Notice
from bot.store.models.rolls import Roll
from bot.store.models.turns import Report, Turn
from tests.process import campaigns
from tests.process.people import PATIENCE, until

KILLS = int(os.environ.get("KILLS", "3"))
# More than a bot can answer between two kills, and few enough that nobody meets the limit for a minute.
MOST_PER_LIFE = 250


class Load:
    """Actions that each write several rows which must agree, and a note of which was which."""

    def __init__(self, gm, lord, bob):
        self.gm, self.lord, self.bob = gm, lord, bob
        self.sent = defaultdict(list)

    async def _note(self, kind, sending):
        self.sent[kind].append(await sending)
        await self.sent[kind][-1].answer()

    async def award(self):
        await self._note("award", self.gm.send("gm xp", amount=1))

    async def roll_in_secret(self):
        await self._note("roll", self.bob.send("roll", what="Agility", secret=True, note="hush"))

    async def close_turn(self):
        confirm = await self.lord.button("Confirm", await self.lord("turn close"))
        await self._note("close", self.lord.tap(confirm))

    def start(self):
        async def repeat(action):
            for _ in range(MOST_PER_LIFE):
                await action()

        return [asyncio.create_task(repeat(each)) for each in (self.award, self.roll_in_secret, self.close_turn)]

    def answered(self):
        return sum(each.answered.is_set() for exchanges in self.sent.values() for each in exchanges)


def check(session, load, starting_points):
    def column(wanted, *tests):
        return session.scalars(select(wanted).where(*tests)).all()

    journal = dict(session.execute(select(Entry.interaction_id, Entry.number)).all())
    done = {}
    for kind, exchanges in load.sent.items():
        for each in exchanges:
            if each.answered.is_set():
                assert each.entry, each
                assert journal.get(each.id) == each.entry, f"{each} was answered, and then lost"
        done[kind] = sorted(journal[each.id] for each in exchanges if each.id in journal)

    for campaign in column(Campaign):
        numbers = set(range(1, campaign.last_entry + 1))
        assert set(column(Entry.number, Entry.campaign_id == campaign.id)) == numbers
        assert set(column(EventRow.entry, EventRow.campaign_id == campaign.id)) == numbers

    assert column(Character.points, Character.name == "Kara") == [starting_points + len(done["award"])]
    assert sorted(column(Roll.entry)) == done["roll"]
    assert sorted(column(Notice.entry, Notice.unread.startswith("A secret roll"))) == done["roll"]
    closed = range(1, len(done["close"]) + 1)
    assert sorted(column(Turn.number, Turn.state == "closed")) == list(closed)
    assert column(Turn.number, Turn.state == "open") == [len(closed) + 1]
    assert len(column(Report.id)) == len(closed)
    assert Counter(column(LedgerLine.turn, LedgerLine.kind == "cost")) == Counter(closed)


async def test_a_killed_bot_loses_and_doubles_nothing(discord, host, records, database_url):
    seed = os.environ.get("KILLS_SEED") or str(random.randrange(10**6))
    print(f"KILLS_SEED={seed}")
    chance = random.Random(seed)
    gm, lord, keeper = discord.guild(), discord.guild(), discord.guild()
    bot = await host.start()
    await campaigns.demigod(gm)
    await campaigns.realm(lord)
    await campaigns.give_domain(lord, "Bob")
    await lord.does("turn open")
    load = Load(gm, lord, await campaigns.realm(keeper))
    await asyncio.gather(load.award(), load.roll_in_secret(), load.close_turn())
    starting_points = (await records.one(Character, Character.name == "Kara")).points - 1

    for _ in range(KILLS):
        # Counting answers rather than seconds gives a slow machine as much load as a quick one.
        enough, players = load.answered() + chance.randint(1, 50), load.start()
        await until(lambda enough=enough: load.answered() >= enough)
        await asyncio.sleep(chance.uniform(0, 0.05))
        await bot.kill()
        for each in players:
            assert each.cancel() or each.result() is None
        database = Database(database_url)
        await database.read(lambda session: check(session, load, starting_points))
        await database.close()
        bot = await host.start()

    await records.drained(patience=PATIENCE + KILLS)
    notices = await records.rows(Notice)
    assert not [each.failure for each in notices if each.failure]
    assert all(each.message_ids or (each.sealed and each.sent_to) for each in notices)
    recorded = [message for each in notices for message in each.message_ids]
    assert not Counter(recorded) - Counter(discord.posted.keys())
    # A board that was posted but not yet recorded, and that then changed, is a new post and so has a new nonce.
    strays = [discord.posted[each].text for each in discord.posted.keys() - recorded]
    assert all(each.startswith("Orders for turn") for each in strays), strays
    assert len(strays) <= KILLS
    assert not any("ERROR" in each.output for each in host.processes)
    if records.is_sqlite:
        assert await records.sql("PRAGMA integrity_check") == [("ok",)]
    print(f"{KILLS} kills, {load.answered()} answers, {len(notices)} notices")
    print(f"{discord.repeats_dropped} repeats dropped by their nonce, {len(strays)} outdated boards left behind")
