"""The JSON that Discord sends, cut down to the fields that discord.py reads."""

from dataclasses import dataclass

import discord

from bot.demo.table import as_entered, as_opened, boxes_of

BOT_ID = 900_000_000_000_000_001
NUMBERS_AS_TEXT = {("gm xp", "amount"), ("cast", "dice"), ("dispel", "dice"), ("domain tax", "rate")}
WHEN = "2026-01-01T00:00:00+00:00"
MAY = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    manage_webhooks=True,
    read_message_history=True,
)
# An application's flags for the Message Content intent: once it is verified, and while it is in few servers.
CONTENT_APPROVED, CONTENT_LIMITED = 1 << 18, 1 << 19


def user(user_id, name="Turnwright"):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": user_id == BOT_ID}


def member(user_id, name="Turnwright", manager=False):
    permissions = MAY | discord.Permissions(manage_guild=manager)
    return {
        "user": user(user_id, name),
        "roles": [],
        "joined_at": WHEN,
        "flags": 0,
        "permissions": str(permissions.value),
    }


def application(flags):
    return {
        "id": str(BOT_ID),
        "name": "Turnwright",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1, "host"),
        "verify_key": "",
        "flags": flags,
    }


def channel(place, archived=False):
    common = {"id": str(place.id), "guild_id": str(place.guild_id), "name": f"channel-{place.id}"}
    if place.parent_id is None:
        return common | {"type": 0, "position": 0, "permission_overwrites": []}
    return common | {
        "type": 11,
        "parent_id": str(place.parent_id),
        "owner_id": str(BOT_ID),
        "message_count": 0,
        "member_count": 0,
        "thread_metadata": {"archived": archived, "auto_archive_duration": 1440, "archive_timestamp": WHEN},
    }


def guild(guild_id, places):
    return {
        "id": str(guild_id),
        "name": f"guild-{guild_id}",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 1,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": str(MAY.value), "colors": {}}],
        "members": [member(BOT_ID)],
        "channels": [channel(each) for each in places if each.parent_id is None],
        "threads": [channel(each) for each in places if each.parent_id is not None],
    }


def message(sent):
    return {
        "id": str(sent.id),
        "channel_id": str(sent.channel_id),
        "author": user(BOT_ID),
        "type": 0,
        "content": sent.body.get("content") or "",
        "components": [] if sent.files else sent.body.get("components", []),
        "flags": sent.body.get("flags", 0) | (64 if sent.private else 0),
        "timestamp": WHEN,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
    }


def in_history(sent, with_content):
    """Any message, as a channel's history has it. Without the intent, only the bot's own have their text."""
    if sent.author is None:
        name = sent.body.get("username")
        named = {"author": user(sent.sent_through["webhook_id"], name)} if name else {}
        return message(sent) | sent.sent_through | named
    hidden = {} if with_content else {"content": ""}
    return message(sent) | {"author": user(sent.author.id, sent.author.name)} | hidden


def on_gateway(sent, guild_id, with_content):
    """Unlike the history, the gateway gives the guild and the author's roles."""
    roles = {} if sent.sent_through else {"member": {"roles": [], "joined_at": WHEN, "flags": 0}}
    return in_history(sent, with_content) | {"guild_id": str(guild_id)} | roles


def webhook(place, token):
    """A channel has one webhook at most, so the two share an id."""
    ids = {"id": str(place.id), "channel_id": str(place.id), "guild_id": str(place.guild_id)}
    return ids | {"type": 1, "name": "Turnwright", "token": token, "user": user(BOT_ID)}


@dataclass(frozen=True)
class Upload:
    id: str
    filename: str
    size: int
    url: str


def command(name, options, focused=None):
    """An option is text, a number, true or false, a person or an upload."""
    given, users, uploads = [], {}, {}
    for key, value in options.items():
        value = str(value) if (name, key) in NUMBERS_AS_TEXT else value
        kind = {str: 3, int: 4, bool: 5, Upload: 11}.get(type(value), 6)
        if kind == 6:
            users[str(value.id)] = user(value.id, value.name)
        elif kind == 11:
            uploads[value.id] = vars(value) | {"proxy_url": value.url}
        given.append({"name": key, "type": kind, "value": str(value.id) if kind in (6, 11) else value})
        if key == focused:
            given[-1]["focused"] = True
    top, _, sub = name.partition(" ")
    nested = [{"type": 1, "name": sub, "options": given}] if sub else given
    return {"id": "1", "type": 1, "name": top, "options": nested, "resolved": {"users": users, "attachments": uploads}}


def form(modal, values):
    """As in Discord, a box that is left alone is sent with what it opened with. A list is picked from by label."""
    controls = []
    wanted = as_opened(modal) | values
    for name, box in boxes_of(modal).items():
        entered = as_entered(box, wanted[name]) if name in wanted else None
        value = {"values": entered or []} if box["type"] == 3 else {"value": entered or ""}
        controls.append({"type": 18, "component": {"type": box["type"], "custom_id": name, **value}})
    assert values.keys() <= boxes_of(modal).keys(), values
    return {"custom_id": modal["custom_id"], "components": controls}


def interaction(interaction_id, token, kind, person, data, source=None):
    return {
        "id": str(interaction_id),
        "application_id": str(BOT_ID),
        "type": kind,
        "token": token,
        "version": 1,
        "guild_id": str(person.place.guild_id),
        "channel": channel(person.place),
        "member": member(person.id, person.name, person.manager),
        "app_permissions": str(MAY.value),
        "attachment_size_limit": 10 * 2**20,
        "data": data,
    } | ({"message": message(source)} if source else {})
