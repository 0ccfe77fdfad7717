"""What has happened since someone last acted, for whoever has been away or has just come."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from sqlalchemy import func, select

from bot.services.history import log
from bot.services.spine.rooms import can_watch
from bot.services.spine.seat import Seat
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


def _ends(seat: Seat) -> list[tuple[int, datetime]]:
    """The number and time of their first entry and of their last, if they have made any."""
    theirs = select(Entry.number, Entry.at).filter_by(campaign_id=seat.campaign.id, member_id=seat.member_id)
    found = (seat.session.execute(theirs.order_by(by).limit(1)).first() for by in (Entry.number, Entry.number.desc()))
    return [(each.number, each.at) for each in found if each]


def recap(seat: Seat) -> Recap | None:
    ends = _ends(seat)
    if ends and seat.now - ends[-1][1] >= AWAY:
        return _since(seat, *ends[-1])
    if ends and seat.now - ends[0][1] >= AWAY:
        return None
    # Someone who is new has only missed something if a month had ended before they came.
    first_close = _closes(seat)[:1]
    return _since(seat, 0, None) if first_close and (not ends or first_close[0][1] < ends[0][0]) else None


def _closes(seat: Seat) -> list[tuple[Turn, int]]:
    """Each turn that has closed, with the entry that closed it by opening the next."""
    return [(turn, following.entry) for turn, following in pairwise(seat.all(Turn))]


def _since(seat: Seat, entry: int, moment: datetime | None) -> Recap | None:
    later = log.visible(seat, range(entry + 1, seat.campaign.last_entry + 2))
    if not (count := seat.session.scalar(select(func.count(EventRow.entry.distinct())).where(*later))):
        return None
    closed = [turn for turn, number in _closes(seat) if number > entry]
    # A private scene that has ended no longer says who was in it.
    scenes = seat.query(Scene, *([Scene.round_began > moment] if moment else []), newest=4 * SHOWN)
    return Recap(
        moment,
        count,
        len(closed),
        [(turn.number, turn.news) for turn in closed if turn.news][-SHOWN:],
        [each.name for each in reversed(scenes) if can_watch(seat, each)][-SHOWN:],
        [each.name for each in roster.party(seat) if moment and each.created > moment],
    )
