"""The commands /map and /place."""

from typing import Annotated

import discord
from discord import app_commands

from bot.cogs.options import Anyone, Mine
from bot.services.places import maps
from bot.services.places.place_edits import SetPlace
from bot.services.places.region_paste import PasteRegion
from bot.services.places.shared_places import SharePlace
from bot.ui.places.region_paste import read_file
from bot.ui.spine.forms import ask
from bot.ui.spine.interactions import Interaction, act, look
from bot.ui.spine.suggestions import Suggest

places = app_commands.Group(name="place", description="Named, linked places")
AnyPlace = Annotated[str, Suggest(maps.suggest_all)]


@app_commands.command(name="map")
async def show_map(
    interaction: Interaction, place: Annotated[str, Suggest(maps.suggest)] | None = None, character: Mine | None = None
) -> None:
    """The places that you know, and what you have found there. A GM sees them all

    Args:
        place: One to look at
        character: Whose map. Your active character's if left out, or for a GM the truth
    """
    if place is None:
        await look(interaction, maps.whole, character)
    else:
        await look(interaction, maps.one, character, place)


@places.command()
async def share(
    interaction: Interaction,
    place: Annotated[str, Suggest(maps.suggest_shared)],
    character: Anyone,
    teller: Mine | None = None,
) -> None:
    """Tell someone what you know of a place. Only the two of you and the GM can see it

    Args:
        place: Which one
        character: Whom you tell
        teller: Your active character if left out
    """
    await act(interaction, SharePlace(teller=teller, place=place, character=character).run)


@places.command(name="set")
async def set_place(
    interaction: Interaction,
    name: AnyPlace,
    truth: str | None = None,
    links: Annotated[str, Suggest(maps.suggest_all, several=True)] | None = None,
    terrain: str | None = None,
    owner: Anyone | None = None,
    population: str | None = None,
    resources: str | None = None,
    rename: str | None = None,
    remove: bool = False,
) -> None:
    """GM: make, edit, rename or remove a place. "none" clears an option

    Args:
        name: What it is called
        truth: What is really there. Only GMs ever see it
        links: All the places next to it, with commas between
        terrain: Such as "marsh". Whoever explores it learns this
        owner: Whose domain it is part of. They are told, and so is its last owner
        population: Its people, or a change such as +50
        resources: Such as "300" or "Iron mine 400, Timber 50"
        rename: Its new name, on the map of everyone who knows it
        remove: Take it off every map, with all that was found there
    """
    request = SetPlace(
        name=name,
        truth=truth,
        links=links,
        terrain=terrain,
        owner=owner,
        population=population,
        resources=resources,
        rename=rename,
        remove=remove,
    )
    await act(interaction, request.run)


@places.command()
async def paste(interaction: Interaction, file: discord.Attachment | None = None) -> None:
    """GM: add or update a whole region, from your notes or a table. You see how it was read first

    Args:
        file: Markdown, text or CSV. A form opens if left out
    """
    if file:
        await read_file(interaction, file)
    else:
        await ask(interaction, PasteRegion())
