"""Turns Discord's messages into plain data, and runs a story service for one as its author."""

import logging
import re
import zlib
from collections.abc import Callable
from typing import Any

import discord

from bot.services import jobs
from bot.services.spine.caller import Caller
from bot.services.spine.reply import Outcome
from bot.services.spine.visit import Visit
from bot.services.story.messages import ActionsRefused, Message
from bot.store.database import FAILURES
from bot.ui.spine import channels, interactions
from bot.ui.spine.channels import UNREACHABLE
from bot.ui.spine.interactions import Runtime
from rules.errors import Refusal

log = logging.getLogger(__name__)

Author = discord.Member | discord.User
_PASSED_ON: tuple[type[Exception], ...] = (Refusal, *FAILURES, *UNREACHABLE)
_WRITTEN = (discord.MessageType.default, discord.MessageType.reply)
_TAG = re.compile(r"<(?:a?(?P<emoji>:\w+:)[0-9]+|@&(?P<role>[0-9]{1,20})|#(?P<channel>[0-9]{1,20}))>")


def is_written(message: discord.Message) -> bool:
    """Whether a person or a webhook wrote it, and not a bot or Discord itself."""
    return message.type in _WRITTEN and (message.webhook_id is not None or not message.author.bot)


def digest(message: discord.Message) -> int:
    return zlib.crc32(message.content.encode(errors="replace"))


def plain(message: discord.Message) -> Message:
    """Roles, channels and custom emoji become words, so that a post reads well outside Discord."""
    guild = message.guild
    assert guild

    def in_words(tag: re.Match[str]) -> str:
        if tag["emoji"]:
            return tag["emoji"]
        if tag["role"]:
            role = guild.get_role(int(tag["role"]))
            return f"@{role.name if role else 'role'}"
        channel = guild.get_channel_or_thread(int(tag["channel"]))
        viewers = channels.viewers(guild, channel.id) if channel else None
        # Discord hides a channel's name from those who cannot view it, and so must the log.
        return f"#{channel.name if channel and viewers and viewers.everyone and not viewers.barred else 'channel'}"

    sent_as = message.author.name if message.webhook_id else ""
    return Message(message.id, _TAG.sub(in_words, message.content), digest(message), message.created_at, sent_as)


async def as_a_member(guild: discord.Guild, author: Author) -> Author:
    """The author with their roles, which a message from a channel's history or a menu does not have."""
    if isinstance(author, discord.Member):
        return author
    try:
        return await guild.fetch_member(author.id)
    except discord.NotFound:
        return author


def author_of(channel: Any, author: Author, message_id: int, reply_to: int | None = None) -> Caller:
    """The caller for a message. The journal takes a message's id only once, as it does an interaction's."""
    known_by = {"interaction_id": message_id, "message_id": reply_to or message_id}
    return interactions.caller_in(channel.guild.id, channel, author, reads_messages=True, **known_by)


async def take(
    runtime: Runtime, service: Callable[[Visit, Message, str], Outcome], caller: Caller, channel: Any, message: Message
) -> Outcome:
    """Runs the service. If the message's actions are refused or fail, it is run again to keep the post without them."""
    try:
        return await runtime.run(caller, jobs.visiting(service, message, ""), channel)
    except ActionsRefused as refusal:
        cause = str(refusal)
    except _PASSED_ON:
        raise
    except Exception:
        log.exception("A post's actions failed")
        cause = "Something went wrong on my side."
    return await runtime.run(caller, jobs.visiting(service, message, cause), channel)
