"""Reads a channel's history: for what was written while the bot was away, and for what was edited or deleted."""

from collections.abc import AsyncIterator, Mapping, Sequence

import discord

from bot.ui.spine import channels
from bot.ui.story import messages

Readable = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
# The channel is gone, or closed to the bot. Any other failure may pass, and is tried again.
CLOSED = (discord.NotFound, discord.Forbidden)


async def find(guild: discord.Guild, channel_id: int) -> discord.abc.GuildChannel | discord.Thread | None:
    """The channel, or None if it is gone or closed to the bot. An archived thread is not in the cache."""
    try:
        return guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except CLOSED:
        return None


async def _archived_threads(channel: object) -> AsyncIterator[discord.Thread]:
    if isinstance(channel, discord.TextChannel | discord.ForumChannel):
        async for thread in channel.archived_threads(limit=None):
            yield thread
    if isinstance(channel, discord.TextChannel) and not channel.is_news():
        async for thread in channel.archived_threads(private=True, joined=True, limit=None):
            yield thread


async def _threads(channel: object, after: int) -> list[discord.Thread]:
    """The channel's open threads, and those that were written in after that id and have been archived since."""
    threads = list(getattr(channel, "threads", ()))
    try:
        threads += [each async for each in _archived_threads(channel) if (each.last_message_id or 0) > after]
    except CLOSED:
        return threads
    return threads


async def has_let_the_bot_in(channel: object) -> bool:
    """False for a private thread that the bot can read only because it may manage threads."""
    if not (isinstance(channel, discord.Thread) and channel.is_private()) or channel.me:
        return True
    return await channels.is_in_thread(channel, channel.guild.me.id)


async def _written_after(channel: Readable, after: int) -> list[discord.Message]:
    found = []
    try:
        if isinstance(channel, discord.Thread) and channel.is_private():
            # What was said before the bot was let in was not said to it.
            joined = (await channel.fetch_member(channel.guild.me.id)).joined_at
            after = max(after, discord.utils.time_snowflake(joined) - 1)
        async for message in channel.history(limit=None):
            if message.id <= after:
                break
            if messages.is_written(message):
                found.append(message)
    except CLOSED:
        return []
    return found


async def missed(guild: discord.Guild, read_to: Mapping[int, int]) -> list[discord.Message]:
    """All that has been written in these channels and their threads since each was last read, oldest first."""
    places: dict[int, tuple[object, int]] = {}
    for channel_id, after in read_to.items():
        channel = await find(guild, channel_id)
        places[channel_id] = channel, after
        for thread in await _threads(channel, after):
            places.setdefault(thread.id, (thread, after))
    found = []
    for place, after in places.values():
        if isinstance(place, Readable):
            found += await _written_after(place, after)
    return sorted(found, key=lambda message: message.id)


async def changed(channel: Readable, kept: Sequence[tuple[int, int | None]], with_text: bool) -> list[int]:
    """Those of these messages that the history lacks, or, `with_text`, has with another checksum.

    Each is given as its id and any checksum, newest first.
    """
    (newest, _), (oldest, _) = kept[0], kept[-1]
    digests = {}
    async for message in channel.history(limit=None, before=discord.Object(newest + 1)):
        digests[message.id] = messages.digest(message)
        if message.id <= oldest:
            break
    # Without Read Message History, the history is empty, and says nothing of what was deleted.
    if not (digests or channel.permissions_for(channel.guild.me).read_message_history):
        return []
    return [each for each, digest in kept if each not in digests or (with_text and digest not in (None, digests[each]))]
