"""Standing orders: what a player does in any month in which they send no others.

Each month opens with a copy of them in its queue.
"""

from collections.abc import Mapping

from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.subjects import PrivateBusiness
from bot.services.spine.view_models import ViewModel, defaults_suffice
from bot.services.table import action_menu, current_turn, order_champions, orders, roster
from bot.services.table.orders import OrderLine
from bot.store.models.characters import Character
from bot.store.models.orders import Order, Slot, StandingOrder
from bot.store.models.turns import Turn
from rules.errors import Refusal


class StandingOrders(ViewModel, kind="standing orders"):
    """A player's standing orders. It is both the event of setting them and the view of them."""

    upgrades = (defaults_suffice,)

    character_id: int
    who: str
    lines: tuple[OrderLine, ...]


def _kept(ctx: Context, character: Character) -> list[StandingOrder]:
    """The standing orders of the character's player, whichever of their characters they are for."""
    return ctx.all(StandingOrder, member_id=character.member_id)


def show(ctx: Context, ref: Ref | None = None) -> StandingOrders:
    character = orders.giver(ctx, ref)
    kept = _kept(ctx, character)
    whose = ctx.get(Character, kept[0].character_id) if kept else character
    other = "" if whose is character else whose.name
    lines = []
    for each in kept:
        price = action_menu.price(action_menu.picked(ctx, each.text))
        lines.append(OrderLine(each.slot, each.text, each.champion, other=other, price=price))
    return StandingOrders(character.id, character.name, tuple(lines))


def keep(act: Action, ref: Ref | None, given: Mapping[Slot, str | None], champion: str | None = None) -> None:
    """Replaces the player's standing orders. Giving none clears them."""
    character = orders.giver(act, ref)
    assert character.member_id
    champion = None if order_champions.is_nobody(act, character, champion) else champion
    texts = orders.read(act, given, champion, may_be_blank=True)
    old = _kept(act, character)
    if not (texts or old):
        raise Refusal(
            f"{character.name} has no standing orders. To keep some, give an action in first, second or both."
        )
    champions = [each.champion for each in old]
    act.remove(*old)
    for slot, text in texts.items():
        name = ""
        # A champion takes the last of the actions.
        if slot == orders.last(texts):
            name, _ = order_champions.read(act, character, champion, champions)
        act.add(
            StandingOrder(member_id=character.member_id, character_id=character.id, slot=slot, text=text, champion=name)
        )
    act.record(show(act, character.id), PrivateBusiness(character.member_id))
    action_menu.advise_of_near_misses(act, texts.values())
    if turn := current_turn.current(act):
        _renew(act, turn, character)


def _renew(act: Action, turn: Turn, character: Character) -> None:
    """Puts the new standing orders into this month, unless it is locked or has orders that must stay."""
    given = orders.of(act, turn, character)
    if turn.state == "locked" or any(not each.standing or orders.is_begun(act, each) for each in given):
        act.advise(f"Turn {turn.number}'s orders stay as they are.")
        return
    orders.drop_standing_orders(act, turn, character)
    if orders.copy_standing_orders(act, turn, character):
        act.advise(f"They are in for turn {turn.number}, until you send others.")


def clear(act: Action, ref: Ref | None) -> None:
    keep(act, ref, {})


def enter(act: Action, turn: Turn) -> list[Order]:
    """Copy everyone's standing orders into a month that has just begun."""
    keeping = {each.character_id for each in act.all(StandingOrder)}
    copies = []
    for character in roster.party(act):
        if character.id in keeping:
            copies += orders.copy_standing_orders(act, turn, character)
    return copies
