"""Has a guild's posts follow their messages when Tupperbox or PluralKit reposts them."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial

import discord

from bot.services import jobs
from bot.services.spine.caller import Caller
from bot.services.story import edits
from bot.services.story.messages import Message
from bot.ui.spine import interactions
from bot.ui.spine.interactions import Runtime
from bot.ui.story import messages
from bot.ui.story.reposts import PROXY_BOTS, Original, RecentMessages

Step = Callable[[], Awaitable[object]]


class RepostFollower:
    """Is told of each message and deletion, and adds a step to the guild's queue when they make a repost."""

    def __init__(self, runtime: Runtime, guild_id: int, queue: Callable[[Step], None]) -> None:
        self._runtime, self._guild_id, self._queue = runtime, guild_id, queue
        self.recent = RecentMessages()
        self._has_a_proxy_bot = False

    async def look_for_proxy_bots(self, guild: discord.Guild) -> None:
        self._has_a_proxy_bot = await _has_a_proxy_bot(guild)

    def heard_repost(self, message: discord.Message) -> None:
        if original := self.recent.reposted(message):
            self._queue_reposts(original)

    def heard_deletion(self, channel_id: int, message_ids: Collection[int]) -> None:
        for original in filter(None, map(self.recent.deleted, message_ids)):
            self._queue_reposts(original)
        for repost in self.recent.unclaimed_in(channel_id):
            self._queue(partial(self._sent_again, message_ids, repost))

    async def in_place_of(self, original: Original) -> list[tuple[Caller, Message]]:
        """The reposts to read instead of a message that has actions, since their names say who acts.

        It waits a little for them, and gives none if the message should be read as it is.
        """
        message = original.message
        waits = self._has_a_proxy_bot and "[[" in messages.plain(message).story
        if not (waits and await original.is_reposted_with_its_actions()):
            return []
        found = []
        for repost in original.reposts:
            known_as = repost.id if original.reposts_read else message.id
            original.reposts_read += 1
            found.append((messages.author_of(message.channel, message.author, known_as, reply_to=repost.id), repost))
        return found

    def _queue_reposts(self, original: Original) -> None:
        self._has_a_proxy_bot = True
        self._queue(partial(self._follow_reposts, original))

    async def _follow_reposts(self, original: Original) -> None:
        """The first repost takes the original's place, and each further one is a post of its own."""
        message = original.message
        while original.reposts_read < len(original.reposts):
            index = original.reposts_read
            original.reposts_read += 1
            repost = original.reposts[index]
            if index:
                job = jobs.visiting(edits.continued, [each.id for each in original.reposts[:index]], repost)
            else:
                job = jobs.visiting(edits.reposted, message.id, repost)
            await self._runtime.run(
                messages.author_of(message.channel, message.author, repost.id), job, message.channel
            )

    async def _sent_again(self, deleted_ids: Collection[int], repost: discord.Message) -> None:
        caller = interactions.caller_in(self._guild_id, repost.channel, repost.author)
        await self._runtime.run(
            caller, jobs.visiting(edits.sent_again, deleted_ids, messages.plain(repost)), repost.channel
        )


async def _has_a_proxy_bot(guild: discord.Guild) -> bool:
    for user_id in PROXY_BOTS:
        try:
            await guild.fetch_member(user_id)
        except discord.NotFound:
            continue
        return True
    return False
