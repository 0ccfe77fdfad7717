"""Lists the party for GM forms that apply to some or all of them."""

from collections.abc import Sequence

from bot.services.spine.context import Context
from bot.services.spine.view_models import Choice, ViewModel
from bot.services.table import roster


class PartyList(ViewModel):
    """The party's characters, as choices for a form's list."""

    party: Sequence[Choice]


def draft(ctx: Context) -> PartyList:
    ctx.need_gm("do that for the party")
    return PartyList(roster.as_choices(ctx, roster.several(ctx, None)))


def with_champions(ctx: Context) -> PartyList:
    ctx.need_gm("do that for the party")
    return PartyList(roster.as_choices(ctx, roster.named_or_company(ctx, None)))
