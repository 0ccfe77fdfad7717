"""The database side of delivering notices: finding those that are due, loading one, and recording the result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, func, select, true
from sqlalchemy.orm import Session

from bot.services.notices import threads
from bot.services.notices.readers import Readers, readers_of
from bot.services.posts import posts
from bot.services.spine import sources
from bot.services.spine.caller import Caller
from bot.services.spine.context import Context
from bot.services.spine.view_models import LiveContent, ViewModel, fingerprint, load
from bot.services.table import current_turn
from bot.store.models.audiences import GMS
from bot.store.models.campaigns import Campaign, Member
from bot.store.models.characters import Character
from bot.store.models.journal import Entry
from bot.store.models.outbox import Notice
from bot.store.models.scenes import Scene
from bot.store.row_cache import CachingSession
from rules import names

MAX_ATTEMPTS = 10
FIRST_RETRY = timedelta(seconds=20)
# How many of a channel's latest messages are searched for a post that was sent and never recorded.
SEARCHED = 100
DELETED = "Its channel has been deleted."


class StandIn(ViewModel):
    """The public ping, with an Open button, that stands in for a private notice with no private channel."""

    notice_id: int
    who: str


@dataclass(frozen=True)
class Shards:
    """The guilds that this process serves. Each guild is on one shard, so each notice has one sender."""

    count: int = 1
    ids: Sequence[int] = (0,)

    def serve(self) -> ColumnElement[bool]:
        """The SQL condition that a campaign's guild is on one of these shards."""
        return ((Campaign.guild_id // 2**22) % self.count).in_(self.ids)


@dataclass(frozen=True)
class DueNotice:
    """Identifies a notice that is due to be sent, and the channel that it is for."""

    guild_id: int
    campaign_id: int
    notice_id: int
    channel_id: int | None
    # Discord limits edits far more than posts, so they wait in a queue of their own.
    is_edit: bool

    @property
    def key(self) -> tuple[int, int]:
        return self.campaign_id, self.notice_id


@dataclass(frozen=True)
class EarlierAttempt:
    """Where to look for a post that may have been sent already, by an attempt whose answer was lost."""

    # The Discord id of the interaction that made the post. Its messages are newer.
    after: int
    # The messages that are accounted for, as the channel's latest posts'.
    recorded: frozenset[int]


@dataclass(frozen=True)
class OutgoingNotice:
    """A notice with its content and pings, ready to send. With nothing `shown`, its messages are to be deleted."""

    notice: Notice
    shown: Sequence[ViewModel]
    users: Sequence[int]
    roles: Sequence[int]
    # Whether every holder of the GM role belongs in its channel.
    is_for_all_gms: bool = False
    guests: threads.Guests | None = None
    # Whether sending it may give the bot a channel to listen to.
    may_add_a_channel: bool = False
    earlier_attempt: EarlierAttempt | None = None
    # For a sealed notice: who may read its private channel, its stand-in, and the earlier stand-ins that go.
    readers: Readers | None = None
    stand_in: StandIn | None = None
    replaces: Sequence[Notice] = ()

    @property
    def digest(self) -> int:
        """A checksum of a live notice's content and channel, or 0 for any other notice."""
        return fingerprint(self.shown, self.notice.channel_id) if self.notice.topic else 0

    @property
    def is_board(self) -> bool:
        """Whether it is a live notice that pings nobody, so that editing an earlier copy is as good as posting it."""
        return bool(self.notice.topic) and not (self.users or self.roles)

    @property
    def is_unchanged(self) -> bool:
        """Whether it is a live notice whose messages already show this content."""
        notice = self.notice
        return bool(notice.topic and notice.message_ids) and notice.digest == self.digest and not notice.repost


@dataclass(frozen=True)
class Receipt:
    """The result of trying to send a notice: where its messages are, and why it failed if it did."""

    channel_id: int | None
    message_ids: tuple[int, ...]
    failure: str = ""


def due(session: Session, shards: Shards, now: datetime) -> tuple[list[DueNotice], datetime | None]:
    """What to send now, and when to look again."""
    ours = (Notice.campaign_id == Campaign.id, shards.serve(), Campaign.removed_at.is_(None))
    where = func.coalesce(Notice.private_channel_id, Notice.channel_id)
    is_edit = (Notice.message_ids != ()) & ~Notice.repost
    ready = select(Campaign.guild_id, Campaign.id, Notice.id, where, is_edit).where(*ours, Notice.due <= now)
    later = session.scalar(select(Notice.due).where(*ours, Notice.due > now).order_by(Notice.due).limit(1))
    return [DueNotice(*row) for row in session.execute(ready.order_by(Notice.due, Notice.id))], later


def _find(session: CachingSession, item: DueNotice, now: datetime) -> tuple[Context, Notice] | None:
    campaign = session.get(Campaign, item.campaign_id)
    notice = session.get(Notice, (item.campaign_id, item.notice_id))
    # One that is being deleted has left its guild.
    if not (campaign and notice) or campaign.guild_id != item.guild_id:
        return None
    return Context(session, Caller(item.guild_id, now), campaign), notice


def load_outgoing(session: CachingSession, item: DueNotice, now: datetime, started: datetime) -> OutgoingNotice | None:
    """Load all that is needed to send a notice. None if it is gone or no longer due.

    One that fell due before this process `started` may have been sent by the last one.
    """
    found = _find(session, item, now)
    if found is None:
        return None
    ctx, notice = found
    if notice.due is None or notice.due > now:
        return None
    content = _content(ctx, notice)
    pings_gms = GMS in content.pings
    pinged = [member for member in ctx.all(Member) if member.id in content.pings or (member.is_gm and pings_gms)]
    users = [member.user_id for member in pinged if member.user_id]
    role = ctx.campaign.gm_role_id
    roles = [role] if role and pings_gms else []
    is_for_all_gms = item.channel_id == ctx.campaign.gm_channel_id
    is_a_first_post = notice.topic == posts.TOPIC and item.channel_id not in ctx.campaign.post_channels
    outgoing = OutgoingNotice(
        notice,
        content.shown,
        users,
        roles,
        is_for_all_gms,
        guests=threads.guests_at(ctx, notice),
        may_add_a_channel=is_a_first_post or notice.topic == threads.TOPIC,
    )
    if notice.topic == posts.TOPIC and (notice.attempts or notice.due < started):
        return replace(outgoing, earlier_attempt=_earlier_attempt(ctx, notice))
    if not notice.sealed:
        return outgoing
    return replace(
        outgoing,
        readers=readers_of(ctx, notice.audience, notice.private_channel_id) if notice.private_channel_id else None,
        stand_in=StandIn(notice.id, _recipient(ctx, notice.audience)),
        replaces=_standing_in(ctx, notice),
    )


def _content(ctx: Context, notice: Notice) -> LiveContent:
    """What a live notice shows now, or what any other was written with."""
    draw = sources.TOPICS.get(notice.topic)
    if draw:
        return draw(ctx, notice.subject) or LiveContent(())
    return LiveContent(tuple(load(stored) for stored in notice.shown), notice.pings)


def _earlier_attempt(ctx: Context, notice: Notice) -> EarlierAttempt:
    ids = select(Entry.interaction_id).where(Entry.campaign_id == ctx.campaign.id, Entry.interaction_id.is_not(None))
    after = ctx.session.scalar(ids.where(Entry.number <= notice.entry).order_by(Entry.number.desc()).limit(1))
    latest = ctx.query(Notice, Notice.topic == posts.TOPIC, Notice.sent_to == notice.channel_id, newest=SEARCHED)
    return EarlierAttempt(after or 0, frozenset(each for it in (*latest, notice) for each in it.message_ids))


def _recipient(ctx: Context, audience: int) -> str:
    theirs = [each.name for each in ctx.all(Character, member_id=audience, is_pc=True, retired=False)]
    if audience == GMS:
        return "the GM"
    return names.listed(theirs[:3]) or ctx.get(Member, audience).name


def _standing_in(ctx: Context, notice: Notice) -> list[Notice]:
    """The same person's other notices that wait behind a button in the same channel."""
    theirs = Notice.flagged == true(), Notice.audience == notice.audience, Notice.id != notice.id
    return ctx.query(Notice, *theirs, Notice.unopened, Notice.message_ids != (), Notice.sent_to == notice.channel_id)


def record_receipt(
    session: CachingSession, item: DueNotice, sent: OutgoingNotice, receipt: Receipt, now: datetime
) -> None:
    """Record the result of sending a notice, and schedule a retry if it failed."""
    found = _find(session, item, now)
    if found is None:
        return
    ctx, notice = found
    notice.sent_to = receipt.channel_id
    notice.message_ids = receipt.message_ids
    notice.failure = receipt.failure
    notice.digest = 0 if receipt.failure else sent.digest
    if notice.sealed and not receipt.failure and receipt.channel_id == notice.private_channel_id:
        notice.unread = ""
        notice.unopened = False
    elif not receipt.failure:
        for earlier in sent.replaces:
            if replaced := ctx.peek(Notice, earlier.id):
                replaced.message_ids = ()
    notice.flag()
    if notice.topic == posts.TOPIC and receipt.channel_id and receipt.message_ids:
        ctx.campaign.follow_posts_in(receipt.channel_id)
    if notice.topic == threads.TOPIC and receipt.channel_id:
        threads.record(ctx, notice.subject, receipt.channel_id, () if receipt.failure else sent.shown)
    elif receipt.failure == DELETED:
        _forget(ctx, notice.channel_id or notice.private_channel_id)
    if notice.revision != sent.notice.revision:
        # It changed while it was being sent, so it stays due.
        return
    if receipt.failure:
        notice.attempts += 1
        if notice.attempts < MAX_ATTEMPTS:
            notice.due = now + FIRST_RETRY * 2 ** (notice.attempts - 1)
        else:
            notice.due = None
    else:
        notice.due = None
        notice.repost = False
        if not notice.sealed:
            notice.shown = ()


def _forget(ctx: Context, channel_id: int | None) -> None:
    """Stop sending to a channel that is gone. A scene that was there can be taken up in another."""
    campaign = ctx.campaign
    for scene in ctx.all(Scene, open=True, channel_id=channel_id):
        scene.channel_id = None
    current_turn.leave_channel(ctx, channel_id)
    campaign.give_up(channel_id)
    campaign.private_channels = {who: each for who, each in campaign.private_channels.items() if each != channel_id}
    if campaign.gm_channel_id == channel_id:
        campaign.gm_channel_id = None
