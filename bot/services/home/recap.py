"""What has happened since someone last acted, for whoever has been away or has just come."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from sqlalchemy import func, select

from bot.services.history import log
from bot.services.spine.context import Context
from bot.services.spine.rooms import can_watch
from bot.services.table import roster
from bot.store.models.journal import Entry, EventRow
from bot.store.models.scenes import Scene
from bot.store.models.turns import Turn

AWAY = timedelta(days=3)
SHOWN = 3


@dataclass(frozen=True)
class Recap:
    # None for someone who is new.
    since: datetime | None
    entries: int
    months: int
    # The latest few of each, oldest first.
    news: Sequence[tuple[int, str]]
    scenes: Sequence[str]
    newcomers: Sequence[str]


def _ends(ctx: Context) -> list[tuple[int, datetime]]:
    """The number and time of their first entry and of their last, if they have made any."""
    theirs = select(Entry.number, Entry.at).filter_by(campaign_id=ctx.campaign.id, member_id=ctx.member_id)
    found = (ctx.session.execute(theirs.order_by(by).limit(1)).first() for by in (Entry.number, Entry.number.desc()))
    return [(each.number, each.at) for each in found if each]


def recap(ctx: Context) -> Recap | None:
    ends = _ends(ctx)
    if ends and ctx.now - ends[-1][1] >= AWAY:
        return _since(ctx, *ends[-1])
    if ends and ctx.now - ends[0][1] >= AWAY:
        return None
    # Someone who is new has only missed something if a month had ended before they came.
    first_close = _closes(ctx)[:1]
    return _since(ctx, 0, None) if first_close and (not ends or first_close[0][1] < ends[0][0]) else None


def _closes(ctx: Context) -> list[tuple[Turn, int]]:
    """Each turn that has closed, with the entry that closed it by opening the next."""
    return [(turn, following.entry) for turn, following in pairwise(ctx.all(Turn))]


def _since(ctx: Context, entry: int, moment: datetime | None) -> Recap | None:
    later = log.visible(ctx, range(entry + 1, ctx.campaign.last_entry + 2))
    if not (count := ctx.session.scalar(select(func.count(EventRow.entry.distinct())).where(*later))):
        return None
    closed = [turn for turn, number in _closes(ctx) if number > entry]
    # A private scene that has ended no longer says who was in it.
    scenes = ctx.query(Scene, *([Scene.round_began > moment] if moment else []), newest=4 * SHOWN)
    return Recap(
        moment,
        count,
        len(closed),
        [(turn.number, turn.news) for turn in closed if turn.news][-SHOWN:],
        [each.name for each in reversed(scenes) if can_watch(ctx, each)][-SHOWN:],
        [each.name for each in roster.party(ctx) if moment and each.created > moment],
    )
