"""Whether a GM's or a player's channel is really private."""

from dataclasses import dataclass, field
from typing import Any

import discord

from bot.services.notices.readers import Readers
from bot.ui.spine import channels
from rules import names


@dataclass(frozen=True)
class Exposure:
    """Who can read a private channel that should not. It is empty if the channel is safe."""

    # What makes it unfit, whatever the GM says.
    fault: str = ""
    # By id, the names of the roles and people outside the game who can read it too.
    onlookers: dict[int, str] = field(default_factory=dict)

    @property
    def problem(self) -> str:
        """What is wrong, in words, or nothing."""
        if self.fault:
            return self.fault
        if self.onlookers:
            return f"{names.listed(self.onlookers.values())} can read that channel too."
        return ""


async def exposure(channel: Any, readers: Readers) -> Exposure:
    """Ask Discord who can read the channel besides its rightful readers."""
    guild = channel.guild
    is_private_thread = channels.is_private_thread(channel)
    above = channel.parent if isinstance(channel, discord.Thread) else channel
    viewers = channels.viewers(guild, above.id) if above else None
    if above is None or viewers is None:
        return Exposure("I cannot see into that channel. Give me View Channel and Send Messages there.")
    if viewers.everyone and not is_private_thread:
        return Exposure("Everyone in the server can read that channel.")
    if is_private_thread and readers.is_unchecked:
        return Exposure("Someone who has erased their data may still be in that thread.")
    for user_id in sorted(readers.other_players):
        member = await _outsider(guild, user_id, readers)
        if member and await _can_read(channel, above, member):
            always = ""
            if member.guild_permissions.administrator:
                always = ", as a server's owner and administrators always can"
            return Exposure(f"Another player can read that channel{always}: {member.display_name}.")
    roles = channels.roles_with(above, "manage_threads" if is_private_thread else "view_channel")
    onlookers = {role.id: f"@{role.name.lstrip('@')}" for role in roles if role.id not in readers.allowed}
    # Discord lists a private thread's members only to bots with the members intent, so known people are asked about.
    let_in = await channels.present(channel, readers.bystanders) if is_private_thread else viewers.users
    for user_id in sorted(let_in - readers.allowed):
        if member := await _outsider(guild, user_id, readers):
            onlookers[user_id] = member.display_name
    return Exposure(onlookers=onlookers)


async def _outsider(guild: discord.Guild, user_id: int, readers: Readers) -> discord.Member | None:
    """The person, unless they have left, are a bot or hold the GM role."""
    try:
        member = await guild.fetch_member(user_id)
    except discord.NotFound:
        return None
    return None if member.bot or member.get_role(readers.gm_role_id or 0) else member


async def _can_read(channel: Any, above: discord.abc.GuildChannel, member: discord.Member) -> bool:
    may = above.permissions_for(member)
    if not may.view_channel:
        return False
    if may.manage_threads or not channels.is_private_thread(channel):
        return True
    try:
        await channel.fetch_member(member.id)
    except discord.NotFound:
        return False
    return True
