"""A campaign's first card, its overview and its end."""

import discord

from bot.services import jobs
from bot.services.history import erasure
from bot.services.history.erasure import Deleting, Erasing
from bot.services.server import campaigns
from bot.services.server.campaigns import Founded, Overview
from bot.ui.notices import channel_privacy
from bot.ui.play.characters import NEW_CHARACTER
from bot.ui.spine import desk, router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.desk import Interaction
from bot.ui.spine.replies import Answer
from bot.ui.spine.text import Mention, Span, Strong
from rules import names

DELETE = router.job("delete", 1, lambda entries: jobs.visiting(erasure.delete, entries), "update")
ERASE = router.job("erase", 0, lambda: jobs.visiting(erasure.erase), "update")


async def set_private(
    interaction: Interaction, channel: discord.TextChannel | discord.Thread | None, character: str | None
) -> None:
    async def work() -> Answer:
        readers = await desk.fetch(interaction, lambda seat: campaigns.readers(seat, character))
        if channel:
            await channel_privacy.check(channel, readers.outsiders, readers.gm_role_id)
        return await desk.answer(
            interaction, jobs.doing(campaigns.set_channel, channel.id if channel else None, character)
        )

    await desk.serve(interaction, work)


def _spaced(mentions: list[Mention]) -> list[Span]:
    return [span for mention in mentions for span in (" ", mention)] or [" none"]


@draw.register
def _founded(shown: Founded, card: Card) -> None:
    card.title(f"{shown.name} begins", "good")
    card.line(f"A {shown.system.title()} campaign.")
    card.tip("Make a character and you can roll at once. /help shows what to do next, and /inbox what waits on you.")
    card.buttons(NEW_CHARACTER.button("Make a character", look="primary"))


@draw.register
def _overview(shown: Overview, card: Card) -> None:
    campaign = shown.campaign
    card.title(f"{campaign.name} ({campaign.system.title()}{', archived' if campaign.archived else ''})")
    role = [Mention(campaign.gm_role_id, "@&")] if campaign.gm_role_id else []
    card.line(Strong("GMs"), *_spaced([*map(Mention, shown.gms), *role]))
    card.line(Strong("Channels"), *_spaced([Mention(each, "#") for each in campaign.channels]))
    if shown.for_gm:
        card.line(Strong("GM channel"), *_spaced([Mention(each, "#") for each in (campaign.gm_channel_id,) if each]))
    for who, channel_id in shown.private_channels:
        card.line(Strong(f"{who}'s channel"), " ", Mention(channel_id, "#"))
    card.rule()
    for name, value, about, changed in shown.settings:
        card.line(f"{name}: ", Strong(value), " (changed)" if changed else "")
        card.small(about)


@draw.register
def _deleting(shown: Deleting, card: Card) -> None:
    card.title(f"Delete {shown.name} for good?", "bad")
    card.line(f"Its characters, reports and {names.count(shown.entries, 'log entry', 'log entries')} go, with no undo.")
    card.small("/campaign export saves a copy first, and /campaign archive keeps it here to read.")
    card.buttons(DELETE.button("Confirm", shown.entries, look="danger"))


@draw.register
def _erasing(shown: Erasing, card: Card) -> None:
    card.title("Erase your data from this server?", "bad")
    card.line(
        "Your Discord id, name, posts, orders, notes, ability descriptions and portraits "
        f"go from {names.listed(shown.campaigns)}."
    )
    card.line("Your characters' names, numbers and dice stay in the table's story, and are no longer yours to play.")
    card.small("This cannot be undone. /privacy export saves a copy first.")
    card.buttons(ERASE.button("Confirm", look="danger"))
