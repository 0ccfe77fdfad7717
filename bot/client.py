"""The Discord client that `run`, the demo and the tests all use."""

import asyncio
import hashlib
import json
import logging
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from bot import cogs
from bot.services.history import indexing
from bot.services.jobs import Runner
from bot.services.notices.outbox import Shards
from bot.services.server import detached, upkeep
from bot.store import backups, migrate
from bot.store.database import Database
from bot.store.tables import scrub
from bot.ui.history import search
from bot.ui.notices.courier import Courier
from bot.ui.notices.role_watch import RoleWatch
from bot.ui.notices.sender import Sender
from bot.ui.spine import command_mentions, interactions, replies, router
from bot.ui.spine.interactions import Interaction, Runtime
from bot.ui.story.reader import Reader
from rules.dice import Dice
from rules.errors import Refusal

log = logging.getLogger(__name__)

# Exactly what the code uses. Replies to commands need no permission at all; these are for the outbox and the story.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    manage_webhooks=True,
    read_message_history=True,
    create_private_threads=True,
)
GRACE_SECONDS = 5
RETRY_SECONDS = (5, 60, 600, 3600, 0)


def system_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


async def _persist(chore: Callable[[], Awaitable[None]]) -> None:
    """Run a daily chore, and retry it if it fails, so that a moment's trouble does not cost a whole day."""
    for pause in RETRY_SECONDS:
        try:
            await chore()
        except Exception:
            log.exception("A daily chore failed")
            await asyncio.sleep(pause)
        else:
            return


class Tree(app_commands.CommandTree["Turnwright"]):
    """The slash commands, with a private explanation for one that cannot be read."""

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Only what goes wrong before a command's own work begins gets here, such as a stale command."""

        async def explain() -> replies.Answer:
            if isinstance(error.__cause__, Refusal):
                raise error.__cause__
            log.warning("A command could not be read: %s", type(error).__name__)
            if isinstance(error, app_commands.TransformerError):
                raise Refusal("I cannot see what one of those options names. Check that I can view that channel.")
            raise Refusal("That command has just changed. Reload Discord, and try again.")

        await interactions.serve(interaction, explain)


class Turnwright(discord.AutoShardedClient):
    """The bot: it takes Discord's events, sends the outbox, and does the daily chores."""

    def __init__(self, database_url: str, dice: Dice, shards: Shards, backups_kept: int, reads_messages: bool) -> None:
        super().__init__(
            # Even without messages' text, it has to hear when one that was added to the story is deleted.
            intents=discord.Intents(guilds=True, guild_messages=True, message_content=reads_messages),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shards.count,
            shard_ids=list(shards.ids),
        )
        self.database = Database(database_url)
        self._shards = shards
        self._backups_kept = backups_kept
        self.runtime: Runtime = Runtime(Runner(self.database, dice), lambda: self.courier.wake(), reads_messages)
        self.role_watch = RoleWatch(self.runtime)
        self.courier: Courier = Courier(Sender(self, self.role_watch), self.database, shards, self._learn_channels)
        self.reader: Reader = Reader(self, self.runtime, self.courier.sender.webhooks.is_ours)
        contexts = app_commands.AppCommandContext(guild=True)
        installs = app_commands.AppInstallationType(guild=True)
        self.tree = Tree(self, allowed_contexts=contexts, allowed_installs=installs)
        for command in (*cogs.commands(), *cogs.menus()):
            self.tree.add_command(command)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await migrate.upgrade(self.database.url, discord.utils.utcnow(), self._backups_kept)
        await self.reader.load(self._shards)
        await self.role_watch.load(self._shards)
        command_mentions.learn(await (self._sync_commands() if 0 in self._shards.ids else self._fetch_commands()))

    async def _learn_channels(self, guild_id: int) -> None:
        await self.reader.reload(guild_id)
        await self.role_watch.reload(guild_id)

    async def _sync_commands(self) -> list[app_commands.AppCommand]:
        """Discord limits how often commands are written, so they are sent only when they differ or are gone."""
        payload = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True)
        fact = f"commands/{self.application_id}"
        digest = hashlib.sha256(payload.encode()).hexdigest()
        known = await self.database.read(lambda db: upkeep.recall(db, fact))
        if known == digest and (standing := await self._fetch_commands()):
            return standing
        synced = await self.tree.sync()
        await self.database.write(0, lambda db: upkeep.remember(db, fact, digest))
        return synced

    async def _fetch_commands(self) -> list[app_commands.AppCommand]:
        """The commands that Discord has. Empty if it will not say, since sending them again does no harm."""
        try:
            return await self.tree.fetch_commands()
        except discord.HTTPException:
            return []

    async def on_ready(self) -> None:
        log.info("Ready in %d servers. Invite the bot with: %s", len(self.guilds), self.invite_link)
        self.courier.wake()
        self.reader.wake()
        if not self.daily.is_running():
            self.daily.start()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await router.dispatch(interaction)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """discord.py makes a task for each event, and most of a server's messages are not worth one."""
        if event == "interaction" and self.role_watch.watches(args[0].guild_id):
            super().dispatch("roles_seen", args[0].guild_id, args[0].user)
        if event == "message" and self.role_watch.guards(args[0]):
            super().dispatch("private_thread_message", args[0].guild)
        if event == "message" and not self.reader.may_be_story(args[0]):
            return
        if event in ("raw_message_edit", "raw_message_delete") and not self.reader.may_hold(args[0]):
            return
        super().dispatch(event, *args, **kwargs)

    async def on_roles_seen(self, guild_id: int, user: discord.User | discord.Member) -> None:
        await self.role_watch.saw(guild_id, user)

    async def on_gm_role_changed(self, guild: discord.Guild) -> None:
        await self.role_watch.survey(guild)

    async def on_private_thread_message(self, guild: discord.Guild) -> None:
        await self.role_watch.check_holders(guild)

    async def on_message(self, message: discord.Message) -> None:
        await self.reader.on_message(message)
        if message.guild and self.role_watch.watches(message.guild.id):
            await self.role_watch.saw(message.guild.id, message.author)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        self.reader.on_edit(event.message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.reader.on_delete(event.guild_id, event.channel_id, [event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.reader.on_delete(event.guild_id, event.channel_id, event.message_ids)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.reader.fall_behind(shard_id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.reader.catch_up(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.reader.catch_up(guild.id)
        await self.database.write(guild.id, lambda db: upkeep.mark(db, guild.id, None))
        self.courier.wake()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage raises `on_guild_unavailable` instead, which changes nothing."""
        now = discord.utils.utcnow()
        await self.database.write(guild.id, lambda db: upkeep.mark(db, guild.id, now))

    @tasks.loop(hours=24)
    async def daily(self) -> None:
        await asyncio.gather(*map(_persist, (self._sweep, self._back_up, self._index_logs, self._survey_gm_roles)))

    async def _sweep(self) -> None:
        """Notice removals and returns, purge guilds long gone, and finish whatever a kill cut short."""
        now = discord.utils.utcnow()
        for guild_id, removed_at in (await self.database.read(lambda db: upkeep.guilds(db, self._shards))).items():
            # A guild in an outage is still listed, as unavailable.
            present = self.get_guild(guild_id) is not None
            if present == bool(removed_at):
                await self.database.write(
                    guild_id, partial(upkeep.mark, guild_id=guild_id, removed_at=None if present else now)
                )
                self.courier.wake()
            elif removed_at:
                await self.database.write(guild_id, partial(upkeep.purge, guild_id=guild_id, now=now))
        await self.database.write(0, scrub)
        await detached.clear_abandoned(self.database, now)
        if await self.database.read(detached.in_transit):
            # An import that died with our last process cannot yet be told from one that the command line is running.
            await asyncio.sleep(detached.SILENCE.total_seconds() + 1)
            await detached.clear_abandoned(self.database, discord.utils.utcnow())

    async def _survey_gm_roles(self) -> None:
        await self.role_watch.survey_those_with_threads(self.guilds)

    async def _index_logs(self) -> None:
        await indexing.catch_up_all(self.database, self._shards, search.text_of)

    async def _back_up(self) -> None:
        """Waits until the last backup is a day old, so that a restart does not stretch the gap between two."""
        if self.database.is_sqlite and 0 in self._shards.ids:
            path = Path(str(self.database.url.database))
            await asyncio.to_thread(backups.clear_abandoned, path, discord.utils.utcnow())
            await asyncio.sleep(backups.due_in(path, discord.utils.utcnow()).total_seconds())
            await asyncio.to_thread(backups.take, path, discord.utils.utcnow(), self._backups_kept)

    async def close(self) -> None:
        """Finish the answers and sends that are under way, and then let go of Discord and the database."""
        self.daily.cancel()
        self.reader.stop()
        if self.runtime.busy:
            _, unfinished = await asyncio.wait(self.runtime.busy, timeout=GRACE_SECONDS)
            for task in unfinished:
                task.cancel()
        await self.courier.stop(GRACE_SECONDS / 2)
        await super().close()
        await self.database.close()


def create_bot(
    database_url: str,
    dice: Dice | None = None,
    *,
    shards: Shards | None = None,
    backups_kept: int = backups.KEEP,
    reads_messages: bool = True,
) -> Turnwright:
    """The client, which migrates the database and syncs its commands as it starts. `dice(sides)` gives one face.

    With `reads_messages` it asks for the Message Content intent, which its application must have.
    """
    return Turnwright(database_url, dice or system_dice, shards or Shards(), backups_kept, reads_messages)
