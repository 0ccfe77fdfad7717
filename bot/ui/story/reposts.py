"""Matches a repost by Tupperbox or PluralKit to the message that it stands in for.

Neither says who wrote a repost, so the last few seconds' messages are held in memory. A repost belongs to one in its
channel that has its words and has been deleted. A message that is still there is never taken for an original.
"""

import asyncio
import contextlib
import re
from collections import deque
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

import discord

from bot.services.story.messages import Message
from bot.ui.story import messages

# PluralKit's and Tupperbox's applications, which are also their bots' user ids.
PROXY_BOTS = (466378653216014359, 431544605209788416)
HELD_FOR = timedelta(seconds=15)
# How long an action waits for its repost, whose name says who acts. PluralKit deletes about a second after it reposts.
WAIT_SECONDS = 3
# Tupperbox shows a reply as lines of quotation above it.
_QUOTED_ABOVE = re.compile(r"\A(?:(?:>|-#) .*\n)+")


@dataclass(eq=False)
class Original:
    """A person's recent message, and the reposts that stand in for it."""

    message: discord.Message
    is_deleted: bool = False
    reposts: list[Message] = field(default_factory=list)
    # How many of those have been read into the story.
    reposts_read: int = 0
    _actions_reposted: asyncio.Event = field(default_factory=asyncio.Event)

    def claim(self, repost: discord.Message) -> bool:
        """Takes the repost as its own, if it has those words and they have not been reposted already."""
        if repost.channel.id != self.message.channel.id or repost.id < self.message.id:
            return False
        rest, plain = self._not_yet_reposted(), messages.plain(repost)
        if plain.text not in rest:
            plain = replace(plain, text=_QUOTED_ABOVE.sub("", plain.text))
        if not plain.text.strip() or plain.text.strip() not in rest:
            return False
        self.reposts.append(plain)
        if "[[" not in self._not_yet_reposted():
            self._actions_reposted.set()
        return True

    def _not_yet_reposted(self) -> str:
        rest = messages.plain(self.message).text
        for repost in self.reposts:
            rest = rest.replace(repost.text.strip(), "\n", 1)
        return rest

    async def is_reposted_with_its_actions(self) -> bool:
        """Waits a little for that."""
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._actions_reposted.wait(), WAIT_SECONDS)
        return self._actions_reposted.is_set()


class RecentMessages:
    """The messages that a proxy bot may yet repost, and the reposts whose original it has yet to delete."""

    def __init__(self) -> None:
        self._originals: deque[Original] = deque()
        self._unclaimed: deque[discord.Message] = deque()

    def hold(self, message: discord.Message) -> Original:
        self.forget_old(message.created_at)
        self._originals.append(Original(message))
        return self._originals[-1]

    def forget_old(self, now: datetime) -> None:
        while self._originals and now - self._originals[0].message.created_at > HELD_FOR:
            self._originals.popleft()
        while self._unclaimed and now - self._unclaimed[0].created_at > HELD_FOR:
            self._unclaimed.popleft()

    def reposted(self, repost: discord.Message) -> Original | None:
        """The deleted message that this one stands in for, if there is one yet. The shortest that fits is likeliest."""
        if repost.application_id not in (None, *PROXY_BOTS):
            return None
        self.forget_old(repost.created_at)
        deleted = [each for each in self._originals if each.is_deleted]
        for original in sorted(deleted, key=lambda each: len(each.message.content)):
            if original.claim(repost):
                return original
        self._unclaimed.append(repost)
        return None

    def unclaimed_in(self, channel_id: int) -> list[discord.Message]:
        return [each for each in self._unclaimed if each.channel.id == channel_id]

    def deleted(self, message_id: int) -> Original | None:
        """The message with this id, if its deletion shows that it has been reposted."""
        original = next((each for each in self._originals if each.message.id == message_id), None)
        if original is None:
            return None
        original.is_deleted = True
        self._unclaimed = deque(each for each in self._unclaimed if not original.claim(each))
        return original if original.reposts else None
