"""Tries work on a real `Action` and rolls it back, for previews and for effects that apply whole or not at all.

A trial has its own action and its own session, inside a savepoint. Its rows, ids, events and mail go when it ends, so
no service needs to know that it is being tried.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import PREPARATION
from bot.store.models.campaigns import Campaign, Member
from bot.store.row_cache import scratch_session


def _no_dice(sides: int) -> int:
    raise RuntimeError("A trial cannot roll dice, since the real action would roll differently")


@contextmanager
def trial(ctx: Context) -> Iterator[Action]:
    """An action by the same caller, which starts from the campaign as it now stands and is always rolled back.

    The job must be one that writes. Until the block ends, take every row from the trial and leave `ctx` alone.
    """
    campaign_id = ctx.campaign.id
    with scratch_session(ctx.session) as session:
        campaign = session.get_one(Campaign, campaign_id)
        member = session.find_one(Member, campaign_id, ctx.member_id)
        act = Action(session, ctx.caller, campaign, member, _no_dice)
        # Nobody will hear it, so there is no need to ask Discord who is in the room.
        act.about(PREPARATION)
        yield act
