"""Every command that the bot defines, and ways of filling each one in."""

from discord import AppCommandOptionType as Type
from discord import app_commands

from bot import cogs

BIGGEST = 2**53 - 1
ANYTHING = "Anything"
# Numbers whose options are text, since they have suggestions.
NUMBERS = ("dice", "rate", "amount")

# Text that gets past parsing, by the name of an option or a form's field. A new name gets the first that is not here.
_TEXT = {
    "stats": "agility 4",
    "typed": "agility 4",
    "what": "Agility",
    "ranks": "Storm Call 0",
    "text": "Knack: a new idea",
    "value": "3",
    "dice": "1",
    "damage": "3",
    "bonuses": "rope +1",
    "link": "https://example.org/face.png",
    "deadline": "3d",
    "when": "3d",
    **dict.fromkeys(("rate", "amount", "advance", "total", "casting_value", "cost", "bonus", "modifier"), "5"),
    **dict.fromkeys(("effects", "done"), f"item {ANYTHING}"),
    "difficulty": "",
    "npcs": f"{ANYTHING}: agility 4",
    "mobs": "",
    "does": "",
    "both": "",
}


def text_for(name):
    return _TEXT.get(name, ANYTHING)


def leaves():
    """The commands that can be run, by their full names."""
    found = []
    for top in cogs.commands():
        found += top.walk_commands() if isinstance(top, app_commands.Group) else [top]
    return {each.qualified_name: each for each in found if isinstance(each, app_commands.Command)}


def menus():
    """The commands on a message's menu, by name."""
    return {each.name: each for each in cogs.menus()}


def values(option, things):
    """What to try in one option, the most ordinary first. `things` holds a user, role, channel and file."""
    if option.choices:
        return [choice.value for choice in option.choices]
    if option.type is Type.boolean:
        return [True, False] if option.required else [not option.default]
    if option.type is Type.integer:
        return [1, 0, -1, BIGGEST]
    if option.type is Type.string:
        odd = ["0", "-1", str(BIGGEST)] if option.name in NUMBERS else []
        return [text_for(option.name) or ANYTHING, *odd]
    return [things[option.type]]
