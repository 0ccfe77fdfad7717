"""A sheet that its owner posts for the channel to see."""

from bot.services.games.registry import game
from bot.services.spine.seat import Ref, Seat
from bot.services.spine.shown import Shown
from bot.services.table import roster


class SheetToShare(Shown):
    character_id: int
    who: str
    # As its owner reads it, and as it would be posted.
    whole: Shown
    shared: Shown


def draft(seat: Seat, ref: Ref | None = None) -> SheetToShare:
    character = roster.mine(seat, ref)
    return SheetToShare(character.id, character.name, game(seat).sheet(seat, character), sheet(seat, character.id))


def sheet(seat: Seat, ref: Ref) -> Shown:
    """What the table knows of a player's character. The GM's NPC is all secret, so sharing it means all of it."""
    character = roster.mine(seat, ref)
    reader = seat.as_a_player() if character.has_a_player else seat
    return game(seat).sheet(reader, character)
