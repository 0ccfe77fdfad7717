"""Whether a channel is private. Without the members intent, we ask about the campaign's players one by one."""

from collections.abc import Sequence
from typing import Any

import discord

from rules.errors import Refusal


def hidden_from_everyone(channel: Any) -> bool:
    if isinstance(channel, discord.Thread):
        return channel.is_private() or (channel.parent is not None and hidden_from_everyone(channel.parent))
    return not channel.permissions_for(channel.guild.default_role).view_channel


async def is_closed_to(channel: Any, user_ids: Sequence[int], gm_role_id: int | None) -> bool:
    """Whether the server at large cannot read it, and none of these people can either, unless they are a GM."""
    if not hidden_from_everyone(channel):
        return False
    for user_id in user_ids:
        if await _can_read(channel, user_id, gm_role_id):
            return False
    return True


async def check(channel: Any, user_ids: Sequence[int], gm_role_id: int | None) -> None:
    advice = "Choose a private channel or a private thread."
    if not hidden_from_everyone(channel):
        raise Refusal(f"Everyone in the server can read that channel. {advice}")
    try:
        closed = await is_closed_to(channel, user_ids, gm_role_id)
    except discord.Forbidden:
        raise Refusal("I cannot see into that channel. Let me in, and try again.") from None
    if not closed:
        raise Refusal(
            f"Another player can read that channel, as a server's owner and administrators always can. {advice}"
        )


async def _can_read(channel: Any, user_id: int, gm_role_id: int | None) -> bool:
    is_thread = isinstance(channel, discord.Thread)
    try:
        member = await channel.guild.fetch_member(user_id)
        if gm_role_id and member.get_role(gm_role_id):
            return False
        above = (channel.parent or await channel.guild.fetch_channel(channel.parent_id)) if is_thread else channel
        may = above.permissions_for(member)
        if may.view_channel and is_thread and channel.is_private() and not may.manage_threads:
            await channel.fetch_member(user_id)
    except discord.NotFound:
        return False
    return bool(may.view_channel)
