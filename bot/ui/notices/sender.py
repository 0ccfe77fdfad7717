"""Gets one notice into Discord: posted, edited or taken down."""

import contextlib
from collections.abc import Sequence

import discord

from bot.services.notices.outbox import DELETED, OutgoingNotice, Receipt
from bot.services.notices.threads import Guests, ThreadWelcome
from bot.services.posts.posts import TOPIC as POST
from bot.services.posts.posts import CharacterPost
from bot.services.story.refusals import NotMade
from bot.store.models.audiences import PUBLIC
from bot.store.models.outbox import Notice
from bot.ui.notices import channel_privacy, posting, threads
from bot.ui.notices.posting import Channel
from bot.ui.notices.role_watch import RoleWatch
from bot.ui.notices.webhooks import Webhooks
from bot.ui.spine import channels, layout, pings
from bot.ui.spine.cards import card_of
from bot.ui.spine.channels import UNREACHABLE
from bot.ui.spine.layout import Page
from bot.ui.spine.pings import NO_PING, Ping

UNKNOWN_CHANNEL = 10003
NO_ANSWER = "Discord did not answer."


class _Undeliverable(Exception):
    """Carries what to tell the GM."""


class Sender:
    """Posts, edits or deletes the Discord messages of one notice at a time."""

    def __init__(self, client: discord.Client, role_watch: RoleWatch) -> None:
        self._client = client
        self._role_watch = role_watch
        self.webhooks = Webhooks()

    async def send(self, guild_id: int, outgoing: OutgoingNotice) -> Receipt:
        notice = outgoing.notice
        if not outgoing.shown and not notice.message_ids:
            return Receipt(None, ())
        if outgoing.is_unchanged:
            return Receipt(notice.sent_to, notice.message_ids)
        channel: Channel | None = None
        # Filled in as each page goes, so that a retry never posts a page twice.
        sent = list(notice.message_ids)
        try:
            former_gms = await self._shut_out_former_gms(guild_id, outgoing.guests)
            channel, in_full = await self._destination(guild_id, outgoing)
            if channel.id != notice.sent_to:
                sent.clear()
            await self._put(channel, outgoing, in_full, sent)
            # This comes last, since an archived thread takes no members until a message has woken it.
            if (welcome := _welcome_in(outgoing)) and isinstance(channel, discord.Thread):
                await threads.let_in(channel, (each for each in welcome.let_in if each not in former_gms))
        except _Undeliverable as problem:
            return Receipt(notice.sent_to, notice.message_ids, str(problem))
        except UNREACHABLE as error:
            if outgoing.is_board and channel and channel.id == notice.sent_to:
                # Its post may have arrived all the same. The retry finds it by a nonce that is made from the old ids.
                sent = sent or list(notice.message_ids)
            return Receipt(channel.id if channel else notice.sent_to, tuple(sent), _explain(error, channel))
        return Receipt(channel.id, tuple(sent))

    async def _shut_out_former_gms(self, guild_id: int, guests: Guests | None) -> set[int]:
        """Remove from a private thread all who were there as GMs and are GMs no longer, and give their ids."""
        if guests is None:
            return set()
        guild = self._client.get_guild(guild_id)
        if guild is None:
            raise _Undeliverable(NO_ANSWER)
        roles = await self._role_watch.ask_about(guild, guests.by_role)
        former = {*guests.leaving, *(each for each in roles if guests.role_id not in roles[each])}
        if former:
            await threads.shut_out(self._client, guests.channel_id, former)
        return former

    async def _channel(self, guild_id: int, channel_id: int | None, in_detail: bool) -> Channel:
        """Find a channel of this guild, fetching it from Discord only if it is needed `in_detail`.

        An archived thread is not in the cache. Its id is enough to post there, which also wakes it.
        """
        found: object = channel_id and self._client.get_channel(channel_id)
        if channel_id and not found:
            if not in_detail:
                return self._client.get_partial_messageable(channel_id, guild_id=guild_id)
            found = await self._client.fetch_channel(channel_id)
        if not isinstance(found, Channel) or not found.guild or found.guild.id != guild_id:
            raise _Undeliverable("It has no channel that takes messages.")
        return found

    async def _destination(self, guild_id: int, outgoing: OutgoingNotice) -> tuple[Channel, bool]:
        """The notice's channel, and whether it goes there in full rather than as a stand-in.

        Privacy is checked now, since it may have changed since the channel was chosen.
        """
        notice = outgoing.notice
        if welcome := _welcome_in(outgoing):
            return await self._thread(guild_id, notice, welcome.name), True
        if notice.private_channel_id:
            try:
                channel = await self._channel(guild_id, notice.private_channel_id, in_detail=True)
                assert outgoing.readers
                if not (await channel_privacy.exposure(channel, outgoing.readers)).problem:
                    return channel, True
            except (discord.NotFound, discord.Forbidden):
                # If it has another channel, its stand-in goes there instead.
                if not notice.channel_id:
                    raise
            if not notice.channel_id:
                raise _Undeliverable(
                    "Others may now be able to read its channel, so it was held back. "
                    "Press Check on /campaign show to see why."
                )
        # A post or a reply needs to know its thread's channel, and a ping whether its thread is private.
        in_detail = notice.topic == POST or bool(notice.reply_to or outgoing.users or outgoing.roles)
        return await self._channel(guild_id, notice.channel_id, in_detail), not notice.sealed

    async def _thread(self, guild_id: int, notice: Notice, name: str) -> discord.Thread:
        """The private thread that the notice is the first message of, which is made in its channel if need be."""
        if thread := await threads.find(self._client, notice.sent_to):
            return thread
        parent = await self._channel(guild_id, notice.channel_id, in_detail=True)
        if not (
            isinstance(parent, discord.TextChannel) and parent.permissions_for(parent.guild.me).create_private_threads
        ):
            raise _Undeliverable("To make a private thread, I need the Create Private Threads permission.")
        return await threads.make(parent, name)

    async def _put(self, channel: Channel, outgoing: OutgoingNotice, in_full: bool, sent: list[int]) -> None:
        """Make the notice's messages match its content. `sent` holds their ids, and is kept up to date."""
        notice = outgoing.notice
        if notice.topic == POST:
            first = outgoing.shown[0] if outgoing.shown else None
            post = first if isinstance(first, CharacterPost) else None
            if await self.webhooks.put(channel, post, sent, outgoing.earlier_attempt):
                return
        card = card_of(outgoing.shown if in_full else filter(None, [outgoing.stand_in]))
        # Mentioning a role in a private thread would add all of its holders.
        roles = () if channels.is_private_thread(channel) and not outgoing.is_for_all_gms else outgoing.roles
        users = await channels.pingable(channel, outgoing.users)
        ping = pings.add_to(card, users, roles, private=in_full and notice.audience != PUBLIC, label=notice.unread)
        is_an_entry = not notice.topic and not any(isinstance(each, NotMade) for each in outgoing.shown)
        foot = layout.entry_label(notice.entry) if is_an_entry else ""
        pages = layout.pages(card, notice.campaign_id, foot) if outgoing.shown else []
        if notice.repost or not await _edit(channel, sent, pages, ping):
            await _take_down(channel, sent, 0)
        await _take_down(channel, sent, len(pages))
        for index in range(len(sent), len(pages)):
            await posting.post(channel, outgoing, pages[index], ping if index == len(pages) - 1 else NO_PING, sent)
        if not in_full:
            for replaced in outgoing.replaces:
                await _take_down(channel, list(replaced.message_ids), 0)


def _welcome_in(outgoing: OutgoingNotice) -> ThreadWelcome | None:
    return next((each for each in outgoing.shown if isinstance(each, ThreadWelcome)), None)


async def _edit(channel: Channel, sent: Sequence[int], pages: Sequence[Page], ping: Ping) -> bool:
    """Edit the sent messages. False if Discord will not, as they are deleted, too old or in an archived thread."""
    try:
        for message_id, page in zip(sent, pages, strict=False):
            await posting.draw_over(channel, message_id, page, ping if page is pages[-1] else NO_PING)
    except discord.DiscordServerError:
        raise
    except discord.HTTPException:
        return False
    return True


async def _take_down(channel: Channel, sent: list[int], keep: int) -> None:
    """Delete all but the first `keep` of the sent messages."""
    while len(sent) > keep:
        with contextlib.suppress(discord.HTTPException):
            await channel.get_partial_message(sent[-1]).delete()
        sent.pop()


def _explain(error: Exception, channel: Channel | None) -> str:
    """Why a send failed, and its cure, in words for the GM."""
    code = getattr(error, "code", 0)
    if code == UNKNOWN_CHANNEL:
        return DELETED
    # Posting wakes an archived thread, so one that stays archived is locked.
    is_locked = code in (channels.LOCKED_THREAD, channels.ARCHIVED_THREAD)
    if is_locked or (isinstance(error, discord.Forbidden) and channels.is_locked_thread(channel)):
        return f"Its thread is locked. {channels.HOW_TO_UNLOCK}"
    if isinstance(error, discord.Forbidden) and channels.is_private_thread(channel):
        return "I cannot post in its private thread. Mention me there, and give me Send Messages in Threads."
    if isinstance(error, discord.Forbidden):
        needed = "Send Messages" if isinstance(channel, discord.abc.GuildChannel) else "Send Messages in Threads"
        where = f"#{channel.name}" if isinstance(channel, discord.abc.GuildChannel | discord.Thread) else "its channel"
        private = " If that is a private thread, mention me there." if where == "its channel" else ""
        return f"I need the View Channel and {needed} permissions in {where}.{private}"
    if isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429:
        return f"Discord refused it, with error {error.code}. AutoMod may be blocking something that it says."
    return NO_ANSWER
