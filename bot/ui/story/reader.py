"""Hands Discord's message events to each guild's reader. One outside the story's channels is dropped unread."""

import asyncio
import logging
from collections.abc import Callable, Collection
from functools import partial

import discord
from sqlalchemy import ColumnElement

from bot.services.notices.outbox import Shards
from bot.services.story import channels, edits
from bot.services.story.channels import StoryChannels
from bot.store.models.campaigns import Campaign
from bot.ui.spine.interactions import Interaction, Runtime
from bot.ui.story import history, messages
from bot.ui.story.guild_reader import GuildReader

log = logging.getLogger(__name__)

# How many kept posts are compared with Discord's history at a time.
_RECHECKED_AT_ONCE = 1000


class Reader:
    """Knows, from memory alone, which channels have a story, and has a `GuildReader` for each guild with any."""

    def __init__(self, client: discord.Client, runtime: Runtime, is_our_webhook: Callable[[int], bool]) -> None:
        self._client, self._runtime = client, runtime
        self._is_our_webhook = is_our_webhook
        self._guilds: dict[int, GuildReader] = {}
        # The guilds whose kept posts are to be compared with Discord's, in order, and the task that does so.
        self._to_recheck: dict[int, None] = {}
        self._rechecking: asyncio.Task[None] | None = None

    async def load(self, shards: Shards) -> None:
        """Learns every guild's channels, as the bot starts."""
        for guild_id, found in (await self._read(shards.serve() & (Campaign.guild_id > 0))).items():
            self._reader_of(guild_id).channels = found

    async def reload(self, guild_id: int) -> None:
        """Learns one guild's channels, which may have changed."""
        found = (await self._read(Campaign.guild_id == guild_id)).get(guild_id)
        if guild_id in self._guilds:
            known = self._guilds[guild_id].channels
            known.read_to = found.read_to if found else {}
            known.with_posts |= found.with_posts if found else set()
        elif found:
            self._reader_of(guild_id).channels = found
            self.catch_up(guild_id)

    async def _read(self, which: ColumnElement[bool]) -> dict[int, StoryChannels]:
        return await self._runtime.runner.database.read(lambda session: channels.by_guild(session, which))

    def _reader_of(self, guild_id: int) -> GuildReader:
        reload, recheck = partial(self.reload, guild_id), partial(self._recheck_later, guild_id)
        return self._guilds.setdefault(guild_id, GuildReader(self._client, self._runtime, guild_id, reload, recheck))

    def fall_behind(self, shard_id: int) -> None:
        """A shard has a new session, so it may have missed messages. They are read before any that is newer."""
        for guild_id, reader in self._guilds.items():
            if (guild_id >> 22) % (self._client.shard_count or 1) == shard_id:
                reader.fall_behind()

    def catch_up(self, guild_id: int) -> None:
        if reader := self._guilds.get(guild_id):
            reader.fall_behind()
            reader.wake()

    def wake(self) -> None:
        """Has every guild that is behind caught up on."""
        for reader in self._guilds.values():
            reader.wake()

    def forget_old_messages(self) -> None:
        for reader in self._guilds.values():
            reader.reposts.recent.forget_old(discord.utils.utcnow())

    def stop(self) -> None:
        """Whatever is still queued is read from the history at the next start."""
        for reader in self._guilds.values():
            reader.stop()
        if self._rechecking:
            self._rechecking.cancel()

    def may_be_story(self, message: discord.Message) -> bool:
        """Whether someone wrote it in one of the story's channels, or in a thread that the cache does not know."""
        reader = self._guilds.get(message.guild.id) if message.guild else None
        if not (reader and reader.channels.read_to and self._runtime.reads_messages):
            return False
        channel = message.channel
        is_there = any(each in reader.channels.read_to for each in (channel.id, getattr(channel, "parent_id", None)))
        is_unknown = isinstance(channel, discord.PartialMessageable)
        return (is_there or is_unknown) and messages.is_written(message) and not self.is_ours(message)

    async def on_message(self, message: discord.Message) -> None:
        if not (message.guild and self.may_be_story(message)):
            return
        reader = self._guilds[message.guild.id]
        if isinstance(message.channel, discord.PartialMessageable):
            # It waits its turn, so that it keeps its place among the rest.
            reader.queue(partial(self._place, message.guild, message))
        else:
            reader.heard(message)

    async def _place(self, guild: discord.Guild, message: discord.Message) -> None:
        """Asks Discord which channel the message's thread is in, and reads it if that is one of the story's."""
        thread = await history.find(guild, message.channel.id)
        if isinstance(thread, discord.Thread):
            message.channel = thread
            if self.may_be_story(message):
                await self._guilds[guild.id].hear_now(message)

    def may_hold(self, event: discord.RawMessageUpdateEvent | discord.RawMessageDeleteEvent) -> bool:
        """The channel is looked at later, since its first post may be in an event that has yet to be handled."""
        return event.guild_id in self._guilds

    def is_ours(self, message: discord.Message) -> bool:
        """Whether the bot sent it through a webhook, as it does /say and the answer to a command."""
        if message.webhook_id is None:
            return False
        ours = self._client.application_id
        return ours in (message.application_id, message.webhook_id) or self._is_our_webhook(message.webhook_id)

    def _holding(self, guild_id: int | None, channel_id: int) -> GuildReader | None:
        """The guild's reader, if a message from that channel may have been kept or may be waiting to be."""
        reader = self._guilds.get(guild_id or 0)
        return reader if reader and channel_id in reader.channels.with_posts else None

    def on_edit(self, message: discord.Message) -> None:
        """Without the Message Content intent an edit comes with no text, and must not be taken for an empty one."""
        reader = self._holding(message.guild.id if message.guild else None, message.channel.id)
        if reader and self._runtime.reads_messages and messages.is_written(message) and not self.is_ours(message):
            reader.queue(partial(reader.edited, message))

    def on_delete(self, guild_id: int | None, channel_id: int, message_ids: Collection[int]) -> None:
        if reader := self._holding(guild_id, channel_id):
            reader.heard_deletion(channel_id, message_ids)

    def _recheck_later(self, guild_id: int) -> None:
        self._to_recheck[guild_id] = None
        if self._rechecking is None or self._rechecking.done():
            self._rechecking = asyncio.create_task(self._recheck_all())

    async def _recheck_all(self) -> None:
        """Finds what was edited or deleted while the bot was away. It takes one guild at a time, to spare Discord."""
        while self._to_recheck:
            guild_id = next(iter(self._to_recheck))
            del self._to_recheck[guild_id]
            for channel_id in sorted(self._guilds[guild_id].channels.with_posts, reverse=True):
                try:
                    await self._recheck(guild_id, channel_id)
                except history.CLOSED:
                    continue
                except Exception:
                    log.exception("A channel's posts could not be compared with its messages")

    async def _recheck(self, guild_id: int, channel_id: int) -> None:
        reader, guild = self._guilds[guild_id], self._client.get_guild(guild_id)
        channel = guild and await history.find(guild, channel_id)
        before = 2**63 - 1
        while isinstance(channel, history.Readable):
            newest = partial(
                edits.digests, guild_id=guild_id, channel_id=channel_id, before=before, most=_RECHECKED_AT_ONCE
            )
            kept = await self._runtime.runner.database.read(newest)
            if not kept:
                return
            for message_id in await history.changed(channel, kept, with_text=self._runtime.reads_messages):
                reader.queue(partial(reader.look_again, channel, message_id))
            before = kept[-1][0]


def of(interaction: Interaction) -> Reader:
    reader: Reader = interaction.client.reader
    return reader
