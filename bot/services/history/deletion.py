"""Deleting a campaign, which cannot be undone."""

from bot.services.server import detached
from bot.services.spine.context import Context
from bot.services.spine.reply import Outcome
from bot.services.spine.view_models import Remark, ViewModel
from bot.services.spine.visit import Visit
from bot.store.models.campaigns import Campaign


class DeletionWarning(ViewModel):
    """The warning that a GM must confirm before a campaign is deleted."""

    name: str
    entries: int


def deleting(ctx: Context) -> DeletionWarning:
    ctx.need_gm("delete it")
    return DeletionWarning(ctx.campaign.name, ctx.campaign.last_entry)


def delete(visit: Visit, entries: int) -> Outcome:
    """Take the campaign from its guild. Its rows stay until the caller runs `detached.clear`."""
    ctx = visit.context()
    current = deleting(ctx)
    if current.entries != entries:
        changed = Remark("The campaign has been played since that warning, so nothing was deleted.")
        return Outcome(private=[changed, current], campaign_id=ctx.campaign.id)
    detached.detach(visit.session, visit.caller.guild_id, Campaign.id == ctx.campaign.id)
    return Outcome(private=[Remark(f"{current.name} has been deleted.")])
