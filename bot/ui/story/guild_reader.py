"""Reads one guild's story: each message, edit and deletion in turn, after whatever was missed."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import discord

from bot.services import jobs
from bot.services.spine.caller import Caller
from bot.services.story import channels, edits
from bot.services.story import messages as story
from bot.services.story.channels import StoryChannels
from bot.services.story.messages import Message
from bot.store.database import FAILURES
from bot.ui.spine import interactions
from bot.ui.spine.channels import UNREACHABLE
from bot.ui.spine.interactions import Runtime
from bot.ui.story import history, messages
from bot.ui.story.messages import Author
from bot.ui.story.proxy_bots import RepostFollower, Step
from bot.ui.story.reposts import Original

log = logging.getLogger(__name__)

RETRY_SECONDS = 30
UNKNOWN_MESSAGE = 10008
_OUTAGES: tuple[type[Exception], ...] = (*FAILURES, *UNREACHABLE)
# How many of a catch-up's newest messages may also arrive by the gateway.
_OVERLAP = 500


class GuildReader:
    """A queue of what has happened in one guild's story, and the task that works through it.

    The campaign notes the newest message that it has read. So after any failure the queue is dropped, and all that it
    held is read again from Discord's history.
    """

    def __init__(
        self, client: discord.Client, runtime: Runtime, guild_id: int, reload: Step, recheck: Callable[[], None]
    ) -> None:
        """`reload` brings `channels` up to date, and `recheck` has the kept posts compared with Discord's."""
        self._client, self._runtime, self._guild_id = client, runtime, guild_id
        self._reload, self._recheck = reload, recheck
        self.channels = StoryChannels()
        self.reposts = RepostFollower(runtime, guild_id, self.queue)
        self._is_behind = True
        self._steps: deque[Step] = deque()
        self._task: asyncio.Task[None] | None = None
        self._retry: asyncio.TimerHandle | None = None
        # The messages that the gateway has brought and that wait their turn, and the last that history has given.
        self._waiting: set[int] = set()
        self._caught_up_on: set[int] = set()

    def fall_behind(self) -> None:
        """Messages may have been missed, so the history is read before anything else."""
        self._is_behind = True
        # There may be a gap after those that wait.
        self._waiting.clear()

    def wake(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    def queue(self, step: Step) -> None:
        self._steps.append(step)
        self.wake()

    def stop(self) -> None:
        for running in (self._task, self._retry):
            if running:
                running.cancel()

    async def _work(self) -> None:
        try:
            while self._is_behind or self._steps:
                await (self._catch_up() if self._is_behind else self._attempt(self._steps.popleft()))
        except Exception:
            log.exception("The story could not be read, and will be caught up on")
            self.fall_behind()
            self._steps.clear()
            if self._retry:
                self._retry.cancel()
            self._retry = asyncio.get_running_loop().call_later(RETRY_SECONDS, self.wake)

    async def _attempt(self, step: Step) -> None:
        """Takes one step. Only an outage stops the rest, so that one faulty message cannot hold up a story."""
        try:
            await step()
        except history.CLOSED:
            log.warning("A message's channel has been closed to the bot")
        except _OUTAGES:
            raise
        except Exception:
            log.exception("A message could not be read")

    async def _catch_up(self) -> None:
        self._is_behind = False
        guild = self._client.get_guild(self._guild_id)
        if guild is None:
            return
        await self._reload()
        await self._note_the_intent()
        if not self._runtime.reads_messages:
            self._recheck()
            return
        missed = await history.missed(guild, self.channels.read_to)
        if self._is_behind:
            return
        # The gateway has brought everything from its first message on, and that comes next.
        first_waiting = min(self._waiting, default=2**63)
        missed = [message for message in missed if message.id < first_waiting]
        self._caught_up_on = {message.id for message in missed[-_OVERLAP:]}
        members: dict[int, Author] = {}
        for message in missed:
            if message.webhook_id is None:
                if message.author.id not in members:
                    members[message.author.id] = await messages.as_a_member(guild, message.author)
                await self._attempt(partial(self._hear, message, members[message.author.id]))
        await self.reposts.look_for_proxy_bots(guild)
        self._recheck()

    async def _note_the_intent(self) -> None:
        """Pauses the story if the bot has lost the Message Content intent, and resumes it if it is back."""
        marks, now = self.channels.read_to.values(), discord.utils.utcnow()
        if self._runtime.reads_messages and channels.PAUSED in marks:
            job = jobs.visiting(channels.resume, discord.utils.time_snowflake(now, high=True))
        elif not self._runtime.reads_messages and any(each != channels.PAUSED for each in marks):
            job = jobs.visiting(channels.pause)
        else:
            return
        await self._runtime.runner.run(Caller(self._guild_id, now), job)
        await self._reload()

    def heard(self, message: discord.Message) -> None:
        """Queues a new message from one of the story's channels."""
        if message.webhook_id is None:
            self._waiting.add(message.id)
            self.channels.with_posts.add(message.channel.id)
            self.queue(partial(self._hear_original, self.reposts.recent.hold(message)))
        else:
            self.reposts.heard_repost(message)

    def heard_deletion(self, channel_id: int, message_ids: Collection[int]) -> None:
        self.reposts.heard_deletion(channel_id, message_ids)
        self.queue(partial(self._deleted, channel_id, message_ids))

    async def hear_now(self, message: discord.Message) -> None:
        """Reads a message whose turn has come, in a step of the queue."""
        if message.webhook_id is None:
            await self._hear_original(self.reposts.recent.hold(message))

    async def _hear_original(self, original: Original) -> None:
        message = original.message
        self._waiting.discard(message.id)
        if message.id in self._caught_up_on:
            return
        reposts = await self.reposts.in_place_of(original)
        if not reposts:
            await self._hear(message, message.author)
        for caller, repost in reposts:
            await self._take(caller, message.channel, repost)

    async def _hear(self, message: discord.Message, author: Author) -> None:
        await self._take(
            messages.author_of(message.channel, author, message.id), message.channel, messages.plain(message)
        )

    async def _take(self, caller: Caller, channel: Any, message: Message) -> None:
        if await history.has_let_the_bot_in(channel):
            self.channels.with_posts.add(channel.id)
            await messages.take(self._runtime, story.hear, caller, channel, message)

    async def edited(self, message: discord.Message) -> None:
        guild = self._client.get_guild(self._guild_id)
        channel = await history.find(guild, message.channel.id) if guild else None
        if guild and channel:
            author = message.author if message.webhook_id else await messages.as_a_member(guild, message.author)
            caller = interactions.caller_in(self._guild_id, channel, author)
            await self._runtime.run(caller, jobs.visiting(edits.edited, messages.plain(message)), channel)

    async def _deleted(self, channel_id: int, message_ids: Collection[int]) -> None:
        caller = Caller(self._guild_id, discord.utils.utcnow(), channel_id=channel_id)
        await self._runtime.runner.run(caller, jobs.visiting(edits.deleted, message_ids))

    async def look_again(self, channel: Any, message_id: int) -> None:
        """Asks Discord how one kept message now stands. Only its word that the message is gone deletes a post."""
        try:
            message = await channel.fetch_message(message_id)
        except discord.NotFound as error:
            if error.code == UNKNOWN_MESSAGE:
                await self._deleted(channel.id, [message_id])
        else:
            if self._runtime.reads_messages:
                await self.edited(message)
