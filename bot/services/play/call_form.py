"""The GM's form for calling a roll."""

from collections.abc import Sequence

from bot.services.play import calls, private_names
from bot.services.play.calls import CallRequest
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import Choice, ViewModel, last_used_first
from bot.services.table import roster
from bot.store.models.campaigns import System
from rules import stats


class CallDraft(ViewModel):
    """The contents of the form on which the GM calls for a roll: who can be asked, and what they can roll."""

    system: System
    party: Sequence[Choice]
    rolls: Sequence[Choice]


def draft(ctx: Context) -> CallDraft:
    offered = calls.suggest(ctx)
    private = private_names.called_rolls(ctx)
    rolls = last_used_first("", (Choice(each, private=each in private) for each in offered))
    return CallDraft(ctx.campaign.system, roster.as_choices(ctx, roster.company(ctx)), rolls)


def submit(
    act: Action, *, what: str = "", character: str = "", bonuses: str = "", difficulty: str = "", reason: str = ""
) -> None:
    act.need_gm("call for a roll")
    request = CallRequest(what, stats.optional(difficulty, "The difficulty"), bonuses, reason)
    calls.call(act, character or None, request)
