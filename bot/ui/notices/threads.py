"""Makes a private thread for the outbox, lets its people in, and draws its first message."""

import contextlib
from collections.abc import Iterable
from typing import Final

import discord

from bot.services.notices.threads import ThreadWelcome
from bot.ui.spine import channels
from bot.ui.spine.cards import PLAY, Button, Card, draw
from bot.ui.spine.links import Link

# The longest that Discord keeps an idle thread listed, in minutes.
A_WEEK: Final = 10080
# `ui/story/cards.py` has its route.
OPT_OUT = Button("Opt out", Link("story-choice"))


async def find(client: discord.Client, thread_id: int | None) -> discord.Thread | None:
    """The thread, unless it has yet to be made or has been deleted."""
    if thread_id is None:
        return None
    try:
        found = await client.fetch_channel(thread_id)
    except discord.NotFound:
        return None
    return found if isinstance(found, discord.Thread) else None


async def make(parent: discord.TextChannel, name: str) -> discord.Thread:
    """Its members cannot invite anyone, since that would show them its secrets."""
    private = discord.ChannelType.private_thread
    return await parent.create_thread(name=name, type=private, invitable=False, auto_archive_duration=A_WEEK)


async def shut_out(client: discord.Client, thread_id: int | None, user_ids: Iterable[int]) -> None:
    """An archived thread is woken first, since nobody can be removed from one."""
    try:
        thread = await find(client, thread_id)
    except discord.Forbidden:
        # Nothing can be sent there either.
        return
    if thread is None:
        return
    present = await channels.present(thread, user_ids)
    if present and thread.archived:
        await thread.edit(archived=False)
    for user_id in sorted(present):
        with contextlib.suppress(discord.NotFound):
            await thread.remove_user(discord.Object(user_id))


async def let_in(thread: discord.Thread, user_ids: Iterable[int]) -> None:
    """Each is added by name, so that they can be removed again. Discord tells a newcomer that they have been added."""
    for user_id in user_ids:
        # They may have left the server.
        with contextlib.suppress(discord.NotFound):
            await thread.add_user(discord.Object(user_id))


@draw.register
def _welcome(shown: ThreadWelcome, card: Card) -> None:
    card.asks = "You have a private thread."
    card.title(shown.name)
    if shown.is_own:
        card.line("This thread is for you and the GMs. Your reports and secrets come here.")
    else:
        card.line("This thread is for you and the GMs. The rest of the table is not told of it.")
    if shown.keeps_story:
        card.small("What you write here is kept in your own log and chronicle. Start with // to leave a message out.")
    card.buttons(PLAY, OPT_OUT if shown.keeps_story else None)
