"""Follows who holds a GM role, without the members intent.

Discord then tells of no change to anyone's roles, and lists neither a role's holders nor a thread's members. But an
interaction comes with its user's roles, and one person can be asked about by id.
"""

import logging
from collections.abc import Iterable

import discord

from bot.services import jobs
from bot.services.notices.outbox import Shards
from bot.services.spine.caller import Caller
from bot.services.story import gm_role
from bot.services.story.gm_role import GmRole
from bot.store.models.campaigns import Campaign
from bot.ui.spine import interactions
from bot.ui.spine.channels import UNREACHABLE
from bot.ui.spine.interactions import Runtime

log = logging.getLogger(__name__)


class RoleWatch:
    """Knows from memory who held each GM role when last seen, and writes only when that has changed."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._guilds: dict[int, list[GmRole]] = {}

    async def load(self, shards: Shards) -> None:
        ours = shards.serve() & (Campaign.guild_id > 0)
        self._guilds = await self._runtime.runner.database.read(lambda db: gm_role.by_guild(db, ours))

    async def reload(self, guild_id: int) -> None:
        found = await self._runtime.runner.database.read(lambda db: gm_role.by_guild(db, Campaign.guild_id == guild_id))
        self._guilds.pop(guild_id, None)
        self._guilds |= found

    def watches(self, guild_id: int | None) -> bool:
        return guild_id in self._guilds

    def guards(self, message: discord.Message) -> bool:
        """Whether the message is in a private thread that someone has been let into for their role."""
        roles = self._guilds.get(message.guild.id, ()) if message.guild else ()
        return any(role.holders and message.channel.id in role.thread_ids for role in roles)

    async def saw(self, guild_id: int, user: discord.User | discord.Member) -> None:
        """Takes note of the roles that came with something that this person did."""
        if isinstance(user, discord.Member) and not user.bot:
            await self._note(interactions.caller_in(guild_id, None, user))

    async def _note(self, caller: Caller) -> None:
        if any(role.is_wrong_about(caller) for role in self._guilds.get(caller.guild_id, ())):
            await self._runtime.run(caller, jobs.visiting(gm_role.note), None)
            await self.reload(caller.guild_id)

    async def ask_about(self, guild: discord.Guild, user_ids: Iterable[int]) -> dict[int, frozenset[int]]:
        """Asks Discord for these people's roles, and takes note of them. Someone who has left the server has none."""
        roles = {}
        for user_id in sorted(user_ids):
            if guild.unavailable:
                raise ConnectionError("The server's roles are not known during an outage")
            try:
                caller = interactions.caller_in(guild.id, None, await guild.fetch_member(user_id))
            except discord.NotFound:
                caller = Caller(guild.id, discord.utils.utcnow(), user_id)
            await self._note(caller)
            roles[user_id] = caller.role_ids
        return roles

    async def check_holders(self, guild: discord.Guild) -> None:
        """Asks whether the known holders still are."""
        await self._try_asking(guild, {each for role in self._guilds.get(guild.id, ()) for each in role.holders})

    async def survey(self, guild: discord.Guild) -> None:
        """Asks about everyone who has taken part, which finds new holders as well."""
        await self.reload(guild.id)
        user_ids = await self._runtime.runner.database.read(lambda db: gm_role.possible_holders(db, guild.id))
        await self._try_asking(guild, user_ids)

    async def survey_those_with_threads(self, guilds: Iterable[discord.Guild]) -> None:
        for guild in guilds:
            if any(role.thread_ids for role in self._guilds.get(guild.id, ())):
                await self.survey(guild)

    async def _try_asking(self, guild: discord.Guild, user_ids: Iterable[int]) -> None:
        """A failure can be let pass, since the outbox asks for itself before it sends anything to a thread."""
        try:
            await self.ask_about(guild, user_ids)
        except UNREACHABLE:
            log.warning("Discord would not say who holds a GM role")
