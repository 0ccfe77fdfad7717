"""Set-ups that many plays start from, and ways to look at what happened."""

import json
import re

import discord
from simcord.backend import serializers

from bot.demo.table import boxes_of, buttons_of, plain, text_of
from bot.ui.home import gm_buttons
from bot.ui.spine.layout import COLORS


def entry_of(seen):
    return int(re.findall(r"#(\d+)", seen.text)[-1])


def refused(seen, *phrases):
    """A refusal is private and red, has no journal number, and says why."""
    assert seen.private, seen
    cards = [part for message in seen.messages for part in message.components if isinstance(part, discord.Container)]
    assert COLORS["bad"] in [card.accent_color.value for card in cards], seen
    assert not re.search(r"^Log #\d+$", seen.text, re.MULTILINE), seen
    assert all(phrase in seen for phrase in phrases), seen
    return True


def in_public(channel):
    return "\n".join(text_of(message) for message in channel.history())


def latest(sitter, phrase):
    """The text of the newest message that the sitter can see with this phrase in it."""
    return [text for message in sitter.history if phrase in (text := text_of(message))][-1]


def labels(sitter):
    return [button.label for message in sitter.history for button in buttons_of(message)]


def pinged(table):
    """Everyone whom the bot has allowed a message to ping, oldest first."""
    posts = [each.json for each in table.env.http_requests if each.method == "POST" and isinstance(each.json, dict)]
    # An edit repeats its message's mentions, and notifies nobody.
    bodies = [body for body in posts if body.get("type") != discord.InteractionResponseType.message_update.value]
    allowed = [
        body.get("allowed_mentions") or (body.get("data") or {}).get("allowed_mentions") or {} for body in bodies
    ]
    assert not any(each.get("parse") for each in allowed)
    return [int(user) for each in allowed for user in each.get("users", ())]


async def read_all(sitter, seen):
    """The text of every page."""
    pages = [seen.text]
    while "Next" in seen.buttons:
        seen = await sitter.press("Next", seen)
        pages.append(seen.text)
    return "\n".join(pages)


async def attachment(seen, nth=0):
    return await [each for message in seen.messages for each in message.attachments][nth].read()


async def exported(gm):
    return json.loads(await attachment(await gm("campaign export")))


async def suggestions(sitter, command, option, typed="", **filled):
    return [each["name"] for each in await sitter.actor.autocomplete(sitter.channel, command, option, typed, **filled)]


def offered(opened, field):
    """The choices in one list of a form, each with what is said of it. A row is given by its label, and not its id."""
    options = boxes_of(opened.result.modal)[field]["options"]
    return {each["label" if each["value"].isdecimal() else "value"]: each.get("description", "") for each in options}


def box_labels(opened):
    return [each["label"] for each in opened.result.modal["components"] if "label" in each]


def intro_of(opened):
    """What a form says above its boxes."""
    return plain("".join(each.get("content", "") for each in opened.result.modal["components"]))


def custom_id(seen, label):
    return next(each.custom_id for message in seen.messages for each in buttons_of(message) if each.label == label)


async def replay(sitter, button_id):
    """Press a button by its id alone, as a second quick tap does when the first has already redrawn the message."""
    button = {"type": 2, "style": 2, "label": "as it was", "custom_id": button_id}
    backend = sitter.table.env.backend
    backend.create_message(sitter.channel.id, backend.bot_user.id, "", components=[{"type": 1, "components": [button]}])
    await sitter.table.env.settle()
    return await sitter.press("as it was")


async def send_again(sitter, opened, **values):
    """Discord leaves a form open if its answer is late, so it can be sent twice. SimCord has to be told so."""
    opened.result._interaction.modal_consumed = False
    return await sitter.fill(opened, **values)


async def new_thread(sitter, name, private=False, members=(), with_the_bot=True):
    backend, kind = sitter.table.env.backend, 12 if private else 11
    thread = backend.create_thread(sitter.channel.id, name, sitter.actor.id, type=kind, broadcast=with_the_bot)
    for user_id in (*(member.actor.id for member in members), *([backend.bot_user.id] if with_the_bot else [])):
        backend.add_thread_member(thread.id, user_id)
    await sitter.table.env.settle()
    return next(each for each in sitter.channel.threads if each.id == thread.id)


async def private_channel(table, name, *readers, with_the_bot=True, **options):
    """`readers` are sitters or roles."""
    let_in = [*(getattr(each, "actor", each) for each in readers), *([table.guild.me] if with_the_bot else [])]
    allowed = {each: discord.PermissionOverwrite(view_channel=True) for each in let_in}
    hidden = {table.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    channel = table.guild.create_text_channel(name, overwrites=hidden | allowed, **options)
    await table.env.settle()
    return channel


async def confirm(gm, command, **options):
    return await gm.press("Confirm", await gm(command, **options))


async def demigods(table, *names):
    """A Demigod campaign with an approved character for each name: Might 4, Wits 3, Agility 3, Eminence 2."""
    await table.gm("campaign create", name="Olympus", system="demigod")
    return [await join(table, name, "might 4, wits 3, agility 3, eminence 2") for name in names]


async def realm(table, *names):
    """A Realm campaign with an approved character for each name: WS 45, BS 35, S 34, T 42, Ag 30, so 14 wounds."""
    await table.gm("campaign create", name="The Marches", system="realm")
    return [await join(table, name, "WS 45 BS 35 S 34 T 42 Ag 30") for name in names]


async def join(table, name, stats):
    player = table.seat(f"{name.lower()}_player")
    await player("character create", name=name, stats=stats)
    await table.gm("character approve", character=name)
    return player


async def teach(table, player, who, **abilities):
    """Give each ability its (tier, rank)."""
    for name, (tier, _) in abilities.items():
        await player("ability propose", name=name.replace("_", " "), description=f"All about {name}")
        await table.gm("ability tier", character=who, name=name.replace("_", " "), decision=str(tier))
    ranks = ", ".join(f"{name.replace('_', ' ')} {rank}" for name, (_, rank) in abilities.items() if rank)
    return await player("ability buy", ranks=ranks) if ranks else None


def successes(count, pool):
    """Faces for a pool with that many successes."""
    return [8] * count + [2] * (pool - count)


async def all_that_reaches(outsider, *channels):
    """Everything that someone can read: the table, any other channels, and what they can ask the bot for."""
    texts = [in_public(each) for each in (outsider.table.channel, *channels)]
    texts += [await read_all(outsider, await outsider(command)) for command in ("log", "party", "inbox")]
    for command, options in (("campaign chronicle", {"edition": "player"}), ("privacy export", {})):
        texts.append((await attachment(await outsider(command, **options))).decode())
    # A picture's encoding can spell any short word by chance.
    return re.sub(r"base64,[^\"]+", "", "\n".join(texts))


def requests(table, method):
    """The path and body of each request of that method that the bot has made."""
    sent = (each for each in table.env.http_requests if each.method == method and isinstance(each.json, dict))
    return [(each.path, each.json.get("data") or each.json) for each in sent]


async def archive(table, thread):
    """As Discord does when a thread has been idle."""
    backend = table.env.backend
    backend.get_thread(thread.id).thread_metadata.archived = True
    backend.emit("THREAD_UPDATE", serializers.thread_payload(backend, backend.get_thread(thread.id)))
    await table.env.settle()


async def menu_with(sitter, label):
    """The card behind More that has the button. A GM's is in one of its menus."""
    more = await sitter.press("More", await sitter("play"))
    for menu in [each for each in gm_buttons.MENUS if each in more.buttons and label not in more.buttons]:
        card = await sitter.press(menu, await sitter.press("More", await sitter("play")))
        if label in card.buttons:
            return card
    return more


async def from_more(sitter, label):
    return await sitter.press(label, await menu_with(sitter, label))


async def from_home(sitter, label):
    """Presses a button on the home card or, if that has no room for it, behind More."""
    home = await sitter("play")
    return await (sitter.press(label, home) if label in home.buttons else from_more(sitter, label))


async def inbox_page(sitter, label):
    """The first page that has the button."""
    page = await sitter("inbox")
    while label not in page.buttons:
        page = await sitter.press("Next", page)
    return page


async def from_inbox(sitter, label):
    return await sitter.press(label, await inbox_page(sitter, label))


async def decide(sitter, opener, label):
    """Press a button on the first card that has it, among those that the inbox's `opener` buttons show."""
    return await sitter.press(label, await decision(sitter, opener, label))


async def decision(sitter, opener, label):
    page = await sitter("inbox")
    while True:
        for nth in range(page.buttons.count(opener)):
            if label in (card := await sitter.press(opener, page, nth)).buttons:
                return card
        page = await sitter.press("Next", page)


async def rule_on_curse(gm, ruling):
    return await gm.fill(await from_inbox(gm, "Rule"), ruling=ruling)


async def rule_on_rune(gm, **numbers):
    """The first rune in the queue succeeds."""
    card = await gm("turn resolve")
    while "Rune succeeds" not in card.buttons:
        card = await gm.press("Skip", card)
    return await gm.fill(await gm.press("Rune succeeds", card), **numbers)


async def aim(gm, opened, targets=None, weapons=None, **others):
    """Sends the NPCs' form. `targets` and `weapons` are by the NPC's name, which starts the label of its box."""
    boxes = {re.sub(r" ×[0-9]+", "", each["label"]): each["component"] for each in opened.result.modal["components"]}
    picks = {f"{npc}: whom to attack": picked for npc, picked in (targets or {}).items()}
    picks |= {f"{npc}: with": picked for npc, picked in (weapons or {}).items()}
    return await gm.fill(opened, **{boxes[label]["custom_id"]: picked for label, picked in picks.items()}, **others)
