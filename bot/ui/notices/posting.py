"""Posts one page of a notice, in a way that is safe to repeat after a crash.

Each post carries a nonce. If Discord has seen that nonce in the past few minutes, it posts nothing and hands back the
earlier message as it stands. If that message has been deleted, it answers Unknown Message.
"""

import hashlib
from collections.abc import Sequence
from typing import Any

import discord

from bot.services.notices.outbox import OutgoingNotice
from bot.store.models.outbox import Notice
from bot.ui.spine import channels
from bot.ui.spine.layout import Page
from bot.ui.spine.pings import NO_PING, Ping

Channel = (
    discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel | discord.PartialMessageable
)
UNKNOWN_MESSAGE = 10008


async def post(channel: Channel, outgoing: OutgoingNotice, page: Page, ping: Ping, sent: list[int]) -> None:
    """Post the page that follows those in `sent`, and add its id to them."""
    notice = outgoing.notice
    reply_to = notice.reply_to if not sent and channel.id == notice.channel_id else None
    how: dict[str, Any] = {"allowed_mentions": ping.allowed, "reference": _reference(channel, reply_to)}
    nonce = _nonce(notice, channel, f"{notice.revision}/{len(sent)}")
    if ping:
        sent.append((await channel.send(ping.content, nonce=nonce, **how)).id)
        await draw_over(channel, sent[-1], page, ping)
        return
    if outgoing.is_board and await _post_board(channel, notice, page, sent):
        return
    sent.append((await channel.send(view=page.view(), nonce=nonce, **how)).id)


async def draw_over(channel: Channel, message_id: int, page: Page, ping: Ping) -> None:
    """Edit a message so that it shows the page."""
    await channel.get_partial_message(message_id).edit(content=None, view=page.view(), allowed_mentions=ping.allowed)


async def _post_board(channel: Channel, notice: Notice, page: Page, sent: list[int]) -> bool:
    """Post a board's page under a nonce that stays the same, however the board changes, until the post is recorded.

    So a copy that a crash left unrecorded comes back, and is brought up to date. False if the nonce is spent, as it is
    when a board returns just after being taken down.
    """
    replaces = notice.message_ids if channel.id == notice.sent_to else ()
    nonce = _nonce(notice, channel, f"after {sent[-1]}" if sent else f"in place of {replaces}")
    view = page.view()
    try:
        message = await channel.send(view=view, nonce=nonce, allowed_mentions=NO_PING.allowed)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
        return False
    sent.append(message.id)
    if _appearance(discord.ui.LayoutView.from_message(message)) != _appearance(view):
        await draw_over(channel, message.id, page, NO_PING)
    return True


def _nonce(notice: Notice, channel: Channel, which_post: str) -> str:
    """Discord allows 25 characters."""
    identity = f"{notice.campaign_id}/{notice.id}/{channel.id}/{which_post}"
    return hashlib.blake2s(identity.encode(), digest_size=12).hexdigest()


def _appearance(view: discord.ui.LayoutView | discord.ui.View) -> Sequence[object]:
    """A card's words and buttons, without the ids and defaults that Discord adds."""
    traits = ("content", "label", "custom_id", "style", "disabled")
    return [[getattr(item, trait, None) for trait in traits] for item in view.walk_children()]


def _reference(channel: Channel, message_id: int | None) -> discord.MessageReference | None:
    """What makes a message a reply, even if its original has been deleted. Replying takes Read Message History."""
    viewers = channels.viewers(channel.guild, getattr(channel, "parent_id", channel.id)) if message_id else None
    if not (message_id and viewers and viewers.has_history):
        return None
    return discord.MessageReference(message_id=message_id, channel_id=channel.id, fail_if_not_exists=False)
