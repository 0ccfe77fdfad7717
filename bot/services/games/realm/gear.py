"""Weapons, armor, shields and everything else that a character carries."""

import re
from collections.abc import Iterable

from bot.services.spine.action import Action
from bot.services.spine.concerns import Sheet
from bot.services.spine.seat import Seat, check_room, named
from bot.services.spine.shown import Hint
from bot.services.table import roster, rounds
from bot.store.models.characters import Character
from bot.store.models.realm import Item, ItemKind
from rules import names, stats
from rules.errors import Refusal, within
from rules.realm.combat import Weapon, read_weapon
from rules.realm.runes import SLOTS, Quality, Rune

MAX_ITEMS = 100
_PROTECTIVE = ("armor", "shield")
_RANGED = re.compile(
    r"\b((long|short|cross|war)?bow|sling|(hand)?gun|pistol|musket|rifle|arbalest|javelin|dart|throwing)s?\b"
)


def describe_rune(rune: Rune) -> str:
    bonus = names.signed(rune.bonus) if rune.bonus else ""
    to_hit = f"{names.signed(rune.modifier)} to hit" if rune.modifier else ""
    effects = ", ".join(filter(None, [bonus, to_hit]))
    name = f"master rune {rune.word}" if rune.master else f"rune {rune.word}"
    return f"{name} ({effects})" if effects else name


def describe(item: Item, runes: bool) -> str:
    """A rune comes of a sealed order, so it is named only to whoever holds the item."""
    value = {
        "weapon": f"{Weapon(item.value, item.strong)}, {'ranged' if item.ranged else 'melee'}",
        "armor": f"armor {item.value}",
        "shield": f"shield, armor {item.value}" if item.value else "shield",
        "other": "",
    }[item.kind]
    quality = "" if item.quality == "normal" else f"{item.quality} quality"
    details = ", ".join(filter(None, [value, quality, *map(describe_rune, item.runes if runes else ())]))
    return f"{item.name} ({details})" if details else item.name


def _told(act: Action, holder: Character, item: Item) -> str:
    return describe(item, runes=act.may_name(holder, None))


def armor(seat: Seat, character: Character) -> int:
    return total_armor(character, seat.all(Item, character_id=character.id, worn=True))


def total_armor(character: Character, items: Iterable[Item], runes: bool = True) -> int:
    """What is taken off damage: worn armor and shield with their runes, and any that the GM set on the sheet."""
    worn = [each for each in items if each.worn and each.kind in _PROTECTIVE]
    return character.armor + sum(each.value + sum(rune.bonus for rune in each.runes if runes) for each in worn)


def for_review(seat: Seat, character: Character) -> list[tuple[str, str]]:
    described = ((each, describe(each, runes=False)) for each in seat.all(Item, character_id=character.id))
    return [(text, "a private item, on the sheet" if item.is_private else text) for item, text in described]


def _change_armor(act: Action, holder: Character) -> None:
    """In a scene, it takes the action."""
    if scene := rounds.of(act, holder):
        rounds.spend(act, scene, holder)
        act.whisper(Hint(f"Changing armor takes {holder.name}'s action for round {scene.round}."))


def _part_with(act: Action, holder: Character, item: Item) -> None:
    """A player who sheds armor by giving it away or dropping it pays as if they had put it away."""
    if item.worn and item.kind in _PROTECTIVE and not act.is_gm:
        _change_armor(act, holder)


def find(seat: Seat, character: Character, name: str) -> Item:
    return seat.pick(Item, name, seat.all(Item, character_id=character.id), f"/sheet lists {character.name}'s gear.")


def _carrier(seat: Seat, character: str | None) -> Character:
    seat.need_game("realm", "gear")
    return roster.mine(seat, character)


def _carried(seat: Seat, character: Character, name: str) -> Item | None:
    return named(seat.all(Item, character_id=character.id), name)


def _held(seat: Seat, character: str | None, name: str) -> list[tuple[Character, Item]]:
    """The item of that name, in the hands of each of a group who has one."""
    group = roster.meant(seat, _carrier(seat, character), lasting=True)
    return [(each, find(seat, each, name)) for each in roster.those(group, lambda it: _carried(seat, it, name))]


def _change_value(item: Item, value: str) -> None:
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


def _put_in_hand(seat: Seat, item: Item, holder: Character) -> None:
    carried = [each for each in seat.all(Item, character_id=holder.id) if each is not item]
    if named(carried, item.name):
        raise Refusal(f"{holder.name} already has an item called {item.name}. Change it with /item edit.")
    check_room(carried, MAX_ITEMS, "items on a sheet")
    item.character_id = holder.id
    item.worn = not any(each.worn and each.kind == item.kind for each in carried)


def add(
    act: Action,
    name: str,
    kind: ItemKind,
    value: str | None,
    quality: Quality,
    ranged: bool | None,
    character: str | None,
    announce: bool = False,
) -> None:
    """Gear for an NPC also goes to its numbered copies."""
    holder = _carrier(act, character)
    roster.check_editable(act, holder)
    label = names.name(name, "An item's name")
    for each in roster.those(roster.meant(act, holder, lasting=True), lambda it: not _carried(act, it, label)):
        act.about(Sheet([each], announced=announce))
        item = Item(character_id=each.id, name=label, kind=kind, quality=quality)
        item.ranged = kind == "weapon" and (bool(_RANGED.search(names.key(label))) if ranged is None else ranged)
        _set_value(item, value or {"weapon": "3" if item.ranged else "SB", "armor": "1"}.get(kind, "0"))
        _put_in_hand(act, item, each)
        act.add(item)
        act.tell(f"{each.name} gains {_told(act, each, item)}{', worn' if item.worn else ''}.")


def edit(
    act: Action, name: str, value: str | None, quality: Quality | None, ranged: bool | None, character: str | None
) -> None:
    for holder, item in _held(act, character, name):
        _edit(act, holder, item, value, quality, ranged)


def _edit(
    act: Action, holder: Character, item: Item, value: str | None, quality: Quality | None, ranged: bool | None
) -> None:
    roster.check_editable(act, holder)
    before = describe(item, runes=False)
    if value is not None:
        _change_value(item, value)
    item.quality = quality or item.quality
    item.ranged = item.ranged if ranged is None else ranged and item.kind == "weapon"
    if sum(rune.slots for rune in item.runes) > SLOTS[item.quality]:
        raise Refusal(f"An item of {item.quality} quality cannot bear the runes that are on {item.name}.")
    act.about(Sheet([holder], naming=[item]))
    act.tell(f"{holder.name}: {before} → {_told(act, holder, item)}.")


def equip(act: Action, name: str, worn: bool, character: str | None) -> None:
    held = _held(act, character, name)
    for holder, item in [(holder, item) for holder, item in held if item.worn != worn] or held[:1]:
        _equip(act, holder, item, worn)


def _equip(act: Action, holder: Character, item: Item, worn: bool) -> None:
    if item.worn == worn:
        raise Refusal(f"{item.name} is already {'worn' if worn else 'put away'}.")
    before = armor(act, holder)
    ousted = (
        act.first(Item, character_id=holder.id, kind=item.kind, worn=True) if worn and item.kind != "other" else None
    )
    act.about(Sheet([holder], naming=[item]))
    item.worn, instead = worn, ""
    if ousted:
        ousted.worn = False
        instead = f", and puts away {ousted.name if act.may_name(holder, ousted) else 'what it replaces'}"
    act.tell(f"{holder.name} {'equips' if worn else 'puts away'} {_told(act, holder, item)}{instead}.")
    if item.kind in _PROTECTIVE:
        act.whisper(Hint(f"Total armor {before} → {armor(act, holder)}."))
        _change_armor(act, holder)


def give(act: Action, name: str, to: str, character: str | None) -> None:
    holder, receiver = _carrier(act, character), roster.find(act, to)
    item = find(act, holder, name)
    if receiver is holder:
        raise Refusal(f"{holder.name} already has {item.name}.")
    if holder.standing != "approved" and not act.is_gm:
        raise Refusal(f"{holder.name} is still a draft, and can give gear away once the GM has approved it.")
    if not receiver.member_id and not act.is_gm:
        raise Refusal("Only the GM moves gear to an NPC.")
    _part_with(act, holder, item)
    _put_in_hand(act, item, receiver)
    if item.kind in _PROTECTIVE and not act.is_gm and rounds.of(act, receiver):
        item.worn = False
    act.about(Sheet([holder, receiver], naming=[item]))
    act.tell(f"{holder.name} gives {_told(act, receiver, item)} to {receiver.name}.")


def remove(act: Action, name: str, character: str | None) -> None:
    for holder, item in _held(act, character, name):
        _part_with(act, holder, item)
        act.remove(item)
        act.tell(f"{holder.name} no longer has {item.name}.", Sheet([holder], naming=[item]))


def suggest(seat: Seat, character: str | None = None) -> list[str]:
    return [each.name for each in seat.all(Item, character_id=roster.mine(seat, character).id)]
