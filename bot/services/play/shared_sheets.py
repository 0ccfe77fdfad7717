"""Posting a character's sheet for the channel to see, without its secrets."""

from bot.services.house import number_views
from bot.services.spine.context import Context, Ref
from bot.services.spine.view_models import ViewModel
from bot.services.table import roster


class SheetToShare(ViewModel):
    """A sheet in full beside the version that would be posted, for its owner to confirm."""

    character_id: int
    who: str
    # As its owner reads it, and as it would be posted.
    whole: ViewModel
    shared: ViewModel


def draft(ctx: Context, ref: Ref | None = None) -> SheetToShare:
    character = roster.mine(ctx, ref)
    return SheetToShare(character.id, character.name, number_views.sheet(ctx, character), sheet(ctx, character.id))


def sheet(ctx: Context, ref: Ref) -> ViewModel:
    """The sheet as the table knows it. The GM's NPC is all secret, so sharing it shows all of it."""
    character = roster.mine(ctx, ref)
    reader = ctx.as_a_player() if character.has_a_player else ctx
    return number_views.sheet(reader, character)
