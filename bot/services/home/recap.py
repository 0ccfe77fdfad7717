"""What has happened since someone last acted, for whoever has been away or has just come."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from sqlalchemy import func, select, true

from bot.services.history import log
from bot.services.posts.posts import CharacterPost
from bot.services.spine.context import Context
from bot.services.spine.rooms import can_watch
from bot.services.table import roster
from bot.store.models.journal import Entry, EventRow
from bot.store.models.posts import Post
from bot.store.models.scenes import Scene
from bot.store.models.turns import Turn

AWAY = timedelta(days=3)
SHOWN = 3


@dataclass(frozen=True)
class Recap:
    """A summary of what someone has missed: months, news, scenes and new characters."""

    # None for someone who is new.
    since: datetime | None
    entries: int
    months: int
    posts: int
    # The latest few of each, oldest first.
    news: Sequence[tuple[int, str]]
    last_posts: Sequence[CharacterPost]
    scenes: Sequence[str]
    newcomers: Sequence[str]


def _own_entry(ctx: Context, *, last: bool) -> tuple[int, datetime] | None:
    """The number and time of the caller's first or last journal entry, if they have made any."""
    theirs = select(Entry.number, Entry.at).filter_by(campaign_id=ctx.campaign.id, member_id=ctx.member_id)
    order = Entry.number.desc() if last else Entry.number.asc()
    found = ctx.session.execute(theirs.order_by(order).limit(1)).first()
    return (found.number, found.at) if found else None


def recap(ctx: Context) -> Recap | None:
    """What the caller has missed, if they have been away or have lately joined a campaign that was under way."""
    first = _own_entry(ctx, last=False)
    last = _own_entry(ctx, last=True)
    joined_at_entry = None
    if first and last:
        joined_at_entry, joined = first
        last_entry, last_acted = last
        if ctx.now - last_acted >= AWAY:
            return _since(ctx, last_entry, last_acted)
        if ctx.now - joined >= AWAY:
            return None
    # Someone who is new has only missed something if a month had ended before they came.
    closes = _closes(ctx)
    if not closes:
        return None
    _, first_close_entry = closes[0]
    if joined_at_entry is None or first_close_entry < joined_at_entry:
        return _since(ctx, 0, None)
    return None


def _closes(ctx: Context) -> list[tuple[Turn, int]]:
    """Each turn that has closed, with the entry that closed it by opening the next."""
    return [(turn, following.entry) for turn, following in pairwise(ctx.all(Turn))]


def _written_since(ctx: Context, entry: int) -> tuple[int, list[CharacterPost]]:
    """How many posts the caller can read that came after this entry, and the last few."""
    heard = true() if ctx.is_gm else Post.audience.in_(ctx.audiences)
    theirs = Post.campaign_id == ctx.campaign.id, Post.entry > entry, Post.text != "", heard
    count = ctx.session.scalar(select(func.count()).where(*theirs)) or 0
    newest = select(Post.entry).where(*theirs).order_by(Post.id.desc()).limit(SHOWN)
    records = log.records(ctx, sorted(ctx.session.scalars(newest)), log.audiences(ctx)) if count else []
    return count, [event for record in records for event in record.events if isinstance(event, CharacterPost)]


def _since(ctx: Context, entry: int, moment: datetime | None) -> Recap | None:
    later = log.visible(ctx, range(entry + 1, ctx.campaign.last_entry + 2))
    count = ctx.session.scalar(select(func.count(EventRow.entry.distinct())).where(*later))
    if not count:
        return None
    closed = [turn for turn, number in _closes(ctx) if number > entry]
    news = [(turn.number, turn.news) for turn in closed if turn.news]
    scenes = ctx.query(Scene, Scene.round_began > moment if moment else true(), newest=4 * SHOWN)
    # A private scene that has ended no longer says who was in it.
    scene_names = [each.name for each in reversed(scenes) if can_watch(ctx, each)]
    newcomers = [each.name for each in roster.party(ctx) if moment and each.created > moment]
    posts, last_posts = _written_since(ctx, entry)
    return Recap(moment, count, len(closed), posts, news[-SHOWN:], last_posts, scene_names[-SHOWN:], newcomers)
