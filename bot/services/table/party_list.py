"""The party, for a GM's form that can be for some of them."""

from collections.abc import Sequence

from bot.services.spine.seat import Seat
from bot.services.spine.shown import Choice, Shown
from bot.services.table import roster


class PartyList(Shown):
    party: Sequence[Choice]


def draft(seat: Seat) -> PartyList:
    seat.need_gm("do that for the party")
    return PartyList(roster.as_choices(seat, roster.several(seat, None)))


def with_champions(seat: Seat) -> PartyList:
    seat.need_gm("do that for the party")
    return PartyList(roster.as_choices(seat, roster.named_or_company(seat, None)))
