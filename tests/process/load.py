"""Seven guilds at play, for the bot to be killed under, and what must be true of their records afterwards."""

import asyncio
import re
from collections import Counter, defaultdict

from sqlalchemy import func, select

from bot.store.models.battles import Battle, Death, FoughtRound
from bot.store.models.campaigns import Campaign
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, LedgerLine
from bot.store.models.effects import ScheduledEvent
from bot.store.models.journal import Entry, EventRow
from bot.store.models.orders import Order
from bot.store.models.outbox import Notice
from bot.store.models.questions import Question
from bot.store.models.reports import Report
from bot.store.models.rolls import Roll
from bot.store.models.turns import Turn
from tests.process import campaigns
from tests.process.story import Story

# More than a bot can answer between two kills, and few enough that nobody meets the limit for a minute.
MOST_PER_LIFE = 150
# With no limit the bot falls ever further behind, and reads most of the story after the last kill.
POSTS_AHEAD = 6
PEOPLE, LEVY = 5_000_000, 1_000_000
CHOICES = "Let them in: treasury +11 for Gate | Turn them away (default): prosperity -1"


class Load:
    """Actions that each write several rows which must agree, and a note of which was which."""

    def __init__(self, discord, records):
        self.gm, self.lord, self.keeper, self.steward, self.general = (discord.guild() for _ in range(5))
        self.herald = discord.guild()
        self.records, self.sent = records, defaultdict(list)
        self.actions = (self.award, self.roll_in_secret, self.close_turn, self.apply_effects, self.wage_war, self.ask)
        self.story = Story(discord.guild(), records)

    async def set_up(self):
        await campaigns.demigod(self.gm)
        self.points = (await self.records.one(Character, Character.name == "Kara")).points
        self.bob = await campaigns.realm(self.keeper)
        for gm in (self.lord, self.steward, self.general):
            await campaigns.realm(gm)
            await gm.does("gm apply", effects=f"population {PEOPLE}; levy {LEVY}", character="Bob")
        await self.lord.does("turn open")
        self.gatekeeper = await campaigns.realm(self.herald)
        await self.herald.does("gm apply", effects=f"population {PEOPLE}", character="Bob")
        await self.herald.does("turn open")
        await self.story.begin()
        self.ids = {each.guild_id: each.id for each in await self.records.rows(Campaign)}
        await asyncio.gather(*(action() for action in self.actions))

    async def _note(self, kind, sending):
        self.sent[kind].append(exchange := await sending)
        await exchange.answer()

    async def award(self):
        await self._note("award", self.gm.send("gm xp", amount=1))

    async def roll_in_secret(self):
        await self._note("roll", self.bob.send("roll", what="Agility", secret=True, note="hush"))

    async def close_turn(self):
        turn = int(re.search(r"Close turn (\d+)", (await self.lord("turn close")).text)[1])
        tithe = self.lord.send("gm apply", effects="treasury +7 for Tithe; population +1", character="Bob", turn=turn)
        await self._note("schedule", tithe)
        confirm = await self.lord.button("Confirm", await self.lord("turn close"))
        await self._note("close", self.lord.tap(confirm))

    async def apply_effects(self):
        effects = "treasury +3 for Toll; levy +2; population +5"
        await self._note("effects", self.steward.send("gm apply", effects=effects, character="Bob"))

    async def wage_war(self):
        """One step on from wherever the last life left the war."""
        going, gm = await self.records.rows(Battle, Battle.open), self.general
        if not going:
            sides = {"attackers": "Bob: 30 levy", "defenders": "Bandits: 25 levy"}
            await self._note("muster", gm.send("battle start", name=f"Raid {len(self.sent['muster'])}", **sides))
        elif not going[0].victor:
            await self._note("round", gm.send("battle next"))
        else:
            await self._note("peace", gm.tap(await gm.button("Confirm", await gm("battle end"))))

    async def ask(self):
        """One step on from wherever the last life left the turn's event: put it, answer it, or close the turn."""
        gm, bob, campaign_id = self.herald, self.gatekeeper, self.ids[self.herald.place.guild_id]
        turn = await self.records.one(Turn, Turn.campaign_id == campaign_id, Turn.state == "open")
        if not await self.records.rows(Question, Question.campaign_id == campaign_id, Question.turn == turn.number):
            await self._note("event", gm.send("gm event", text="Pilgrims knock.", choices=CHOICES, character="Bob"))
        elif await self.records.rows(Order, Order.campaign_id == campaign_id, Order.turn_id == turn.id, Order.standing):
            await self._note("choice", bob.tap(await bob.button("Let them in", await bob("play"))))
        else:
            await self._note("outcome", gm.tap(await gm.button("Confirm", await gm("turn close"))))

    async def write(self):
        """Nothing answers a plain post, so these stay a little ahead of what the bot has kept."""
        if len(self.story.written) - await self.story.count() < POSTS_AHEAD:
            await self.story.write(1)
        await asyncio.sleep(0.01)

    def start(self):
        async def repeat(action):
            for _ in range(MOST_PER_LIFE):
                await action()

        return [asyncio.create_task(repeat(each)) for each in (*self.actions, self.write)]

    def answered(self):
        return sum(each.answered.is_set() for exchanges in self.sent.values() for each in exchanges)

    def _done(self, session):
        """By kind, the entries that were made, whether or not their answers got out."""
        journal = dict(session.execute(select(Entry.interaction_id, Entry.number)).all())
        done = defaultdict(list)
        for kind, exchanges in self.sent.items():
            for each in exchanges:
                assert not each.answered.is_set() or _is_recorded(each, journal), f"{each} was answered, and then lost"
            done[kind] = sorted(journal[each.id] for each in exchanges if each.id in journal)
        return done

    def check(self, session):
        def column(gm, wanted, *tests):
            ours = wanted.class_.campaign_id == self.ids[gm.place.guild_id]
            return session.scalars(select(wanted).where(ours, *tests)).all()

        done = self._done(session)
        for campaign in session.scalars(select(Campaign)):
            for model, number in ((Entry, Entry.number), (EventRow, EventRow.entry)):
                span = select(func.count(number.distinct()), func.max(number)).where(model.campaign_id == campaign.id)
                assert session.execute(span).one() == (campaign.last_entry, campaign.last_entry)

        self.story.check_so_far(session)

        assert column(self.gm, Character.points) == [self.points + len(done["award"])]

        assert sorted(column(self.keeper, Roll.entry)) == done["roll"]
        assert sorted(column(self.keeper, Notice.entry, Notice.unread.startswith("A secret roll"))) == done["roll"]

        lord, closed = self.lord, range(1, len(done["close"]) + 1)
        assert sorted(column(lord, Turn.number, Turn.state == "closed")) == list(closed)
        assert column(lord, Turn.number, Turn.state == "open") == [len(closed) + 1]
        assert len(column(lord, Report.id)) == len(closed)
        assert Counter(column(lord, LedgerLine.turn, LedgerLine.kind == "cost")) == Counter(closed)
        scheduled = column(lord, ScheduledEvent.first_turn)
        assert len(scheduled) == len(done["schedule"])
        tithes = Counter(turn for turn in scheduled if turn in closed)
        assert Counter(column(lord, LedgerLine.turn, LedgerLine.label == "Tithe")) == tithes
        assert column(lord, Domain.population) == [PEOPLE + tithes.total()]

        times = len(done["effects"])
        assert column(self.steward, LedgerLine.amount) == [3] * times
        assert column(self.steward, Domain.staff) == [{"levy": LEVY + 2 * times}]
        assert column(self.steward, Domain.population) == [PEOPLE + 5 * times]

        herald = self.herald
        assert sorted(column(herald, Question.turn)) == list(range(1, len(done["event"]) + 1))
        assert len(column(herald, Order.id, ~Order.standing)) == len(done["choice"])
        paid = column(herald, LedgerLine.turn, LedgerLine.label == "Gate")
        assert sorted(paid) == list(range(1, len(done["outcome"]) + 1))

        general = self.general
        rounds, dead = column(general, Battle.round), sum(column(general, Death.count))
        assert len(rounds) == len(done["muster"])
        assert sum(rounds) - len(rounds) == len(column(general, FoughtRound.id)) == len(done["round"])
        assert len(column(general, Battle.id, ~Battle.open)) == len(done["peace"])
        assert column(general, Domain.staff) == [{"levy": LEVY - dead}]
        assert column(general, Domain.population) == [PEOPLE - dead]


def _is_recorded(exchange, journal):
    return exchange.id in journal and journal[exchange.id] == exchange.entry
