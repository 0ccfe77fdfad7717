"""Matches a repost by Tupperbox or PluralKit to the message that it stands in for, by channel, time and text.

Neither says who wrote a repost, so the last few seconds' messages are held in memory.
"""

import asyncio
import contextlib
import re
from collections import deque
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import discord

# PluralKit's and Tupperbox's applications, which are also their bots' user ids.
PROXY_BOTS = (466378653216014359, 431544605209788416)
HELD_FOR = timedelta(seconds=15)
# How long an action waits for its repost, whose name says who acts.
WAIT_SECONDS = 2
# Tupperbox shows a reply as lines of quotation above it.
_QUOTED_ABOVE = re.compile(r"\A(?:(?:>|-#) .*\n)+")


@dataclass(eq=False)
class Original:
    """A person's recent message, and the reposts that have been matched to it."""

    message: discord.Message
    reposts: list[discord.Message] = field(default_factory=list)
    _is_reposted: asyncio.Event = field(default_factory=asyncio.Event)

    def add(self, repost: discord.Message) -> None:
        self.reposts.append(repost)
        self._is_reposted.set()

    async def wait_for_a_repost(self) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._is_reposted.wait(), WAIT_SECONDS)


def without_quotation(text: str) -> str:
    return _QUOTED_ABOVE.sub("", text)


def words_of(repost: discord.Message, original: discord.Message) -> str:
    """The repost's text, without a quotation that the proxy bot has put above it."""
    return repost.content if repost.content in original.content else without_quotation(repost.content)


class RecentMessages:
    """The messages that a proxy bot may yet repost."""

    def __init__(self) -> None:
        self._held: deque[Original] = deque()

    def hold(self, message: discord.Message) -> Original:
        self.forget_old(message.created_at)
        self._held.append(Original(message))
        return self._held[-1]

    def forget_old(self, now: datetime) -> None:
        while self._held and now - self._held[0].message.created_at > HELD_FOR:
            self._held.popleft()

    def match(self, repost: discord.Message) -> Original | None:
        """The message that has the repost's words with the least besides. Of two alike, the first not yet reposted."""
        if repost.application_id not in (None, *PROXY_BOTS):
            return None
        self.forget_old(repost.created_at)
        fitting = []
        for original in self._held:
            words = words_of(repost, original.message).strip()
            taken = sum(each.content == repost.content for each in original.reposts)
            if (
                original.message.channel.id == repost.channel.id
                and words
                and original.message.content.count(words) > taken
            ):
                fitting.append(original)
        return min(fitting, key=lambda each: len(each.message.content), default=None)
