"""What the courier asks of the outbox, and what people do about its notices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.seat import Caller, Seat
from bot.services.spine.shown import Hint, Live, Remark, Shown, Waiting, load
from bot.services.table import current_turn
from bot.store.models.campaigns import Campaign, Member
from bot.store.models.characters import Character
from bot.store.models.journal import GMS, PUBLIC
from bot.store.models.outbox import Notice
from bot.store.models.scenes import Scene
from rules.errors import Refusal

MAX_ATTEMPTS = 10
FIRST_RETRY = timedelta(seconds=20)
DELETED = "Its channel has been deleted."


class PrivateWaits(Shown):
    """Stands in for a private notice that has nowhere private to go."""

    notice_id: int


@dataclass(frozen=True)
class Shards:
    """The guilds that this process serves. Each guild is on one shard, so each notice has one sender."""

    count: int = 1
    ids: Sequence[int] = (0,)

    def serve(self) -> ColumnElement[bool]:
        return ((Campaign.guild_id // 2**22) % self.count).in_(self.ids)


@dataclass(frozen=True)
class Due:
    guild_id: int
    campaign_id: int
    notice_id: int
    channel_id: int | None


@dataclass(frozen=True)
class Outgoing:
    """A notice, ready to be drawn. With nothing `shown`, its messages are to be taken down."""

    notice: Notice
    shown: Sequence[Shown]
    users: Sequence[int]
    roles: Sequence[int]
    # Players who must not be able to read the private channel, unless they hold the GM role.
    outsiders: Sequence[int]
    gm_role_id: int | None


@dataclass(frozen=True)
class Receipt:
    channel_id: int | None
    message_ids: tuple[int, ...]
    failure: str = ""


def due(session: Session, shards: Shards, now: datetime) -> tuple[list[Due], datetime | None]:
    """What to send now, and when to look again."""
    ours = (Notice.campaign_id == Campaign.id, shards.serve(), Campaign.removed_at.is_(None))
    where = func.coalesce(Notice.private_channel_id, Notice.channel_id)
    ready = select(Campaign.guild_id, Campaign.id, Notice.id, where).where(*ours, Notice.due <= now)
    later = session.scalar(select(Notice.due).where(*ours, Notice.due > now).order_by(Notice.due).limit(1))
    return [Due(*row) for row in session.execute(ready.order_by(Notice.due, Notice.id))], later


def _find(session: Session, item: Due, now: datetime) -> tuple[Seat, Notice] | None:
    campaign = session.get(Campaign, item.campaign_id)
    notice = session.get(Notice, (item.campaign_id, item.notice_id))
    return (Seat(session, Caller(item.guild_id, now), campaign), notice) if campaign and notice else None


def pack(session: Session, item: Due, now: datetime) -> Outgoing | None:
    found = _find(session, item, now)
    if found is None or found[1].due is None or found[1].due > now:
        return None
    seat, notice = found
    draw = sources.TOPICS.get(notice.topic)
    content = (draw(seat, notice.subject) or Live(())) if draw else Live(tuple(map(load, notice.shown)), notice.pings)
    members = [member for member in seat.all(Member) if member.user_id]
    wanted = [each for each in members if each.id in content.pings or (each.is_gm and GMS in content.pings)]
    role = seat.campaign.gm_role_id
    outsiders = players_but(seat, notice.audience) if notice.private_channel_id else []
    roles = [role] if role and GMS in content.pings else []
    return Outgoing(notice, content.shown, [each.user_id for each in wanted if each.user_id], roles, outsiders, role)


def players_but(seat: Seat, audience: int) -> list[int]:
    playing = {character.member_id for character in seat.all(Character, retired=False)} - {audience}
    return [each.user_id for each in seat.all(Member) if each.user_id and each.id in playing and not each.is_gm]


def settle(session: Session, item: Due, revision: int, receipt: Receipt, now: datetime) -> None:
    found = _find(session, item, now)
    if found is None:
        return
    seat, notice = found
    notice.sent_to, notice.message_ids, notice.failure = receipt.channel_id, receipt.message_ids, receipt.failure
    notice.flag()
    if receipt.failure == DELETED:
        _forget(seat, notice.channel_id or notice.private_channel_id)
    if notice.revision != revision:
        return
    if receipt.failure:
        notice.attempts += 1
        notice.due = now + FIRST_RETRY * 2 ** (notice.attempts - 1) if notice.attempts < MAX_ATTEMPTS else None
    else:
        notice.due, notice.repost = None, False
        if notice.audience == PUBLIC:
            notice.shown = ()


def _forget(seat: Seat, channel_id: int | None) -> None:
    """Stop sending to a channel that is gone. A scene that was there can be taken up in another."""
    campaign = seat.campaign
    for scene in seat.all(Scene, open=True, channel_id=channel_id):
        scene.channel_id = None
    current_turn.leave_channel(seat, channel_id)
    campaign.channels = tuple(each for each in campaign.channels if each != channel_id)
    campaign.private_channels = {who: each for who, each in campaign.private_channels.items() if each != channel_id}
    if campaign.gm_channel_id == channel_id:
        campaign.gm_channel_id = None


def withdraw(act: Action, entries: Sequence[int]) -> None:
    """Cancel the unsent notices of undone entries, and correct the sent ones where they were read."""
    sent: dict[int, set[int]] = {}
    for notice in act.query(Notice, Notice.entry.in_(entries), Notice.topic == ""):
        if notice.sent_to and notice.message_ids:
            sent.setdefault(notice.sent_to, set()).add(notice.entry)
        act.remove(notice)
    for channel_id, numbers in sent.items():
        undone = ", ".join(f"#{number}" for number in sorted(numbers))
        act.notify(
            [Remark(f"Correction: the GM has undone {undone}. Disregard what was posted here for it.")], channel_id
        )


def open_notice(act: Action, notice_id: int) -> None:
    notice = act.peek(Notice, notice_id)
    if notice is None or notice.audience == PUBLIC:
        raise Refusal("That notice has been withdrawn.")
    if not act.sees(notice.audience):
        raise Refusal("That notice is for someone else. /inbox lists what waits on you.")
    for stored in notice.shown:
        act.whisper(load(stored))
    act.whisper(Hint(f"From entry #{notice.entry}."))
    if notice.audience in (GMS, act.member_id):
        notice.unread = ""
        notice.flag()


class Undelivered(Shown):
    notice_id: int
    entry: int
    channel_id: int | None
    failure: str


def _failed(seat: Seat, notice_id: int) -> Notice:
    seat.need_gm("see to failed deliveries")
    notice = seat.peek(Notice, notice_id)
    if notice is None or not notice.failure:
        raise Refusal("That notice no longer needs you: it was delivered, dismissed or withdrawn.")
    return notice


def undelivered(seat: Seat, notice_id: int) -> Undelivered:
    notice = _failed(seat, notice_id)
    return Undelivered(notice.id, notice.entry, notice.channel_id or notice.private_channel_id, notice.failure)


def retry(act: Action, notice_id: int, here: int = 0) -> None:
    """Send it again. `here` moves it to this channel, where a private notice is only a ping."""
    notice = _failed(act, notice_id)
    if here:
        notice.channel_id, notice.private_channel_id = act.caller.channel_id, None
    act.resend(notice)
    notice.failure = ""
    notice.flag()
    act.whisper(Remark("Sending it again. If it fails, it will be back in your /inbox."))


def dismiss(act: Action, notice_id: int) -> None:
    notice = _failed(act, notice_id)
    notice.due, notice.failure = None, ""
    notice.flag()
    act.whisper(Remark("Dismissed. What it said is still in /log."))


@sources.inbox
def waiting(seat: Seat) -> Iterator[Waiting]:
    for notice in seat.all(Notice, flagged=True):
        if notice.unread and (notice.audience == seat.member_id or (seat.is_gm and notice.audience == GMS)):
            yield Waiting("notice", notice.unread, notice.created, (notice.id,))
        if notice.failure and seat.is_gm:
            text = f"A notice for #{notice.entry} was not delivered. {notice.failure}"
            yield Waiting("undelivered", text, notice.created, (notice.id,))
