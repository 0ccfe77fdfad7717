"""The demo's cards that list things to try: one for an empty server, and one for the end of a tour."""

from collections.abc import Sequence

import discord

from bot.demo.table import SimulatedTable
from bot.ui.spine.cards import PLAY, Card
from bot.ui.spine.layout import pages
from bot.ui.spine.text import Strong

TITLE = "Try Turnwright"
OTHER_GAMES = "The demo has three games: run it with --system demigod, realm, or custom for a kingdom game on one page."
TYPING = (
    "A pasted command does not run here. Type only its name, such as /roll, pick it from the list, "
    "fill in its boxes and press the send arrow."
)


def _list(card: Card, things: Sequence[str]) -> None:
    for each in things:
        name, _, how = each.partition(":")
        card.line(Strong(f"{name}:"), how)
    card.buttons(PLAY)
    card.small(TYPING)


def list_extras(card: Card, extras: Sequence[str]) -> None:
    card.title("More to try")
    _list(card, extras)


def for_an_empty_server() -> Card:
    card = Card(tone="ask")
    card.title(TITLE)
    things = (
        "First: as GM, enter /campaign create. Play then shows what to set up.",
        "A character: switch Viewing as to Ana or Ben, and press Play.",
        "A post: as GM, /story. Then write: Luck! [[2d6]]",
        "A scene: as GM, Play › Start a scene.",
        "A month: as GM, /turn open, /gm event and /turn close.",
    )
    _list(card, things)
    return card


async def post(table: SimulatedTable, card: Card) -> discord.Message:
    """Its Play button names no campaign, so it leads to whichever is in the channel when it is pressed."""
    channel = table.env.bot.get_channel(table.channel.id)
    assert isinstance(channel, discord.TextChannel)
    [page] = pages(card, campaign_id=0)
    message = await channel.send(view=page.view())
    await table.env.settle()
    return message
