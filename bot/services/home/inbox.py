"""Everything that waits on one person, across a guild's campaigns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.services.games.registry import (
    game,
)
from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import News
from bot.services.spine.view_models import Hint, ViewModel, Waiting
from bot.services.spine.visit import Visit
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from rules.errors import Refusal


@dataclass(frozen=True)
class Item:
    campaign_id: int
    campaign: str
    waiting: Waiting
    # The player who is holding this up, when that is not the reader.
    user_id: int | None = None


class Inbox(ViewModel):
    items: Sequence[Item]
    several_campaigns: bool


class Nudge(ViewModel, kind="nudge"):
    count: int


def _everything(ctx: Context) -> list[Waiting]:
    ctx.load(Character, retired=False)
    ctx.load(Member)
    found = (each for source in (*sources.INBOX, *game(ctx).inbox) for each in source(ctx))
    return sorted(found, key=lambda each: each.kind)


def items(ctx: Context) -> Iterator[Item]:
    campaign = ctx.campaign
    held: dict[int, list[Waiting]] = defaultdict(list)
    for each in _everything(ctx):
        # A roll or a choice with no player to make it falls to the GM.
        unowned = each.holder is None and (ctx.is_gm or not each.gm_may_answer)
        if unowned or each.holder == ctx.member_id:
            yield Item(campaign.id, campaign.name, each)
        elif ctx.is_gm and each.holder:
            held[each.holder].append(each)
    for member_id, things in held.items():
        user_id, since = ctx.user_id(member_id), min(each.since for each in things)
        rest = [each.text for each in things if not each.gm_may_answer]
        yield Item(campaign.id, campaign.name, Waiting("nudge", "\n".join(rest), since, (member_id,)), user_id)
        yield from (Item(campaign.id, campaign.name, each, user_id) for each in things if each.gm_may_answer)


def inbox(visit: Visit) -> Inbox:
    playing = [campaign for campaign in visit.campaigns if not campaign.archived]
    seats = (visit.context(campaign) for campaign in playing)
    found = [item for ctx in seats if ctx.is_gm or visit.members[ctx.campaign] for item in items(ctx)]
    return Inbox(sorted(found, key=lambda item: item.waiting.since), len(playing) > 1)


def nudge(act: Action, member_id: int) -> None:
    """A public ping that says nothing of what is waiting, since some of it may be secret."""
    act.need_gm("nudge a player")
    count = sum(each.holder == member_id for each in _everything(act))
    if not count:
        raise Refusal("Nothing waits on that player any more.")
    act.mail.send([Nudge(count)], News(), [member_id])
    act.whisper(Hint("A nudge is on its way."))
