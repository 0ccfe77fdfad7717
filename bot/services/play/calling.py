"""The GM's form for calling a roll."""

from collections.abc import Sequence

from bot.services.play import calls, private_names
from bot.services.play.calls import CallRequest
from bot.services.spine.action import Action
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Choice, Shown, led_by
from bot.services.table import roster
from bot.store.models.campaigns import System
from rules import stats


class CallDraft(Shown):
    system: System
    party: Sequence[Choice]
    rolls: Sequence[Choice]


def draft(seat: Seat) -> CallDraft:
    offered = calls.suggest(seat)
    private = private_names.called_rolls(seat)
    rolls = led_by("", (Choice(each, private=each in private) for each in offered))
    return CallDraft(seat.campaign.system, roster.as_choices(seat, roster.company(seat)), rolls)


def submit(
    act: Action, *, what: str = "", character: str = "", bonuses: str = "", difficulty: str = "", reason: str = ""
) -> None:
    act.need_gm("call for a roll")
    calls.call(act, character or None, CallRequest(what, stats.optional(difficulty, "The difficulty"), bonuses, reason))
