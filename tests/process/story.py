"""A table that writes its story in a channel and a thread, and what must be true of the posts that are kept."""

from sqlalchemy import select

from bot.store.database import Database
from bot.store.models.campaigns import Campaign
from bot.store.models.journal import Entry
from bot.store.models.posts import Post
from tests.process import campaigns
from tests.process.people import PATIENCE, until

ROLL = "[[2d6]]"


class Story:
    """Make it before the bot starts, so that the bot knows of its thread."""

    def __init__(self, gm, records, rolls_every=4):
        self.gm, self.discord, self.records, self.rolls_every = gm, gm.discord, records, rolls_every
        self.thread = self.discord.channel(gm.place.guild_id, gm.place.id)
        self.written = []

    async def begin(self):
        self.bob = await campaigns.realm(self.gm)
        self.mira = await campaigns.join_realm(self.gm, "Mira")
        await self.gm.does("story")
        self.id = (await self.records.one(Campaign, Campaign.guild_id == self.gm.place.guild_id)).id

    async def write(self, posts, by=None, words=lambda: "The road goes on, hush."):
        """A third of them are in the thread."""
        for _ in range(posts):
            number = len(self.written) + 1
            writer = by or (self.bob, self.mira)[number % 2]
            writer = writer if number % 3 else writer.at(self.thread)
            text = f"{words()} Mile {number}." + ("" if number % self.rolls_every else f" {ROLL}")
            self.written.append(await writer.write(text))

    async def count(self):
        [(posts,)] = await self.records.sql(f"SELECT count(*) FROM posts WHERE campaign_id = {self.id}")
        return posts

    async def kept(self, posts=None, patience=PATIENCE):
        """Wait until that many are kept, or else all."""

        async def are_kept():
            return await self.count() >= (posts or len(self.written))

        await until(are_kept, patience)

    def check_so_far(self, session):
        """The posts are the first messages, once each and in order, and the dice of each fell once, right after it."""
        posts = session.scalars(select(Post).where(Post.campaign_id == self.id).order_by(Post.entry)).all()
        written = [(each.id, each.channel_id, each.body["content"]) for each in self.written[: len(posts)]]
        assert [(each.message_id, each.channel_id, each.text) for each in posts] == written
        entries = select(Entry.number, Entry.faces).where(Entry.campaign_id == self.id).order_by(Entry.number)
        thrown = [(number, len(faces)) for number, faces in session.execute(entries) if faces]
        assert thrown == [(each.entry + 1, 2) for each in posts if ROLL in each.text]

    async def check(self):
        """Once the outbox has drained: every message is kept, and each roll has one reply, in its order and place."""
        assert await self.count() == len(self.written)
        database = Database(self.records.url.render_as_string(hide_password=False))
        try:
            await database.read(self.check_so_far)
        finally:
            await database.close()
        for place in (self.gm.place, self.thread):
            rolls = [each.id for each in self.written if each.channel_id == place.id and ROLL in each.text]
            assert [each.replies_to for each in self.discord.posted_in(place) if each.replies_to] == rolls
