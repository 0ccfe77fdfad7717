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
    def __init__(self, room: Room, entry: int) -> None:
        self._room, self._ctx, self._entry = room, room.ctx, entry
        self.any = False
        # Those whose hearers have been sent something already, and need not be sent the reply as well.
        self.reached: set[tuple[frozenset[int] | None, int | None]] = set()
        # What is for this channel, where the bot cannot post. The reply carries it instead.
        self.for_the_reply: list[tuple[Sequence[ViewModel], Sequence[int]]] = []

    def send(
        self,
        shown: Sequence[ViewModel],
        subject: Subject,
        pings: Iterable[int | None] = (),
        pause: timedelta = timedelta(),
    ) -> list[Notice]:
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
        if heard.channel_id is None:
            return [self._send_privately(shown, heard, recipient, pause) for recipient in heard.recipients]
        wanted = [member for member in dict.fromkeys(pings) if member and heard.includes(member)]
        if heard.channel_id == self._room.channel_id and self._ctx.caller.obstacle and not pause:
            self.for_the_reply.append((shown, wanted))
            return []
        return [self._write(shown, heard.channel_id, visibility.audience(self._ctx, heard.players), wanted, pause)]

    def copy_to_own_channel(self, shown: Sequence[ViewModel], character: Character) -> list[Notice]:
        """For something that its player can always read by button. With no private channel, nothing is sent."""
        channel_id = self._ctx.campaign.private_channels.get(character.id) or self._channel_of(character.member_id)
        if channel_id is None:
            return []
        notice = self._seal(shown, character.member_id or GMS, None)
        notice.private_channel_id = channel_id
        return [notice]

    def schedule(self, topic: str, row_id: int, subject: Subject, delay: timedelta = timedelta()) -> Notice:
        """Have a live notice posted, or brought up to date."""
        heard = visibility.decide(self._room, subject)
        audience = visibility.audience(self._ctx, heard.players)
        notice = self._ctx.first(Notice, topic=topic, subject=row_id) or self._write((), None, audience, ())
        notice.topic, notice.subject, notice.channel_id, notice.audience = topic, row_id, heard.channel_id, audience
        self.resend(notice, delay)
        return notice

    def resend(self, notice: Notice, delay: timedelta = timedelta()) -> None:
        notice.due, notice.attempts, notice.revision = self._ctx.now + delay, 0, notice.revision + 1
        self.any = True

    def _send_privately(
        self, shown: Sequence[ViewModel], heard: Visibility, recipient: int, pause: timedelta
    ) -> Notice:
        """With no private channel, it waits behind a ping at the table or, if it must not, on their /play alone."""
        if visibility.may_ping_at_the_table(self._room, heard, recipient):
            return self._seal(shown, recipient, self._room.table_channel_id, heard.label, pause)
        notice = self._seal(shown, recipient, None, heard.label or "Something private", pause)
        notice.unopened = True
        if notice.private_channel_id is None:
            notice.due = None
        return notice

    def _seal(
        self,
        shown: Sequence[ViewModel],
        recipient: int,
        else_in: int | None,
        label: str = "",
        pause: timedelta = timedelta(),
    ) -> Notice:
        """It goes to the recipient's private channel, or else they are pinged in `else_in`, with a button."""
        campaign = self._ctx.campaign
        notice = self._write(shown, else_in, recipient, [recipient], pause)
        notice.sealed, notice.unopened, notice.unread = True, else_in is not None, label
        notice.flag()
        if recipient == GMS:
            notice.private_channel_id = campaign.gm_channel_id
        else:
            notice.private_channel_id = self._channel_of(recipient)
        return notice

    def _channel_of(self, member_id: int | None) -> int | None:
        """The private channel of any character whom that player runs."""
        for character in self._housed:
            if member_id and character.member_id == member_id:
                return self._ctx.campaign.private_channels[character.id]
        return None

    @cached_property
    def _housed(self) -> list[Character]:
        """Those who have a private channel."""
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
        self.any, now = True, self._ctx.now
        notice = Notice(entry=self._entry, created=now, due=now + pause, channel_id=channel_id, audience=audience)
        notice.shown, notice.pings = tuple(each.store() for each in shown), tuple(pings)
        return insert(self._ctx, notice)
