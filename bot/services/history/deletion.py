"""Deleting a campaign, which cannot be undone."""

from bot.services.server import detached
from bot.services.spine.reply import Outcome
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Remark, Shown
from bot.services.spine.visit import Visit
from bot.store.models.campaigns import Campaign


class Deleting(Shown):
    name: str
    entries: int


def deleting(seat: Seat) -> Deleting:
    seat.need_gm("delete it")
    return Deleting(seat.campaign.name, seat.campaign.last_entry)


def delete(visit: Visit, entries: int) -> Outcome:
    """Only takes it from its guild. The answer is not true until `detached.clear` has followed."""
    seat = visit.seat()
    current = deleting(seat)
    if current.entries != entries:
        changed = Remark("The campaign has been played since that warning, so nothing was deleted.")
        return Outcome(private=[changed, current], campaign_id=seat.campaign.id)
    detached.detach(visit.session, visit.caller.guild_id, Campaign.id == seat.campaign.id)
    return Outcome(private=[Remark(f"{current.name} has been deleted.")])
