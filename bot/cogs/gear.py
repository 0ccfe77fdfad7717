"""The commands /item and /rune."""

from typing import Annotated

from discord import app_commands

from bot.cogs.options import Anyone, Mine, Pc
from bot.services.games.realm.runes import Inscribe
from bot.services.play import gear
from bot.services.play.gear import AddGear
from bot.store.models.items import ItemKind
from bot.ui.spine.interactions import Interaction, act
from bot.ui.spine.suggestions import Suggest
from rules.realm.runes import Quality

group = app_commands.Group(name="item", description="Weapons, armor and anything else that a character owns")
rune = app_commands.Group(name="rune", description="Realm: words of power")
Item = Annotated[str, Suggest(gear.suggest)]


@group.command()
async def add(
    interaction: Interaction,
    name: str,
    kind: ItemKind,
    value: str | None = None,
    quality: Quality | None = None,
    character: Mine | None = None,
    count: int | None = None,
    ranged: bool | None = None,
    announce: bool = False,
) -> None:
    """Add gear to a draft. After approval, only the GM does

    Args:
        name: What it is called
        kind: In Realm it is worn at once if nothing of its kind is. In Demigod any will do
        value: Realm: damage or armor, such as 3, SB or SB+1
        quality: This sets how many runes it can bear
        character: Your active character if left out
        count: How many. They join any that are there already
        ranged: Whether it hits with Ballistic Skill. Bows, slings and guns do by default
        announce: Tell the table, even from a private place
    """
    request = AddGear(
        character=character,
        name=name,
        kind=kind,
        value=value or "",
        count=count,
        quality=quality,
        ranged=ranged,
        announce=announce,
    )
    await act(interaction, request.run)


@group.command()
async def edit(
    interaction: Interaction,
    item: Item,
    value: str | None = None,
    quality: Quality | None = None,
    ranged: bool | None = None,
    character: Mine | None = None,
) -> None:
    """Change an item's numbers. After approval, only the GM does

    Args:
        item: Which one
        value: Realm: damage or armor, such as 3, SB or SB+1
        quality: Its quality
        ranged: Whether it hits with Ballistic Skill
        character: Your active character if left out
    """
    await act(interaction, gear.edit, item, value, quality, ranged, character)


@group.command()
async def equip(interaction: Interaction, item: Item, worn: bool = True, character: Mine | None = None) -> None:
    """Realm: wear or wield an item, or put it away

    Args:
        item: Which one
        worn: False puts it away
        character: Your active character if left out
    """
    await act(interaction, gear.equip, item, worn, character)


@group.command()
async def give(interaction: Interaction, item: Item, to: Anyone, character: Mine | None = None, count: int = 1) -> None:
    """Hand an item to someone else

    Args:
        item: Which one
        to: Who gets it
        character: Who has it. Your active character if left out
        count: How many. One if left out
    """
    await act(interaction, gear.give, item, to, character, count)


@group.command()
async def remove(interaction: Interaction, item: Item, character: Mine | None = None, count: int = 1) -> None:
    """Take an item off the sheet

    Args:
        item: Which one
        character: Your active character if left out
        count: How many. One if left out
    """
    await act(interaction, gear.remove, item, character, count)


@rune.command()
async def inscribe(
    interaction: Interaction, item: Item, word: str, master: bool = False, character: Pc | None = None
) -> None:
    """Order a rune for this month. It takes the smith's whole month

    Args:
        item: What to inscribe
        word: The word of power
        master: A master word, which takes 2 slots
        character: Your active character if left out
    """
    await act(interaction, Inscribe(character=character, item=item, word=word, master=master).run)
