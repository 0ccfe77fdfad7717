"""The card that the demo opens on, which says what to try."""

import discord

from bot.demo.table import SimulatedTable
from bot.ui.spine.cards import PLAY, Card
from bot.ui.spine.layout import pages
from bot.ui.spine.text import Strong

TITLE = "Try Turnwright"
TYPING = (
    "A pasted command does not run here. Type only its name, such as /roll, pick it from the list, "
    "fill in its boxes and press the send arrow."
)


def _card(playing: bool) -> Card:
    card = Card(tone="ask")
    card.title(TITLE)
    start = "Press " if playing else "As GM, enter /campaign create. Then press "
    card.line(start, Strong("Play"), " and scroll down. Switch ", Strong("Viewing as"), " to be the GM, Ana or Ben.")
    card.buttons(PLAY)
    if playing:
        card.line(Strong("A post:"), " as Ben, write: I leap! [[Agility]]")
        card.line(Strong("Effects:"), " as Ben, Play › Report. As GM, Play › Effects.")
        card.line(Strong("The map:"), " as Ben, Play › Map.")
        card.line(Strong("A battle:"), " as Ben, pick a stance above. As GM, press Fight the round.")
    else:
        card.line(Strong("A post:"), " as GM, /story. Then write: Luck! [[2d6]]")
        card.line(Strong("Effects:"), " as GM, Play › Effects.")
        card.line(Strong("The map:"), " as GM, Play › Add places, then /map.")
        card.line(Strong("A battle:"), " as GM, /battle start.")
    card.small(TYPING)
    return card


async def post(table: SimulatedTable, playing: bool) -> None:
    """Its button names no campaign, so it leads to whichever is in the channel when it is pressed."""
    channel = table.env.bot.get_channel(table.channel.id)
    assert isinstance(channel, discord.TextChannel)
    [page] = pages(_card(playing), campaign_id=0)
    await channel.send(view=page.view())
