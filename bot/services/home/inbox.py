"""Everything that waits on one person, across a guild's campaigns."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bot.services.games.registry import game
from bot.services.months import reports, turns
from bot.services.notices import outbox
from bot.services.play import calls, characters, fate, scenes
from bot.services.spine.action import Action
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Hint, Shown, Waiting
from bot.services.spine.visit import Visit
from rules.errors import Refusal

SOURCES: Sequence[Callable[[Seat], Iterator[Waiting]]] = (
    characters.waiting,
    calls.waiting,
    fate.waiting,
    scenes.waiting,
    turns.waiting,
    reports.waiting,
    outbox.waiting,
)
# What the GM can settle in a player's place, straight from the inbox.
_GM_MAY_ANSWER = ("call", "defense", "dying", "fate choice")


@dataclass(frozen=True)
class Item:
    campaign_id: int
    campaign: str
    waiting: Waiting
    # The player who is holding this up, when that is not the reader.
    user_id: int | None = None


class Inbox(Shown):
    items: Sequence[Item]
    several_campaigns: bool


class Nudge(Shown, kind="nudge"):
    count: int


def _everything(seat: Seat) -> list[Waiting]:
    return [each for source in (*SOURCES, *game(seat).waiting) for each in source(seat)]


def _items(seat: Seat) -> Iterator[Item]:
    campaign = seat.campaign
    held: dict[int, list[Waiting]] = defaultdict(list)
    for each in _everything(seat):
        # A roll or a choice with no player to make it falls to the GM.
        unowned = each.holder is None and (seat.is_gm or each.kind not in _GM_MAY_ANSWER)
        if unowned or each.holder == seat.member_id:
            yield Item(campaign.id, campaign.name, each)
        elif seat.is_gm and each.holder:
            held[each.holder].append(each)
    for member_id, things in held.items():
        user_id, since = seat.user_id(member_id), min(each.since for each in things)
        rest = [each.text for each in things if each.kind not in _GM_MAY_ANSWER]
        yield Item(campaign.id, campaign.name, Waiting("nudge", "\n".join(rest), since, (member_id,)), user_id)
        yield from (Item(campaign.id, campaign.name, each, user_id) for each in things if each.kind in _GM_MAY_ANSWER)


def inbox(visit: Visit) -> Inbox:
    playing = [campaign for campaign in visit.campaigns if not campaign.archived]
    seats = (visit.seat(campaign) for campaign in playing)
    items = [item for seat in seats if seat.is_gm or visit.members[seat.campaign] for item in _items(seat)]
    return Inbox(sorted(items, key=lambda item: item.waiting.since), len(playing) > 1)


def nudge(act: Action, member_id: int) -> None:
    """A public ping that says nothing of what is waiting, since some of it may be secret."""
    act.need_gm("nudge a player")
    count = sum(each.holder == member_id for each in _everything(act))
    if not count:
        raise Refusal("Nothing waits on that player any more.")
    act.notify([Nudge(count)], act.table_channel_id, [member_id])
    act.whisper(Hint("Nudged."))
