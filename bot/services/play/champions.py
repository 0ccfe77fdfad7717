"""Lines about a player's champions for that player's monthly report, since a champion has no report."""

from bot.services.games.registry import game
from bot.services.spine.context import Context
from bot.services.table import roster
from bot.store.models.characters import Character


def month_ahead(ctx: Context, character: Character) -> list[str]:
    """What the close will do to a player's champions, for the report of that player's active PC.

    An NPC's sheet is secret, so a public report has none of it.
    """
    if character.member_id is None or ctx.settings.reports == "public":
        return []
    if all(each.is_pc for each in ctx.all(Character, member_id=character.member_id, retired=False)):
        return []
    run = roster.run_by(ctx, character.member_id)
    if not run or run[0].id != character.id:
        return []
    notes = []
    for other in run[1:]:
        if not other.is_pc:
            notes += [f"{other.name}: {note}" for note in game(ctx).months.notes(ctx, other)]
    return notes
