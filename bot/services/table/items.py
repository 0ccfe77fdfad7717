"""Items and their stacks, in either game. Nothing here checks rights or tells anyone."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from bot.services.spine.action import Action
from bot.services.spine.context import Context, check_room, named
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
class Make:
    """What sort of item it is. Whatever is left out is the usual, or that of the stack which it joins."""

    kind: ItemKind | None = None
    value: str | None = None
    quality: Quality | None = None
    ranged: bool | None = None


@dataclass(frozen=True)
class Stacked:
    """How many of an item someone had, and has. At 0 the row is gone."""

    item: Item
    old: int
    new: int


def describe_rune(rune: Rune) -> str:
    bonus = names.signed(rune.bonus) if rune.bonus else ""
    to_hit = f"{names.signed(rune.modifier)} to hit" if rune.modifier else ""
    effects = ", ".join(filter(None, [bonus, to_hit]))
    name = f"master rune {rune.word}" if rune.master else f"rune {rune.word}"
    return f"{name} ({effects})" if effects else name


def counted(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{name} ×{quantity:,}"


def describe(item: Item, runes: bool, quantity: int | None = None) -> str:
    """A rune comes of a sealed order, so it is named only to whoever holds the item."""
    value = {
        "weapon": f"{Weapon(item.value, item.strong)}, {'ranged' if item.ranged else 'melee'}",
        "armor": f"armor {item.value}",
        "shield": f"shield, armor {item.value}" if item.value else "shield",
        "other": "",
    }[item.kind]
    quality = "" if item.quality == "normal" else f"{item.quality} quality"
    details = ", ".join(filter(None, [value, quality, *map(describe_rune, item.runes if runes else ())]))
    name = counted(item.name, quantity or item.quantity)
    return f"{name} ({details})" if details else name


def armor(ctx: Context, character: Character) -> int:
    return total_armor(character, ctx.all(Item, character_id=character.id, worn=True))


def total_armor(character: Character, items: Iterable[Item], runes: bool = True) -> int:
    """What is taken off damage: worn armor and shield with their runes, and any that the GM set on the sheet."""
    worn = [each for each in items if each.worn and each.kind in PROTECTIVE]
    return character.armor + sum(each.value + sum(rune.bonus for rune in each.runes if runes) for each in worn)


def for_review(ctx: Context, character: Character) -> list[tuple[str, str]]:
    described = ((each, describe(each, runes=False)) for each in ctx.all(Item, character_id=character.id))
    return [(text, "a private item, on the sheet" if item.is_private else text) for item, text in described]


def find(ctx: Context, character: Character, name: str) -> Item:
    return ctx.pick(Item, name, ctx.all(Item, character_id=character.id), f"/sheet lists {character.name}'s gear.")


def carried(ctx: Context, character: Character, name: str) -> Item | None:
    return named(ctx.all(Item, character_id=character.id), name)


def change_value(item: Item, value: str) -> None:
    """A signed number moves the value, so `+1` makes SB+1 into SB+2."""
    if re.fullmatch(r"[+-] ?[0-9]+", names.key(value)):
        moved = stats.change(value, "The value").apply(item.name, item.value)
        item.value = within("The value", moved, -99 if item.kind == "weapon" and item.strong else 0, 99)
    else:
        _set_value(item, value)


def _set_value(item: Item, value: str) -> None:
    if item.kind == "weapon":
        weapon = read_weapon(value)
        item.value, item.strong = weapon.flat, weapon.strong
    elif re.fullmatch(r"\+?[0-9]{1,2}", names.key(value)):
        item.value = int(names.key(value))
    else:
        raise Refusal("The value of anything but a weapon is a number from 0 to 99.")


def _made(ctx: Context, holder: Character, name: str, make: Make, stack: Item | None) -> Item:
    """One such item, on no sheet yet."""
    if not ctx.features.arms:
        if make.value:
            raise Refusal("A demigod's item has no damage or armor. The GM can give dice for it with /gm condition.")
        make = Make("other", quality=make.quality)
    like = stack or Item(character_id=holder.id, name=name, kind="other")
    item = Item(character_id=holder.id, name=name, kind=make.kind or like.kind, quality=make.quality or like.quality)
    usually_ranged = stack.ranged if stack else arms.sounds_ranged(name)
    item.ranged = item.kind == "weapon" and (usually_ranged if make.ranged is None else make.ranged)
    if stack and not make.value:
        item.value, item.strong = stack.value, stack.strong
    else:
        _set_value(item, make.value or {"weapon": "3" if item.ranged else "SB", "armor": "1"}.get(item.kind, "0"))
    return item


def _sort(item: Item) -> dict[str, Any]:
    return {field: getattr(item, field) for field in ("kind", "value", "strong", "ranged", "quality")}


def _put_in_hand(ctx: Context, item: Item, holder: Character) -> None:
    others = [each for each in ctx.all(Item, character_id=holder.id) if each is not item]
    check_room(others, MAX_ITEMS, "items on a sheet")
    item.character_id = holder.id
    wearable = ctx.features.arms and (item.kind != "other" or item.quantity == 1)
    item.worn = wearable and not any(each.worn and each.kind == item.kind for each in others)


def _restack(act: Action, stack: Item, by: int) -> Stacked:
    old = act.use(stack).quantity
    if old + by:
        stack.quantity = within(f"The number of {stack.name}", old + by, 1, MAX_QUANTITY)
        act.adds(stack, "quantity", by)
    else:
        act.remove(stack)
    return Stacked(stack, old, old + by)


def _receive(act: Action, holder: Character, item: Item, quantity: int) -> Stacked:
    if stack := carried(act, holder, item.name):
        if _sort(stack) != _sort(item) or stack.runes or item.runes or not act.known(holder, [stack]):
            raise Refusal(f"{holder.name} already has a different item called {item.name}, so they do not stack.")
        return _restack(act, stack, quantity)
    fresh = Item(character_id=holder.id, name=item.name, quantity=quantity, **_sort(item))
    _put_in_hand(act, fresh, holder)
    return Stacked(act.add(fresh), 0, quantity)


def gain(act: Action, holder: Character, name: str, quantity: int = 1, make: Make | None = None) -> Stacked:
    """A new item belongs to those who hear the action, so say what that is about first."""
    within("The count", quantity, 1, MAX_QUANTITY)
    label = names.name(name, "An item's name")
    return _receive(act, holder, _made(act, holder, label, make or Make(), carried(act, holder, label)), quantity)


def _some_of(holder: Character, item: Item, quantity: int | None) -> int:
    if quantity is None:
        return item.quantity
    if within("The count", quantity, 1, MAX_QUANTITY) > item.quantity:
        raise Refusal(f"{holder.name} has only {item.quantity:,} of {item.name}, not {quantity:,}.")
    return quantity


def lose(act: Action, holder: Character, name: str, quantity: int | None = None) -> Stacked:
    """With no quantity, the whole stack goes."""
    item = find(act, holder, name)
    return _restack(act, item, -_some_of(holder, item, quantity))


def move(act: Action, holder: Character, item: Item, receiver: Character, quantity: int) -> tuple[Stacked, Stacked]:
    """The giver's stack and the receiver's. A whole stack stays the same row, with its runes and its audience."""
    if _some_of(holder, item, quantity) == item.quantity and not carried(act, receiver, item.name):
        _put_in_hand(act, item, receiver)
        return Stacked(item, quantity, 0), Stacked(item, 0, quantity)
    received = _receive(act, receiver, item, quantity)
    return _restack(act, item, -quantity), received
