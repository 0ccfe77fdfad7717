"""Cards and handlers for creating a campaign, choosing its channels and GMs, deleting it, and erasing a person."""

from dataclasses import replace

import discord

from bot.services import jobs
from bot.services.history import deletion, erasure
from bot.services.history.deletion import DeletionWarning
from bot.services.history.erasure import ErasureWarning
from bot.services.notices.readers import Readers
from bot.services.play.sheet_requests import CreateCharacter
from bot.services.server import campaigns, detached
from bot.services.server.campaigns import ChangeSetting, Founded, Overview
from bot.services.spine.reply import Outcome
from bot.services.spine.view_models import Remark
from bot.ui.months.house_rules import draw_starters
from bot.ui.notices import channel_privacy
from bot.ui.server import checkup
from bot.ui.spine import interactions, router
from bot.ui.spine.cards import PLAY, Card, draw, form_button
from bot.ui.spine.channels import role_obstacle
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.links import Link
from bot.ui.spine.replies import Answer, answer_of
from bot.ui.spine.text import Mention, Strong, spaced
from rules import names
from rules.errors import Refusal
from rules.features import FEATURES


async def _delete(interaction: Interaction, link: Link) -> Answer:
    answer = await interactions.answer(
        interaction, jobs.visiting(deletion.delete, *link.ids), link.campaign_id, "update"
    )
    await detached.clear(interactions.runtime_of(interaction).runner.database, link.campaign_id or 0)
    return answer


async def _clear_leftovers(interaction: Interaction) -> None:
    database = interactions.runtime_of(interaction).runner.database
    await detached.clear_for_erasure(database, interaction.guild_id or 0, interaction.user.id)


async def _erase(interaction: Interaction, link: Link) -> Answer:
    interactions.runtime_of(interaction).drafts.forget(interaction.user.id)
    await _clear_leftovers(interaction)
    return await interactions.answer(interaction, erasure.erase(), link.campaign_id, "update")


DELETE = router.Route("delete", 1, _delete)
ERASE = router.Route("erase", 0, _erase)


async def offer_erasure(interaction: Interaction) -> None:
    async def work() -> Answer:
        try:
            return await interactions.answer(interaction, jobs.browsing(erasure.erasing))
        except Refusal:
            # It says that nothing is stored, which must hold for half a campaign too.
            await _clear_leftovers(interaction)
            raise

    await interactions.serve(interaction, work)


async def set_private(
    interaction: Interaction, channel: discord.TextChannel | discord.Thread | None, character: str | None, anyway: bool
) -> None:
    async def work() -> Answer:
        readers = await interactions.fetch(interaction, lambda ctx: campaigns.readers(ctx, character))
        trusted = await _vet(channel, readers, anyway) if channel else ()
        job = jobs.doing(campaigns.set_channel, channel.id if channel else None, character, trusted)
        return await interactions.answer(interaction, job)

    await interactions.serve(interaction, work)


async def _vet(channel: discord.TextChannel | discord.Thread, readers: Readers, anyway: bool) -> tuple[int, ...]:
    """Refuse a channel that will not do. Gives the onlookers whom the GM has agreed to."""
    if obstacle := await checkup.obstacle_in(channel):
        raise Refusal(obstacle)
    exposure = await channel_privacy.exposure(channel, readers)
    if exposure.fault:
        raise Refusal(f"{exposure.fault} Choose a private channel or a private thread.")
    if exposure.onlookers and not anyway:
        raise Refusal(f"{exposure.problem} Shut them out or, if they may see its secrets, do this again with “anyway”.")
    return tuple(exposure.onlookers)


async def bind(interaction: Interaction, place: checkup.Place | None, name: str | None) -> None:
    async def work() -> Answer:
        outcome = await interactions.run(interaction, jobs.visiting(campaigns.bind, name, place.id if place else None))
        return _with_a_warning(outcome, await checkup.obstacle_in(place) if place else "")

    await interactions.serve(interaction, work)


async def appoint(interaction: Interaction, user: discord.User | None, role: discord.Role | None, remove: bool) -> None:
    async def work() -> Answer:
        job = jobs.doing(campaigns.appoint, interactions.person(user), role.id if role else None, remove)
        outcome = await interactions.run(interaction, job)
        if role:
            # That may take a request for each person, which the answer does not wait for.
            interaction.client.dispatch("gm_role_changed", role.guild)
        warning = role_obstacle(role) if role and not remove else ""
        return _with_a_warning(outcome, warning)

    await interactions.serve(interaction, work)


def _with_a_warning(outcome: Outcome, warning: str) -> Answer:
    if warning:
        outcome = replace(outcome, private=[*outcome.private, Remark(f"⚠ {warning}")])
    return answer_of(outcome)


@draw.register
def _founded(shown: Founded, card: Card) -> None:
    card.title(f"{shown.name} begins", "good")
    card.line(f"A {shown.system.title()} campaign.")
    if not FEATURES[shown.system].sheet_rolls:
        card.tip("The GM starts from one of these pages of rules, or writes their own with /campaign rules.")
        draw_starters(card)
    card.tip("Make a character and you can roll at once. /play is the one command to remember.")
    card.buttons(form_button("Make a character", CreateCharacter(), "primary"), PLAY)


@draw.register
def _overview(shown: Overview, card: Card) -> None:
    campaign = shown.campaign
    card.title(f"{campaign.name} ({campaign.system.title()}{', archived' if campaign.archived else ''})")
    gms = [Mention(user_id) for user_id in shown.gms]
    if campaign.gm_role_id:
        gms.append(Mention(campaign.gm_role_id, "@&"))
    card.line(Strong("GMs"), *spaced(gms) or [" none"])
    card.line(Strong("Channels"), *spaced(Mention(each, "#") for each in campaign.channels) or [" none"])
    if shown.story_channels:
        card.line(Strong("Story kept in"), *spaced(Mention(each, "#") for each in shown.story_channels))
    if shown.for_gm:
        gm_channel = [Mention(campaign.gm_channel_id, "#")] if campaign.gm_channel_id else []
        card.line(Strong("GM channel"), *spaced(gm_channel) or [" none"])
    for who, channel_id in shown.private_channels:
        card.line(Strong(f"{who}'s channel"), " ", Mention(channel_id, "#"))
    card.rule()
    card.title("Settings")
    for name, value, about, changed in shown.settings:
        card.line(f"{name}: ", Strong(value), " (changed)" if changed else "")
        card.small(about)
    if shown.for_gm:
        card.buttons(form_button("Change a setting", ChangeSetting()), checkup.CHECK.button("Check"))


@draw.register
def _deleting(shown: DeletionWarning, card: Card) -> None:
    card.title(f"Delete {shown.name} for good?", "bad")
    card.line(f"Its characters, reports and {names.count(shown.entries, 'log entry', 'log entries')} go, with no undo.")
    card.advice("/campaign export saves a copy first, and /campaign archive keeps it here to read.", "small")
    card.buttons(DELETE.button("Confirm", shown.entries, look="danger"))


@draw.register
def _erasing(shown: ErasureWarning, card: Card) -> None:
    card.title("Erase your data from this server?", "bad")
    card.line(
        "Your Discord id, name, posts, orders, notes, goals, runes' words, ability descriptions and portraits "
        f"go from {names.listed(shown.campaigns)}."
    )
    card.line("Your characters' names, numbers and dice stay in the table's story, and are no longer yours to play.")
    card.advice("This cannot be undone. /privacy export saves a copy first.", "small")
    card.buttons(ERASE.button("Confirm", look="danger"))
