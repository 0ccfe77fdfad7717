"""A simulated server whose people and channels have the ids that a manifest gives them."""

from dataclasses import dataclass

import discord
import simcord

from bot.demo.table import SimulatedUser
from tests.play.scenery import new_thread, private_channel
from tests.play.story.stage import unheard

PEOPLE = ("gm", "ada", "ben", "cleo")
# Who can read each, besides the GM.
PRIVATE_CHANNELS = {"study": (), "den": ("cleo",)}
PRIVATE_THREADS = {"crypt": ("cleo",), "attic": ("ada",)}
READERS = {"table": ("ben", "cleo", "ada")} | PRIVATE_CHANNELS | PRIVATE_THREADS


@dataclass(frozen=True)
class Server:
    people: dict[str, SimulatedUser]
    channels: dict[str, simcord.ChannelHandle]

    def __call__(self, who, where="table"):
        return self.people[who].at(self.channels[where])


def _next_id(table, wanted):
    """SimCord takes an id only for a guild, so its next one is chosen for it."""
    backend = table.env.backend

    def once():
        del backend.snowflake
        return wanted

    backend.snowflake = once


def make_users(table, ids):
    users = {}
    for name, user_id in ids.items():
        _next_id(table, user_id)
        users[name] = table.env.create_user(name)
    return users


async def _private_thread(table, people, name, thread_id, readers):
    _next_id(table, thread_id)
    thread = await new_thread(people["gm"], name, private=True, members=[people[each] for each in readers])
    table.env.backend.add_thread_member(thread.id, table.env.backend.bot_user.id)
    return thread


async def make_server(table, users, guild_id, channel_ids):
    guild = table.env.create_guild("The Old Table", id=guild_id)
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    _next_id(table, channel_ids["table"])
    channels = {"table": guild.create_text_channel("table")}
    people = {
        name: SimulatedUser(table, guild.add_member(user, roles=[managers] if name == "gm" else []), channels["table"])
        for name, user in users.items()
    }
    table.guild = guild
    for name, readers in PRIVATE_CHANNELS.items():
        _next_id(table, channel_ids[name])
        channels[name] = await private_channel(table, name, *(people[each] for each in ("gm", *readers)))
    for name, readers in PRIVATE_THREADS.items():
        channels[name] = await _private_thread(table, people, name, channel_ids[name], readers)
    await table.env.settle()
    assert {name: channel.id for name, channel in channels.items()} == channel_ids
    return Server(people, channels)


async def remake_server(table, users, game):
    """The server as a story left it. Without its messages, the bot would take their posts to have been deleted."""
    server = await make_server(table, users, game["guild"], game["channels"])
    # Before format 4 the bot made no threads and read no messages.
    for name, thread in game.get("threads", {}).items():
        server.channels[name] = await _private_thread(table, server.people, name, thread["id"], thread["readers"])
    for message in game.get("messages", ()):
        _next_id(table, message["id"])
        unheard(server(message["who"], message["channel"]), message["text"])
    await table.env.settle()
    return server
