"""An action's messages that are not its reply. They are written to the outbox, and sent once it has committed."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import cached_property

from bot.services.spine import visibility
from bot.services.spine.context import insert
from bot.services.spine.rooms import Room
from bot.services.spine.subjects import Subject
from bot.services.spine.view_models import ViewModel
from bot.services.spine.visibility import Visibility
from bot.store.models.audiences import GMS
from bot.store.models.characters import Character
from bot.store.models.outbox import Notice

THE_GMS = GMS
"""Stands for every GM among those to ping."""


class Mail:
    """Writes one journal entry's notices to the outbox."""

    def __init__(self, room: Room, entry: int) -> None:
        self._room = room
        self._ctx = room.ctx
        self._entry = entry
        # Whether the courier has anything to send.
        self.any = False
        # The players and channel of whatever has been sent already. They need not be sent the reply as well.
        self.reached: set[tuple[frozenset[int] | None, int | None]] = set()
        # Whether the public part of the reply is still to be mailed, which anything else for this channel must follow.
        self.reply_is_mailed = False
        # What is for this channel, and waits for that. Where the bot cannot post, the reply carries it instead.
        self.for_the_reply: list[tuple[Sequence[ViewModel], Visibility, Sequence[int]]] = []

    def send(
        self,
        shown: Sequence[ViewModel],
        subject: Subject,
        pings: Iterable[int | None] = (),
        pause: timedelta = timedelta(),
    ) -> list[Notice]:
        """Send these to whoever may know of the subject."""
        heard = visibility.decide(self._room, subject)
        self.reached.add((heard.players, heard.channel_id))
        return self.deliver(shown, heard, pings, pause)

    def deliver(
        self,
        shown: Sequence[ViewModel],
        heard: Visibility,
        pings: Iterable[int | None] = (),
        pause: timedelta = timedelta(),
    ) -> list[Notice]:
        """Write one notice for the visibility's channel or, if it has none, one for each of its recipients."""
        if heard.channel_id is None:
            return [self._send_privately(shown, heard, recipient, pause) for recipient in heard.recipients]
        to_ping = [member for member in dict.fromkeys(pings) if member and heard.includes(member)]
        is_for_here = heard.channel_id == self._room.channel_id
        if is_for_here and (self._ctx.caller.obstacle or self.reply_is_mailed) and not pause:
            self.for_the_reply.append((shown, heard, to_ping))
            return []
        notice = self._write(shown, heard.channel_id, visibility.audience(self._ctx, heard.players), to_ping, pause)
        notice.reply_to = self._ctx.caller.message_id if is_for_here else None
        return [notice]

    def copy_to_own_channel(self, shown: Sequence[ViewModel], character: Character) -> list[Notice]:
        """Send a copy to the player's private channel, if they have one.

        It is for something that the player can always read by button, so with no such channel nothing is sent.
        """
        channel_id = self._ctx.campaign.private_channels.get(character.id) or self._channel_of(character.member_id)
        if channel_id is None:
            return []
        notice = self._write_private(shown, character.member_id or GMS, None)
        notice.private_channel_id = channel_id
        return [notice]

    def schedule(self, topic: str, row_id: int, subject: Subject, delay: timedelta = timedelta()) -> Notice:
        """Have a live notice posted, or brought up to date."""
        heard = visibility.decide(self._room, subject)
        audience = visibility.audience(self._ctx, heard.players)
        notice = self._ctx.first(Notice, topic=topic, subject=row_id)
        if notice is None:
            notice = self._write((), None, audience, ())
        notice.topic = topic
        notice.subject = row_id
        notice.channel_id = heard.channel_id
        notice.audience = audience
        self.resend(notice, delay)
        return notice

    def schedule_in(self, channel_id: int, topic: str, row_id: int) -> None:
        """Have a new live notice sent to a channel that no subject leads to. Only a GM may move it if it fails."""
        notice = self._write((), channel_id, GMS, ())
        notice.topic = topic
        notice.subject = row_id

    def resend(self, notice: Notice, delay: timedelta = timedelta()) -> None:
        """Make a notice due again, as a new revision with no failed attempts."""
        notice.due = self._ctx.now + delay
        notice.attempts = 0
        notice.revision += 1
        self.any = True

    def _send_privately(
        self, shown: Sequence[ViewModel], heard: Visibility, recipient: int, pause: timedelta
    ) -> Notice:
        """Write a private notice for one recipient.

        With no private channel, it waits behind a ping at the table or, if a ping is not allowed, on their /play alone.
        """
        if visibility.may_ping_at_the_table(self._room, heard, recipient):
            return self._write_private(shown, recipient, self._room.table_channel_id, heard.label, pause)
        notice = self._write_private(shown, recipient, None, heard.label or "Something private", pause)
        notice.unopened = True
        if notice.private_channel_id is None:
            notice.due = None
        return notice

    def _write_private(
        self,
        shown: Sequence[ViewModel],
        recipient: int,
        fallback_channel_id: int | None,
        label: str = "",
        pause: timedelta = timedelta(),
    ) -> Notice:
        """Write a notice for the recipient's private channel, or else for a ping and a button in the fallback."""
        campaign = self._ctx.campaign
        notice = self._write(shown, fallback_channel_id, recipient, [recipient], pause)
        notice.sealed = True
        notice.unopened = fallback_channel_id is not None
        notice.unread = label
        notice.flag()
        if recipient == GMS:
            notice.private_channel_id = campaign.gm_channel_id
        else:
            notice.private_channel_id = self._channel_of(recipient)
        return notice

    def _channel_of(self, member_id: int | None) -> int | None:
        """The private channel of any character whom that player runs."""
        for character in self._with_private_channels:
            if member_id and character.member_id == member_id:
                return self._ctx.campaign.private_channels[character.id]
        return None

    @cached_property
    def _with_private_channels(self) -> list[Character]:
        ids = list(self._ctx.campaign.private_channels)
        return self._ctx.query(Character, Character.id.in_(ids)) if ids else []

    def _write(
        self,
        shown: Sequence[ViewModel],
        channel_id: int | None,
        audience: int,
        pings: Sequence[int],
        pause: timedelta = timedelta(),
    ) -> Notice:
        self.any = True
        now = self._ctx.now
        notice = Notice(entry=self._entry, created=now, due=now + pause, channel_id=channel_id, audience=audience)
        notice.shown = tuple(each.store() for each in shown)
        notice.pings = tuple(pings)
        return insert(self._ctx, notice)
