"""Discord's limits on commands, which discord.py mostly leaves unchecked, and the names that others rely on."""

import inspect
import re
import sys
from operator import attrgetter

import discord
import pytest

from bot.client import create_bot
from bot.services.spine.view_models import KINDS, ViewModel
from bot.ui.spine.cards import draw
from bot.ui.spine.links import Link
from tests.routes import KINDS as ROUTE_KINDS
from tests.sweeps import tree

BOT = create_bot("sqlite:///never-opened.db")
SLASH, MESSAGE_MENU = 1, 3
EVERY_PAYLOAD = {command.name: command.to_dict(BOT.tree) for command in BOT.tree.get_commands()}
PAYLOADS = {name: each for name, each in EVERY_PAYLOAD.items() if each["type"] == SLASH}
MENUS = {name: each for name, each in EVERY_PAYLOAD.items() if each["type"] != SLASH}
SUBCOMMAND, GROUP = 1, 2
GUILD, BOT_DM = 0, 1

# Optional options are in brackets.
FIXED = """
campaign create: name system; campaign export:; campaign import: file; campaign rules: [text] [file];
character create: name [stats];
sheet: [character]; ability propose: [name] [description]; ability buy: [ranks];
roll: what [modifier] [difficulty] [note] [secret] [character]; odds: what [modifier] [difficulty];
npc add: [name] [stats]; scene start: name; scene add: character [count]; scene status:; scene next:; scene end:;
attack: target using [goal] [kind] [modifier] [character]; defense: against using [character];
item add: name kind [value] [quality] [character]; spell add: name casting_value [effect] [damage];
spell grant: character spell; cast: spell dice [target] [character]; dispel: dice [character];
rune inscribe: item word [master]; gm set: character stats; gm xp: amount [character]; gm rest: [character];
undo: [entry]; turn open: [deadline]; turn report: character [text]; turn close:; orders: [first] [second] [both];
report: [turn]; domain set: character stats; domain staff: character role count;
domain expense: character name amount; domain tax: rate; domain show:; inbox:; log:; help:
"""
TYPES = dict.fromkeys(("modifier", "difficulty", "count", "amount", "rate", "dice", "casting_value"), "integer") | {
    "entry": "integer",
    "turn": "integer",
    "secret": "boolean",
    "master": "boolean",
    "file": "attachment",
}
CHOICES = {
    ("campaign create", "system"): ["demigod", "realm", "custom"],
    ("attack", "kind"): ["nonlethal", "lethal", "curse"],
    ("defense", "against"): ["melee", "ranged", "charm", "mental"],
    ("item add", "kind"): ["weapon", "armor", "shield", "other"],
    ("item add", "quality"): ["poor", "normal", "good", "master"],
}


def nodes(node, depth=0):
    yield node, depth
    for option in node.get("options", ()):
        yield from nodes(option, depth + 1)


@pytest.mark.parametrize("name", PAYLOADS)
def test_a_command_fits_discord(name):
    size = 0
    for node, depth in nodes(PAYLOADS[name]):
        options, choices = node.get("options", []), node.get("choices", [])
        assert re.fullmatch(r"[-_a-z0-9]{1,32}", node["name"])
        # discord.py fills a missing description with an ellipsis, and cuts a long one short with another.
        assert 3 <= len(node["description"]) <= 100, node["name"]
        assert not node["description"].endswith(("…", "...")), node["name"]
        assert len(options) <= 25
        assert len(choices) <= 25
        assert not (choices and node.get("autocomplete"))
        assert all(len(each["name"]) <= 100 and len(str(each["value"])) <= 100 for each in choices)
        assert node.get("max_length", 0) <= 6000
        assert depth <= 2 or node["type"] not in (SUBCOMMAND, GROUP)
        required = [bool(each.get("required")) for each in options]
        assert required == sorted(required, reverse=True), node["name"]
        size += len(node["name"] + node["description"] + "".join(f"{c['name']}{c['value']}" for c in choices))
    assert size <= 8000


def test_the_message_menu_fits_discord():
    assert MENUS.keys() == tree.menus().keys() == {"Add to story"}
    assert len(MENUS) <= 5
    for name, payload in MENUS.items():
        assert payload["type"] == MESSAGE_MENU
        assert len(name) <= 32
        assert not payload.get("description")
        assert not payload.get("options")


def test_the_bot_asks_for_little():
    assert len(PAYLOADS) <= 100
    assert BOT.intents == discord.Intents(guilds=True, guild_messages=True, message_content=True)
    unprivileged = create_bot("sqlite:///never-opened.db", reads_messages=False)
    assert unprivileged.intents == discord.Intents(guilds=True, guild_messages=True)
    for name, payload in EVERY_PAYLOAD.items():
        assert payload["integration_types"] == [GUILD]
        assert payload["contexts"] == ([GUILD, BOT_DM] if name in ("roll", "help") else [GUILD])


@pytest.mark.parametrize("signature", [" ".join(each.split()) for each in FIXED.split(";")])
def test_a_fixed_command_keeps_its_options(signature):
    name, _, listed = signature.partition(":")
    options = {option.display_name: option for option in tree.leaves()[name].parameters}
    assert [key for key in options if options[key].required] == [key for key in listed.split() if "[" not in key]
    for key in (each.strip("[]") for each in listed.split()):
        assert options[key].type.name == ("string" if options[key].autocomplete else TYPES.get(key, "string")), key
        assert [choice.value for choice in options[key].choices] == CHOICES.get((name, key), []), key
        assert options[key].max_value == 6000 or key != "text"


def test_every_route_fits_a_custom_id():
    """Ids from a campaign's counter and fingerprints have up to ten digits, and an interaction's id has 19."""
    for kind in ROUTE_KINDS.values():
        link = Link(kind.name, (2**32,) * kind.ids, page=9999)
        assert len(link.custom_id(2**52) + "#39") <= 100, kind.name
        if kind.request:
            link = Link(kind.name, link.ids, 2**52, page=99, stamp=(2**32, 2**62) if kind.is_form else (2**62,))
            assert len(link.custom_id(2**52)) <= 100, kind.name
            assert Link.read(link.custom_id(2**52)) == link


def test_whatever_reaches_a_card_can_be_drawn():
    ours = (each for each in ViewModel.__subclasses__() if each.__module__.startswith("bot."))
    undrawn = {each for each in ours if draw.dispatch(each) is draw.dispatch(object)}
    assert not undrawn & set(KINDS.values())
    # The rest must be made into a form or a file, be a part of something else, or be fetched for the ui's own use.
    modules = [module for name, module in list(sys.modules.items()) if name.startswith(("bot.ui.", "bot.cogs."))]
    users = [each for module in modules for each in vars(module).values() if inspect.isfunction(each)]
    for module in modules:
        fetched = re.findall(r"fetch\(\s*interaction,\s*(?:lambda ctx: )?([\w.]+)", inspect.getsource(module))
        # A local name, such as `ctx` or a parameter, is no service.
        users += (attrgetter(service)(module) for service in fetched if hasattr(module, service.partition(".")[0]))
    taken = [
        shape for each in (*users, *ViewModel.__subclasses__()) for shape in inspect.get_annotations(each).values()
    ]
    assert [each for each in undrawn if each not in taken] == []
