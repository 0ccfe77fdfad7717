"""The commands /spell, /cast and /dispel."""

from typing import Annotated

from discord import app_commands

from bot.cogs.options import Anyone, Mine
from bot.services.games.realm import dispels, magic, spells
from bot.services.games.realm.curses import WriteCurseTable
from bot.services.games.realm.dispels import Dispel
from bot.services.games.realm.menus import CastSpell
from bot.services.games.realm.spells import OfferSpells, TeachSpell, WriteSpell
from bot.ui.spine.forms import ask
from bot.ui.spine.interactions import Interaction, act
from bot.ui.spine.suggestions import Suggest

group = app_commands.Group(name="spell", description="Realm: the spell list and the Curse of the Magi")
Listed = Annotated[str, Suggest(spells.suggest_listed)]


@group.command()
async def add(
    interaction: Interaction,
    name: str,
    casting_value: int,
    effect: str | None = None,
    damage: str | None = None,
    does: str | None = None,
    lasting: bool | None = None,
    ease_in_armor: bool | None = None,
) -> None:
    """GM: write a spell, or rewrite the one of that name

    Args:
        name: What it is called
        casting_value: The sum that it needs
        effect: What it does, in words
        damage: What it adds to its d10, such as "3" or "1 + 2 per die"
        does: To its target: "wounds +4", "armor +2" or "condition Slowed: -10 until scene". Or "none"
        lasting: It stays in force, and can be dispelled later
        ease_in_armor: Armor and shields do not hinder it
    """
    request = WriteSpell(
        name=name,
        casting_value=casting_value,
        damage=damage or "",
        effect=effect or "",
        does=does or "",
        lasting=lasting,
        ease_in_armor=ease_in_armor,
        rewrite=True,
    )
    await act(interaction, request.run)


@group.command()
async def grant(interaction: Interaction, character: Anyone, spell: Listed, forget: bool = False) -> None:
    """GM: teach a wizard a spell

    Args:
        character: The wizard
        spell: The spell
        forget: Take it away instead
    """
    await act(interaction, TeachSpell(spell=spell, character=character, forget=forget).run)


@group.command()
async def offer(
    interaction: Interaction,
    character: Anyone,
    choices: Annotated[str, Suggest(spells.suggest_listed, several=True)],
    count: int = 1,
) -> None:
    """GM: let a wizard pick from a list of spells

    Args:
        character: The wizard
        choices: The spells on offer, with commas between
        count: How many they may pick
    """
    await act(interaction, OfferSpells(character=character, choices=choices, count=count).run)


@group.command()
async def end(interaction: Interaction, spell: Annotated[str, Suggest(dispels.suggest_lasting)]) -> None:
    """GM: end a lasting spell

    Args:
        spell: Which one
    """
    await act(interaction, dispels.end, spell)


@group.command()
async def table(interaction: Interaction) -> None:
    """GM: write a table of Curses to draw from, so that nobody waits for a ruling"""
    await ask(interaction, WriteCurseTable())


@app_commands.command()
async def cast(
    interaction: Interaction,
    spell: Annotated[str, Suggest(magic.suggest_known)],
    dice: Annotated[int, Suggest(magic.suggest_dice, number="The number of dice")],
    target: Annotated[str, Suggest(magic.suggest_targets)] | None = None,
    character: Mine | None = None,
    modifier: int = 0,
    secret: bool = False,
) -> None:
    """Realm: cast a spell

    Args:
        spell: One that you know
        dice: From 1 to your Power. The suggestions show each one's chances
        target: Whom it is cast at, or in a battle which wing
        character: Your active character if left out
        modifier: Added to the sum
        secret: Show only you and the GMs. Not in a scene or a battle
    """
    request = CastSpell(character=character, spell=spell, dice=dice, target=target, modifier=modifier, secret=secret)
    await act(interaction, request.run)


@app_commands.command()
async def dispel(
    interaction: Interaction,
    dice: Annotated[int, Suggest(dispels.suggest_dice, number="The number of dice")],
    character: Mine | None = None,
    spell: Annotated[str, Suggest(dispels.suggest)] | None = None,
) -> None:
    """Realm: spend your action to dispel a spell from this round, or a lasting one

    Args:
        dice: From 1 to your Power. The suggestions show each one's chances
        character: Your active character if left out
        spell: The latest enemy spell if left out
    """
    await act(interaction, Dispel(character=character, spell=spell, dice=dice).run)
