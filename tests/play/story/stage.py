"""Set-ups for the story's tests, and ways to look at what it has kept."""

import json

from sqlalchemy import text

from bot.demo.table import text_of
from bot.store.tables import metadata
from tests.play.scenery import attachment, demigods, realm, teach


async def ambush(table):
    """A Realm story in which Bob, who has a sword, and Mira, who has Firebolt, face an Ogre."""
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("item add", name="Sword", kind="weapon", value="SB", character="Bob")
    await gm("gm set", character="Mira", stats="power 3")
    await gm("spell add", name="Firebolt", casting_value=8, damage="3")
    await gm("spell grant", character="Mira", spell="Firebolt")
    await gm("npc add", name="Ogre", stats="WS 40 S 40 T 30, wounds 12")
    await gm("scene start", name="The Ford", who="Bob, Mira, Ogre")
    await gm("story")
    return bob, mira


async def temple(table):
    """A Demigod story in which Kara, who has Storm Call, and Orin face a Titan."""
    kara, orin = await demigods(table, "Kara", "Orin")
    await teach(table, kara, "Kara", Storm_Call=(2, 1))
    await table.gm("npc add", name="Titan", stats="might 3")
    await table.gm("scene start", name="The Temple", who="Kara, Orin, Titan")
    await table.gm("story")
    return kara, orin


async def talking(table):
    """A Realm story with Bob and Mira, and no scene."""
    players = await realm(table, "Bob", "Mira")
    await table.gm("story")
    return players


def replies_to(sitter, message):
    """The text of the bot's replies to a message."""
    replies = (each for each in sitter.history if each.reference and each.reference.message_id == message.id)
    return "\n".join(map(text_of, replies))


async def posts(table):
    """The speaker and the words of each post that the campaign holds, oldest first."""
    export = json.loads(await attachment(await table.gm("campaign export")))
    events = (told["event"] for entry in export["journal"] for told in entry["events"])
    return [
        (each["data"]["who"], each["data"]["text"])
        for each in events
        if each["kind"] == "post" and each["data"]["text"]
    ]


async def stored(table):
    """Every row of every table, as text."""

    def dump(session):
        return repr([session.execute(text(f"SELECT * FROM {name}")).all() for name in metadata.tables])

    return await table.env.bot.database.read(dump)


async def chronicle(sitter, edition="public"):
    return (await attachment(await sitter("campaign chronicle", edition=edition))).decode()


def unheard(sitter, words):
    """A message that is written while the bot is down."""
    return sitter.table.env.backend.create_message(sitter.channel.id, sitter.actor.id, words, broadcast=False)


async def proxied(sitter, words, *reposts):
    """A message, its reposts by name and its deletion, all of which come before the bot has dealt with the first."""
    backend, channel = sitter.table.env.backend, sitter.channel
    hook = sitter.table.guild.create_webhook(channel, "Tupperhook")._webhook
    original = backend.create_message(channel.id, sitter.actor.id, words)
    sent = [
        backend.create_message(channel.id, hook.webhook_user_id, text, webhook_id=hook.id, author_name=name)
        for name, text in reposts
    ]
    backend.delete_message(channel.id, original.id)
    await sitter.table.env.settle()
    return sent
