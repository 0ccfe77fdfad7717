"""The commands /play, /inbox, /log, /say, /help and /rules."""

from typing import Annotated

import discord
from discord import app_commands

from bot.cogs.options import Mine, Text
from bot.services import jobs
from bot.services.history import log
from bot.services.home import guide, inbox, play, rulebook
from bot.services.posts.say import EditPost, Say, deleting_latest
from bot.ui.history import search as log_search
from bot.ui.spine.forms import act_or_ask
from bot.ui.spine.interactions import Interaction, do, look, person, serve
from bot.ui.spine.suggestions import Suggest


@app_commands.command(name="play")
async def show_home(interaction: Interaction) -> None:
    """Where you stand, what waits on you, and buttons for all that you can do now"""
    await look(interaction, play.home)


@app_commands.command(name="inbox")
async def show_inbox(interaction: Interaction) -> None:
    """Everything that waits on you, oldest first, each with a fresh button"""
    await do(interaction, jobs.browsing(inbox.inbox))


@app_commands.command(name="log")
async def show_log(
    interaction: Interaction,
    entry: int | None = None,
    player: discord.User | None = None,
    fairness: bool = False,
    search: str | None = None,
) -> None:
    """What has happened, newest first

    Args:
        entry: One entry in full, by the number on its card
        player: Only what this person did
        fairness: Show how the dice have fallen, against what is expected
        search: Only entries with all of these words or names
    """
    if search and entry is None and not fairness:
        await serve(interaction, lambda: log_search.begin(interaction, search, person(player)))
    else:
        await look(interaction, log.browse, entry, person(player), fairness)


@app_commands.command()
async def say(
    interaction: Interaction,
    text: Text | None = None,
    character: Mine | None = None,
    edit: bool = False,
    delete: bool = False,
) -> None:
    """Post under your character's name and portrait

    Args:
        text: The post, with actions written like [[2d6]] or [[attack Ogre]]. Opens a form if left out
        character: Your active character if left out. A GM can speak as anyone, and with none narrates
        edit: Change your last post in this channel instead. That never rolls again
        delete: Delete your last post in this channel instead. Asks first
    """
    if delete:
        await look(interaction, deleting_latest, character)
        return
    request = (EditPost if edit else Say)(character=character, text=text or "")
    await act_or_ask(interaction, request, text)


@app_commands.command(name="help")
@app_commands.allowed_contexts(guilds=True, dms=True)
async def show_help(interaction: Interaction) -> None:
    """How to play, and your next step"""
    await do(interaction, jobs.browsing(guide.guide))


@app_commands.command()
async def rules(interaction: Interaction, topic: Annotated[str, Suggest(rulebook.suggest)] | None = None) -> None:
    """Look up a rule, as this campaign plays it

    Args:
        topic: A topic, or a word to look for
    """
    await do(interaction, jobs.browsing(rulebook.look_up, topic))
