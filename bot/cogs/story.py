"""The command /story, and the message menu Add to story."""

import discord
from discord import app_commands

from bot.ui.spine.interactions import Interaction
from bot.ui.story import cards


@app_commands.command()
async def story(interaction: Interaction, on: bool = True) -> None:
    """GM: keep what the table writes in this channel or forum, and make the actions in its brackets

    Args:
        on: False stops reading it
    """
    await cards.switch(interaction, on)


@app_commands.context_menu(name="Add to story")
async def add_to_story(interaction: Interaction, message: discord.Message) -> None:
    await cards.add(interaction, message)
