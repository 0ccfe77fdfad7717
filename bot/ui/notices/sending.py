"""Gets one notice into Discord: posted, edited or taken down."""

import contextlib
import hashlib
from collections.abc import Sequence

import discord

from bot.services.notices.outbox import DELETED, Outgoing, PrivateWaits, Receipt
from bot.services.play.posts import TOPIC as POST
from bot.services.play.posts import Said
from bot.store.models.journal import PUBLIC
from bot.ui.notices import channel_privacy
from bot.ui.notices.webhooks import Webhooks
from bot.ui.spine import layout
from bot.ui.spine.cards import card_of
from bot.ui.spine.layout import Page
from bot.ui.spine.replies import UNREACHABLE, mentions
from bot.ui.spine.text import Mention

Channel = (
    discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel | discord.PartialMessageable
)
UNKNOWN_CHANNEL, LOCKED_THREAD = 10003, 160005


class _Undeliverable(Exception):
    """Carries what to tell the GM."""


class Sender:
    def __init__(self, client: discord.Client) -> None:
        self._client, self._webhooks = client, Webhooks(client)

    async def send(self, guild_id: int, outgoing: Outgoing) -> Receipt:
        notice = outgoing.notice
        if not outgoing.shown and not notice.message_ids:
            return Receipt(None, ())
        channel: Channel | None = None
        # Filled in as each page goes, so that a retry never posts a page twice.
        sent = list(notice.message_ids)
        try:
            channel, in_full = await self._destination(guild_id, outgoing)
            if channel.id != notice.sent_to:
                sent.clear()
            await self._put(channel, outgoing, in_full, sent)
        except _Undeliverable as problem:
            return Receipt(notice.sent_to, notice.message_ids, str(problem))
        except UNREACHABLE as error:
            return Receipt(channel.id if channel else notice.sent_to, tuple(sent), _explain(error, channel))
        return Receipt(channel.id, tuple(sent))

    async def _channel(self, guild_id: int, channel_id: int | None, in_detail: bool) -> Channel:
        """An archived thread is not in the cache. Its id is enough to post there, which also wakes it."""
        found: object = channel_id and self._client.get_channel(channel_id)
        if channel_id and not found:
            if not in_detail:
                return self._client.get_partial_messageable(channel_id, guild_id=guild_id)
            found = await self._client.fetch_channel(channel_id)
        if not isinstance(found, Channel) or not found.guild or found.guild.id != guild_id:
            raise _Undeliverable("It has no channel that takes messages.")
        return found

    async def _destination(self, guild_id: int, outgoing: Outgoing) -> tuple[Channel, bool]:
        """Where it goes, and whether in full. Privacy is checked now, since it may have changed since binding."""
        notice = outgoing.notice
        if notice.private_channel_id:
            with contextlib.suppress(*((discord.NotFound, discord.Forbidden) if notice.channel_id else ())):
                channel = await self._channel(guild_id, notice.private_channel_id, in_detail=True)
                if await channel_privacy.is_closed_to(channel, outgoing.outsiders, outgoing.gm_role_id):
                    return channel, True
            if not notice.channel_id:
                raise _Undeliverable("Its channel can now be read by others, so it was held back.")
        return await self._channel(guild_id, notice.channel_id, notice.topic == POST), notice.audience == PUBLIC

    async def _put(self, channel: Channel, outgoing: Outgoing, in_full: bool, sent: list[int]) -> None:
        notice = outgoing.notice
        post = outgoing.shown[0] if notice.topic and outgoing.shown and isinstance(outgoing.shown[0], Said) else None
        if notice.topic == POST and await self._webhooks.put(channel, post, sent):
            return
        card = card_of(outgoing.shown if in_full else [PrivateWaits(notice.id)])
        card.pings([*map(Mention, outgoing.users), *(Mention(role, "@&") for role in outgoing.roles)])
        pages = (
            layout.pages(card, notice.campaign_id, "" if notice.topic else f"#{notice.entry}") if outgoing.shown else []
        )
        if notice.repost or (notice.topic and not await _edit(channel, sent, pages)):
            await _take_down(channel, sent, 0)
        await _take_down(channel, sent, len(pages))
        for index in range(len(sent), len(pages)):
            pinged = mentions(outgoing.users, outgoing.roles) if index == len(pages) - 1 else mentions()
            # Discord drops a repeat of a recent nonce, which covers a crash between sending and recording it.
            identity = f"{notice.campaign_id}/{notice.id}/{notice.revision}/{channel.id}/{index}"
            nonce = hashlib.blake2s(identity.encode(), digest_size=12).hexdigest()
            sent.append((await channel.send(view=pages[index].view(), allowed_mentions=pinged, nonce=nonce)).id)


async def _edit(channel: Channel, sent: Sequence[int], pages: Sequence[Page]) -> bool:
    """False if Discord will not edit them: they were deleted, the thread is archived, or they are too old."""
    try:
        for message_id, page in zip(sent, pages, strict=False):
            await channel.get_partial_message(message_id).edit(view=page.view(), allowed_mentions=mentions())
    except discord.DiscordServerError:
        raise
    except discord.HTTPException:
        return False
    return True


async def _take_down(channel: Channel, sent: list[int], keep: int) -> None:
    while len(sent) > keep:
        with contextlib.suppress(discord.HTTPException):
            await channel.get_partial_message(sent[-1]).delete()
        sent.pop()


def _explain(error: Exception, channel: Channel | None) -> str:
    code = getattr(error, "code", 0)
    if code == UNKNOWN_CHANNEL:
        return DELETED
    if code == LOCKED_THREAD:
        return "Its thread is locked."
    if isinstance(error, discord.Forbidden):
        needed = "Send Messages" if isinstance(channel, discord.abc.GuildChannel) else "Send Messages in Threads"
        where = f"#{channel.name}" if isinstance(channel, discord.abc.GuildChannel | discord.Thread) else "its channel"
        return f"I need the View Channel and {needed} permissions in {where}."
    if isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429:
        return f"Discord refused it, with error {error.code}. AutoMod may be blocking something that it says."
    return "Discord did not answer."
