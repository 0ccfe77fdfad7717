"""The Check button: tests a campaign's channels, GM role and webhooks, and says how to fix each problem."""

import discord

from bot.services.server import checkup
from bot.services.server.checkup import ChannelSetup, UsedChannel
from bot.services.story.channels import NO_INTENT
from bot.ui.notices import channel_privacy, webhooks
from bot.ui.spine import channels, interactions, router
from bot.ui.spine.cards import Card
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.links import Link
from bot.ui.spine.replies import Answer
from bot.ui.spine.text import Mention, Span, Strong
from rules import names

Place = discord.TextChannel | discord.CategoryChannel | discord.ForumChannel | discord.Thread
Channel = discord.abc.GuildChannel | discord.Thread
MAX_WEBHOOKS = 15
_NO_THREADS = "For Private threads and Write to, give me Create Private Threads in one of the table's text channels."


def _permissions(channel: Channel) -> discord.Permissions:
    above = channel.parent if isinstance(channel, discord.Thread) else channel
    return above.permissions_for(channel.guild.me) if above else discord.Permissions.none()


async def obstacle_in(channel: Channel) -> str:
    return await channels.obstacle(channel, _permissions(channel), "there")


async def _webhook_obstacle(channel: Channel) -> str:
    above = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(above, discord.TextChannel | discord.ForumChannel):
        return ""
    try:
        hooks = await above.webhooks()
    except discord.Forbidden:
        return "/say cannot use a character's name there. Give me Manage Webhooks in the channel's permissions."
    ours = webhooks.own_among(hooks, channel.guild)
    return "" if ours or len(hooks) < MAX_WEBHOOKS else "It has no room for my webhook. Delete one in its Integrations."


async def _problems(guild: discord.Guild, used: UsedChannel) -> list[str]:
    try:
        channel = guild.get_channel_or_thread(used.channel_id) or await guild.fetch_channel(used.channel_id)
    except discord.NotFound:
        cure = "Choose another with /campaign private." if used.readers else "I will stop using it by myself."
        return [f"It has been deleted. {cure}"]
    except discord.Forbidden:
        return ["I cannot see it. Give me View Channel there or, if it is a private thread, mention me in it."]
    if obstacle := await obstacle_in(channel):
        return [obstacle]
    found = [await _webhook_obstacle(channel)]
    if used.has_story and not _permissions(channel).read_message_history:
        found.append("I cannot catch up on its story after downtime. Give me Read Message History there.")
    if used.readers:
        exposure = await channel_privacy.exposure(channel, used.readers)
        if exposure.problem:
            cure = "Its secrets wait behind a button until you mend that, or give it to /campaign private again."
            found.append(f"{exposure.problem} {cure}")
    return [each for each in found if each]


async def _card(guild: discord.Guild, wiring: ChannelSetup) -> Card:
    results: list[tuple[tuple[Span, ...], list[str]]] = []
    for used in wiring.channels:
        kind = used.whose or ("open to the table" if used.is_the_tables else "private, so not in everyone's log")
        results.append(((Mention(used.channel_id, "#"), f", {kind}"), await _problems(guild, used)))
    if not wiring.has_a_table:
        results.append((("The table's news",), ["No player can read it. Use /campaign bind where you all play."]))
    if wiring.gm_role_id:
        role = guild.get_role(wiring.gm_role_id)
        problem = channels.role_obstacle(role) if role else "It has been deleted. Name another with /campaign gm."
        results.append((("Pinging the GM role, ", Mention(wiring.gm_role_id, "@&")), [problem] if problem else []))
    if wiring.lacks_the_intent:
        results.append((("The story",), [NO_INTENT]))
    viewers = channels.viewers(guild, wiring.threads_channel_id)
    makes_threads = bool(viewers and viewers.takes_private_threads)
    if wiring.uses_threads:
        results.append((("Private threads",), [] if makes_threads else [_NO_THREADS]))
    failed = sum(len(problems) for _, problems in results)
    card = Card()
    if failed:
        card.title(f"{names.count(failed, 'thing')} to mend", "bad")
    else:
        card.title("All is well", "good")
    for what, problems in results:
        card.line(Strong("✗" if problems else "✓"), " ", *what)
        for problem in problems:
            card.line(problem)
    if not (makes_threads or wiring.uses_threads):
        card.small(_NO_THREADS)
    card.small("In each channel I tried posting rights and the webhook and, in a private one, who else can read it.")
    card.buttons(CHECK.button("Check again") if failed else None)
    return card


async def _press(interaction: Interaction, link: Link) -> Answer:
    wiring = await interactions.fetch(interaction, checkup.channel_setup, link.campaign_id)
    assert interaction.guild
    return Answer(private=await _card(interaction.guild, wiring), campaign_id=link.campaign_id or 0)


CHECK: router.Route = router.Route("check", 0, _press)
