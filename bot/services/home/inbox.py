"""`/inbox`: everything that waits on one person, across a guild's campaigns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.services.games.registry import game
from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import News
from bot.services.spine.view_models import InboxLine, ViewModel
from bot.services.spine.visit import Visit
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from rules.errors import Refusal


@dataclass(frozen=True)
class InboxItem:
    """One line of an inbox: something that is waiting, and the campaign that it is in."""

    campaign_id: int
    campaign: str
    waiting: InboxLine
    # The player who is holding this up, when that is not the reader.
    user_id: int | None = None


class Inbox(ViewModel):
    """The `/inbox` card: everything that waits on the caller, oldest first."""

    items: Sequence[InboxItem]
    several_campaigns: bool


class Nudge(ViewModel, kind="nudge"):
    """The GM's reminder to a player, which says only how many things wait on them."""

    count: int


def _everything(ctx: Context) -> list[InboxLine]:
    ctx.load(Character, retired=False)
    ctx.load(Member)
    found: list[InboxLine] = []
    for source in (*sources.INBOX, *game(ctx).inbox):
        found.extend(source(ctx))
    return sorted(found, key=lambda each: each.kind)


def items(ctx: Context) -> Iterator[InboxItem]:
    """The caller's inbox in one campaign. A GM's also has what each player is holding up."""
    campaign = ctx.campaign
    held: dict[int, list[InboxLine]] = defaultdict(list)
    for each in _everything(ctx):
        # A roll or a choice with no player to make it falls to the GM.
        unowned = each.holder is None and (ctx.is_gm or not each.gm_may_answer)
        if unowned or each.holder == ctx.member_id:
            yield InboxItem(campaign.id, campaign.name, each)
        elif ctx.is_gm and each.holder:
            held[each.holder].append(each)
    for member_id, things in held.items():
        user_id = ctx.user_id(member_id)
        since = min(each.since for each in things)
        rest = [each.text for each in things if not each.gm_may_answer]
        yield InboxItem(campaign.id, campaign.name, InboxLine("nudge", "\n".join(rest), since, (member_id,)), user_id)
        for each in things:
            if each.gm_may_answer:
                yield InboxItem(campaign.id, campaign.name, each, user_id)


def inbox(visit: Visit) -> Inbox:
    playing = [campaign for campaign in visit.campaigns if not campaign.archived]
    found: list[InboxItem] = []
    for campaign in playing:
        ctx = visit.context(campaign)
        if ctx.is_gm or visit.members[ctx.campaign]:
            found.extend(items(ctx))
    return Inbox(sorted(found, key=lambda item: item.waiting.since), len(playing) > 1)


def nudge(act: Action, member_id: int) -> None:
    """A public ping that says nothing of what is waiting, since some of it may be secret."""
    act.need_gm("nudge a player")
    count = sum(each.holder == member_id for each in _everything(act))
    if not count:
        raise Refusal("Nothing waits on that player any more.")
    act.mail.send([Nudge(count)], News(), [member_id])
    act.advise("A nudge is on its way.")
