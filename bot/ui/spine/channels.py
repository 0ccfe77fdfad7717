"""What Discord says of a channel: who can read it, and whether the bot can post there.

Without the members intent there is no list of a channel's readers, so people are asked about one by one.
"""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot.services.spine.caller import Viewers

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
# Discord's error codes.
ARCHIVED_THREAD = 50083
LOCKED_THREAD = 160005
HOW_TO_UNLOCK = "Someone with Manage Threads can unlock it."


def is_private_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


def is_locked_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.locked


def _is_bot_role(role: discord.Role) -> bool:
    return role.is_bot_managed() or (role.managed and role.guild.me.get_role(role.id) is not None)


def viewers(guild: discord.Guild | None, channel_id: int) -> Viewers | None:
    """Who can view a channel, from the cache. None for a private thread, or a channel that the bot cannot view.

    Discord hides the permissions of such a channel.
    """
    channel = guild and guild.get_channel_or_thread(channel_id)
    takes_posts = isinstance(channel, discord.abc.Messageable)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    may = channel.permissions_for(guild.me) if guild and channel else discord.Permissions.none()
    if not (guild and channel and may.view_channel):
        return None
    is_a_text_channel = channel.id == channel_id and channel.type == discord.ChannelType.text
    found = Viewers(
        everyone=True,
        takes_posts=takes_posts,
        has_history=may.read_message_history,
        takes_private_threads=is_a_text_channel and may.create_private_threads,
    )
    overwrites = {target.id: overwrite.view_channel for target, overwrite in channel.overwrites.items()}
    bots: set[int] = set()
    if overwrites:
        bots = {guild.me.id, *(role.id for role in guild.roles if _is_bot_role(role))}
    barred = frozenset(each for each, may in overwrites.items() if may is False) - bots - {guild.id}
    if channel.permissions_for(guild.default_role).view_channel:
        return replace(found, barred=barred)
    roles = roles_with(channel, "view_channel")
    users = frozenset(each for each, may in overwrites.items() if may and not guild.get_role(each)) - bots
    managers = frozenset(role.id for role in roles if role.permissions.manage_guild)
    role_ids = frozenset(role.id for role in roles)
    return replace(found, everyone=False, roles=role_ids, managers=managers, users=users, barred=barred)


def roles_with(channel: discord.abc.GuildChannel, permission: str) -> list[discord.Role]:
    """The roles that have a permission in a channel, leaving out those of bots and of administrators."""
    people = (role for role in channel.guild.roles if not (_is_bot_role(role) or role.permissions.administrator))
    return [role for role in people if getattr(channel.permissions_for(role), permission)]


async def is_in_thread(thread: discord.Thread, user_id: int) -> bool:
    try:
        await thread.fetch_member(user_id)
    except (discord.NotFound, discord.Forbidden):
        return False
    return True


async def _is_here(channel: Any, user_id: int) -> bool:
    if is_private_thread(channel):
        return await is_in_thread(channel, user_id)
    above = channel.parent if isinstance(channel, discord.Thread) else channel
    if not (above and viewers(channel.guild, above.id)):
        return False
    try:
        member = await channel.guild.fetch_member(user_id)
    except discord.NotFound:
        return False
    let_in = above.overwrites_for(member).view_channel or not member.guild_permissions.administrator
    return bool(let_in and above.permissions_for(member).view_channel)


async def present(channel: Any, user_ids: Iterable[int]) -> frozenset[int]:
    """The users, of these, who have been let into a channel. An administrator's right to look in does not count."""
    asked = list(user_ids)
    found = await asyncio.gather(*(_is_here(channel, each) for each in asked))
    return frozenset(each for each, here in zip(asked, found, strict=True) if here)


async def pingable(channel: Any, user_ids: Iterable[int]) -> list[int]:
    """The users, of these, who may be pinged. In a private thread only its members may, as a mention adds someone."""
    if not is_private_thread(channel):
        return list(user_ids)
    try:
        return sorted(await present(channel, user_ids))
    except UNREACHABLE:
        return []


async def obstacle(channel: Any, may: discord.Permissions, where: str = "here") -> str:
    """What stops the bot from posting in a channel, with the cure, or nothing."""
    if is_locked_thread(channel) and not may.manage_threads:
        return f"I cannot post {where}, as the thread is locked. {HOW_TO_UNLOCK}"
    needed = {"View Channel": may.view_channel}
    if isinstance(channel, discord.Thread):
        needed["Send Messages in Threads"] = may.send_messages_in_threads
    else:
        needed["Send Messages"] = may.send_messages
    if lacking := [name for name, has in needed.items() if not has]:
        return f"I cannot post {where}. Give me {' and '.join(lacking)} in the channel's permissions."
    outside = is_private_thread(channel) and not (channel.me or may.manage_threads)
    if outside and not await is_in_thread(channel, channel.guild.me.id):
        return f"I cannot post {where}, as I am not in the private thread. Mention me in it to let me in."
    return ""


def role_obstacle(role: discord.Role) -> str:
    """What stops the bot from pinging a role, with the cure, or nothing."""
    if role.mentionable or role.guild.me.guild_permissions.mention_everyone:
        return ""
    return f"I cannot ping @{role.name}. In the role's settings, turn on “Allow anyone to @mention this role”."
