"""Looks up the campaign's current turn, or another by its number."""

from bot.services.spine.context import Context
from bot.store.models.orders import Order
from bot.store.models.turns import Turn
from rules.errors import Refusal


def current(ctx: Context) -> Turn | None:
    return ctx.first(Turn, state="open") or ctx.first(Turn, state="locked")


def need(ctx: Context, turn_id: int | None = None) -> Turn:
    """The turn of a button, if it is still going, or else the current one."""
    turn = current(ctx) if turn_id is None else ctx.get(Turn, turn_id)
    if turn is None:
        raise Refusal("No turn is open yet. The GM opens the first with /turn open.")
    if turn.state == "closed":
        raise Refusal(f"Turn {turn.number} has already been closed.")
    return ctx.use(turn)


def numbered(ctx: Context, number: int) -> Turn:
    if turn := ctx.first(Turn, number=number):
        return ctx.use(turn)
    raise Refusal(f"This campaign has had no turn {number}.")


def busy_smith_ids(ctx: Context) -> set[int]:
    """The ids of the characters who are spending this month on a rune."""
    turn = current(ctx)
    if turn is None:
        return set()
    return {order.character_id for order in ctx.all(Order, turn_id=turn.id) if order.rune}


def leave_channel(ctx: Context, channel_id: int | None) -> None:
    """Stop sending the table's notices to a channel. They go to the next one in which someone plays."""
    for turn in ctx.all(Turn, channel_id=channel_id):
        turn.channel_id = None
    if ctx.campaign.home_channel_id == channel_id:
        ctx.campaign.home_channel_id = None
