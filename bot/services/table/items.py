"""Adds, removes, moves and describes items in either game. Nothing here checks rights or tells anyone."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from bot.services.spine.action import Action
from bot.services.spine.context import Context, check_limit, named
from bot.store.models.characters import Character
from bot.store.models.items import MAX_QUANTITY, Item, ItemKind
from rules import names, stats
from rules.errors import Refusal, within
from rules.realm import arms
from rules.realm.combat import Weapon, read_weapon
from rules.realm.runes import Quality, Rune

MAX_ITEMS = 100
PROTECTIVE = ("armor", "shield")


@dataclass(frozen=True)
class ItemSpec:
    """The kind, value, quality and range that were given for a new item.

    Whatever is left out takes its default, or comes from the stack which the item joins.
    """

    kind: ItemKind | None = None
    value: str | None = None
    quality: Quality | None = None
    ranged: bool | None = None


@dataclass(frozen=True)
class StackChange:
    """A change in how many of an item someone has. At 0 the row is gone."""

    item: Item
    old: int
    new: int


def describe_rune(rune: Rune) -> str:
    bonus = names.signed(rune.bonus) if rune.bonus else ""
    to_hit = f"{names.signed(rune.modifier)} to hit" if rune.modifier else ""
    effects = ", ".join(filter(None, [bonus, to_hit]))
    name = f"master rune {rune.word}" if rune.master else f"rune {rune.word}"
    return f"{name} ({effects})" if effects else name


def describe(item: Item, runes: bool, quantity: int | None = None) -> str:
    """The item's name and details. Runes come of sealed orders, so pass `runes` only for the item's holder."""
    details = [_describe_value(item)]
    if item.quality != "normal":
        details.append(f"{item.quality} quality")
    if runes:
        details += [describe_rune(rune) for rune in item.runes]
    listed = ", ".join(filter(None, details))
    name = names.stack(item.name, quantity or item.quantity)
    return f"{name} ({listed})" if listed else name


def _describe_value(item: Item) -> str:
    match item.kind:
        case "weapon":
            reach = "ranged" if item.ranged else "melee"
            return f"{Weapon(item.value, item.strong)}, {reach}"
        case "armor":
            return f"armor {item.value}"
        case "shield":
            return f"shield, armor {item.value}" if item.value else "shield"
        case "other":
            return ""


def armor(ctx: Context, character: Character) -> int:
    return total_armor(character, ctx.all(Item, character_id=character.id, worn=True))


def total_armor(character: Character, items: Iterable[Item], runes: bool = True) -> int:
    """What is taken off damage: worn armor and shield with their runes, and any that the GM set on the sheet."""
    total = character.armor
    for item in items:
        if item.worn and item.kind in PROTECTIVE:
            total += item.value
            if runes:
                total += sum(rune.bonus for rune in item.runes)
    return total


def for_review(ctx: Context, character: Character) -> list[tuple[str, str]]:
    """Each of the character's items, described in full and as a sheet's review may show it."""
    described = []
    for item in ctx.all(Item, character_id=character.id):
        in_full = describe(item, runes=False)
        shown = "a private item, on the sheet" if item.is_private else in_full
        described.append((in_full, shown))
    return described


def find(ctx: Context, character: Character, name: str) -> Item:
    return ctx.pick(Item, name, ctx.all(Item, character_id=character.id), f"/sheet lists {character.name}'s gear.")


def carried(ctx: Context, character: Character, name: str) -> Item | None:
    return named(ctx.all(Item, character_id=character.id), name)


def change_value(item: Item, value: str) -> None:
    """Sets the item's damage or armor. A signed number moves it, so `+1` makes SB+1 into SB+2."""
    if re.fullmatch(r"[+-] ?[0-9]+", names.key(value)):
        moved = stats.change(value, "The value").apply(item.name, item.value)
        lowest = -99 if item.kind == "weapon" and item.strong else 0
        item.value = within("The value", moved, lowest, 99)
    else:
        item.value, item.strong = read_value(item.kind, value)


def read_value(kind: ItemKind, value: str) -> tuple[int, bool]:
    """An item's damage or armor, and whether the Strength Bonus is added to it."""
    if kind == "weapon":
        weapon = read_weapon(value)
        return weapon.flat, weapon.strong
    if not re.fullmatch(r"\+?[0-9]{1,2}", names.key(value)):
        raise Refusal("The value of anything but a weapon is a number from 0 to 99.")
    return int(names.key(value)), False


def _build(ctx: Context, holder: Character, name: str, make: ItemSpec, stack: Item | None) -> Item:
    """Builds an item that is on no sheet yet. What `make` leaves out comes from `stack`, or is the default."""
    if not ctx.features.arms:
        if make.value:
            raise Refusal("An item has no damage or armor in this game. The GM can give a modifier with /gm condition.")
        make = ItemSpec("other", quality=make.quality)
    like = stack or Item(character_id=holder.id, name=name, kind="other")
    item = Item(character_id=holder.id, name=name, kind=make.kind or like.kind, quality=make.quality or like.quality)
    if make.ranged is not None:
        ranged = make.ranged
    elif stack:
        ranged = stack.ranged
    else:
        ranged = arms.sounds_ranged(name)
    item.ranged = item.kind == "weapon" and ranged
    if stack and not make.value:
        item.value, item.strong = stack.value, stack.strong
    else:
        item.value, item.strong = read_value(item.kind, make.value or _default_value(item))
    return item


def _default_value(item: Item) -> str:
    if item.kind == "weapon":
        return "3" if item.ranged else "SB"
    return "1" if item.kind == "armor" else "0"


def _properties(item: Item) -> dict[str, Any]:
    """The fields that must match for two items to stack."""
    return {field: getattr(item, field) for field in ("kind", "value", "strong", "ranged", "quality")}


def _put_in_hand(ctx: Context, item: Item, holder: Character) -> None:
    """Gives the item to the holder, who wears it unless they already wear one of its kind."""
    others = [each for each in ctx.all(Item, character_id=holder.id) if each is not item]
    check_limit(others, MAX_ITEMS, "items on a sheet")
    item.character_id = holder.id
    wearable = ctx.features.arms and (item.kind != "other" or item.quantity == 1)
    item.worn = wearable and not any(each.worn and each.kind == item.kind for each in others)


def _restack(act: Action, stack: Item, by: int) -> StackChange:
    old = act.use(stack).quantity
    if old + by:
        stack.quantity = within(f"The number of {stack.name}", old + by, 1, MAX_QUANTITY)
        act.adds(stack, "quantity", by)
    else:
        act.remove(stack)
    return StackChange(stack, old, old + by)


def _receive(act: Action, holder: Character, item: Item, quantity: int) -> StackChange:
    if stack := carried(act, holder, item.name):
        if _properties(stack) != _properties(item) or stack.runes or item.runes or not act.known(holder, [stack]):
            raise Refusal(f"{holder.name} already has a different item called {item.name}, so they do not stack.")
        return _restack(act, stack, quantity)
    fresh = Item(character_id=holder.id, name=item.name, quantity=quantity, **_properties(item))
    _put_in_hand(act, fresh, holder)
    return StackChange(act.add(fresh), 0, quantity)


def gain(act: Action, holder: Character, name: str, quantity: int = 1, make: ItemSpec | None = None) -> StackChange:
    """Gives the holder an item. A new one takes the action's audience, so call `act.about` first."""
    within("The count", quantity, 1, MAX_QUANTITY)
    label = names.name(name, "An item's name")
    stack = carried(act, holder, label)
    item = _build(act, holder, label, make or ItemSpec(), stack)
    return _receive(act, holder, item, quantity)


def _some_of(holder: Character, item: Item, quantity: int | None) -> int:
    if quantity is None:
        return item.quantity
    if within("The count", quantity, 1, MAX_QUANTITY) > item.quantity:
        raise Refusal(f"{holder.name} has only {item.quantity:,} of {item.name}, not {quantity:,}.")
    return quantity


def lose(act: Action, holder: Character, name: str, quantity: int | None = None) -> StackChange:
    """Takes some of an item from the holder. With no quantity, the whole stack goes."""
    item = find(act, holder, name)
    return _restack(act, item, -_some_of(holder, item, quantity))


def move(
    act: Action, holder: Character, item: Item, receiver: Character, quantity: int
) -> tuple[StackChange, StackChange]:
    """Hands items over, and returns the change to the giver's stack and to the receiver's.

    A whole stack stays the same row, with its runes and its audience.
    """
    if _some_of(holder, item, quantity) == item.quantity and not carried(act, receiver, item.name):
        _put_in_hand(act, item, receiver)
        return StackChange(item, quantity, 0), StackChange(item, 0, quantity)
    received = _receive(act, receiver, item, quantity)
    return _restack(act, item, -quantity), received
