"""Which turn it is."""

from bot.services.spine.seat import Seat
from bot.store.models.turns import Order, Turn
from rules.errors import Refusal


def current(seat: Seat) -> Turn | None:
    return seat.first(Turn, state="open") or seat.first(Turn, state="locked")


def need(seat: Seat, turn_id: int | None = None) -> Turn:
    """The turn of a button, if it is still going, or else the current one."""
    turn = current(seat) if turn_id is None else seat.get(Turn, turn_id)
    if turn is None:
        raise Refusal("No turn is open yet. The GM opens the first with /turn open.")
    if turn.state == "closed":
        raise Refusal(f"Turn {turn.number} has already been closed.")
    return seat.use(turn)


def numbered(seat: Seat, number: int) -> Turn:
    if turn := seat.first(Turn, number=number):
        return seat.use(turn)
    raise Refusal(f"This campaign has had no turn {number}.")


def at_the_forge(seat: Seat) -> set[int]:
    """The smiths whose month is given to a rune."""
    turn = current(seat)
    return {order.character_id for order in seat.all(Order, turn_id=turn.id) if order.rune} if turn else set()


def leave_channel(seat: Seat, channel_id: int | None) -> None:
    """Stop sending the table's notices to a channel. They go to the next one in which someone plays."""
    for turn in seat.all(Turn, channel_id=channel_id):
        turn.channel_id = None
    if seat.campaign.home_channel_id == channel_id:
        seat.campaign.home_channel_id = None
