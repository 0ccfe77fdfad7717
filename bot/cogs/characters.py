"""The commands /character, /sheet, /party and /npc."""

from typing import Annotated

import discord
from discord import app_commands

from bot.cogs.options import Anyone, Mine, Pc
from bot.services.play import characters, npcs
from bot.services.play.npcs import AddNpcs
from bot.services.play.sheet_requests import CreateCharacter, EditStats, SendBack
from bot.services.table import roster
from bot.ui.play import shared_sheets
from bot.ui.spine.forms import act_or_ask, ask
from bot.ui.spine.interactions import Interaction, act, look, person, serve
from bot.ui.spine.suggestions import Suggest
from rules.npc_lists import ListedNpc

group = app_commands.Group(name="character", description="Make and look after characters")
npc = app_commands.Group(name="npc", description="The GM's characters")


@group.command()
async def create(
    interaction: Interaction, name: str, stats: str | None = None, player: discord.User | None = None
) -> None:
    """Make a character, who can play at once

    Args:
        name: Their name
        stats: Final values, such as "might 4, wits 3" or "WS 35 BS 30 T 42". You can set them later
        player: GM: make it for this player
    """
    await act(interaction, CreateCharacter(name=name, typed=stats or "", player=person(player)).run)


@group.command()
async def edit(
    interaction: Interaction, stats: str | None = None, name: str | None = None, character: Pc | None = None
) -> None:
    """Change a draft, or spend a new attribute point. With no options, opens a form

    Args:
        stats: The final values that change, such as "might 5"
        name: A new name
        character: Your active character if left out
    """
    await act_or_ask(interaction, EditStats(character=character, typed=stats, name=name), stats or name)


@group.command()
async def approve(interaction: Interaction, character: Pc, send_back: str | None = None) -> None:
    """GM: approve a sheet, or send it back

    Args:
        character: Whose sheet
        send_back: What should change. This unfreezes the draft instead of approving it
    """
    if send_back is None:
        await act(interaction, characters.approve, character)
    else:
        await act(interaction, SendBack(character=character, note=send_back).run)


@group.command()
async def switch(interaction: Interaction, character: Pc) -> None:
    """Choose which of your characters you are playing

    Args:
        character: The one to play
    """
    await act(interaction, characters.switch, character)


@group.command()
async def portrait(interaction: Interaction, link: str, character: Mine | None = None) -> None:
    """Set the picture that /say shows

    Args:
        link: An https link to a picture, or none
        character: Your active character if left out
    """
    await act(interaction, characters.set_portrait, link, character)


@group.command()
async def give(interaction: Interaction, character: Anyone, player: discord.User | None = None) -> None:
    """GM: hand a PC to another player, or let a player run an NPC as their champion

    Args:
        character: The PC or NPC
        player: Who runs them now. Leave it out to take an NPC back
    """
    await act(interaction, characters.give, character, person(player))


@group.command()
async def retire(interaction: Interaction, character: Mine, back: bool = False) -> None:
    """Take a character out of play. Their story is kept

    Args:
        character: Who retires
        back: GM: bring a retired character back instead
    """
    await act(interaction, characters.retire, character, back)


@app_commands.command()
async def sheet(interaction: Interaction, character: Mine | None = None, share: bool = False) -> None:
    """See a character's sheet

    Args:
        character: Your active character if left out
        share: Post it for the channel to see, without what was given in private
    """
    if share:
        await serve(interaction, lambda: shared_sheets.share(interaction, character))
    else:
        await look(interaction, characters.sheet, character)


@app_commands.command()
async def party(interaction: Interaction) -> None:
    """How everyone stands, at a glance"""
    await look(interaction, characters.party)


@npc.command()
async def add(
    interaction: Interaction,
    name: str | None = None,
    stats: str | None = None,
    ally: bool = False,
    hidden: bool = False,
    weapon: str = "",
) -> None:
    """GM: make an NPC, kept for reuse. With no options, a form takes several, or a pasted table

    Args:
        name: Their name
        stats: Such as "level 3, might 6, Stone Skin 2" or "WS 35 T 30, wounds 8, armor 1, power 2"
        ally: They are on the party's side
        hidden: Keep their numbers off cards
        weapon: Realm: such as "Club SB+2" or "Bow"
    """
    if name and (stats or weapon):
        await act(interaction, AddNpcs(npcs=ListedNpc(1, name, stats or "", weapon), ally=ally, hidden=hidden).run)
    else:
        # The form opens on whatever was given.
        begun = ""
        if name or stats or weapon:
            begun = f"{name or ''}: {stats or ''}"
        if weapon:
            begun += f", weapon {weapon}"
        await ask(interaction, AddNpcs(npcs=begun, ally=ally, hidden=hidden))


@npc.command(name="edit")
async def edit_npc(
    interaction: Interaction,
    character: Annotated[str, Suggest(roster.suggest_npcs)],
    ally: bool | None = None,
    hidden: bool | None = None,
    name: str | None = None,
) -> None:
    """GM: change an NPC's side, name or secrecy. /gm set changes their numbers

    Args:
        character: The NPC
        ally: Whether they are on the party's side
        hidden: Whether their numbers stay off cards
        name: A new name
    """
    await act(interaction, npcs.edit, character, ally, hidden, name)


@npc.command(name="list")
async def list_npcs(interaction: Interaction) -> None:
    """GM: see every NPC"""
    await look(interaction, npcs.listing)
