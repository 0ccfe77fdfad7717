"""Reads the effects on what a character has: "item", "lose", "spell", "talent" and "condition"."""

import re
from dataclasses import replace
from typing import Any

from rules import names, new_names
from rules.effects import details, numbers
from rules.effects.amounts import MAX_QUANTITY
from rules.effects.clause import Clause
from rules.effects.details import FOR_TURNS, TIMES, Detail, Parts
from rules.effects.patterns import COIN, DIGITS, KEYWORD, QUOTED, SIGNED, TURNS, pattern
from rules.effects.values import Ends, GainItem, GainTrait, LearnSpell, LoseHolding, LoseItem
from rules.errors import Refusal, within

# The count in front of a name, as in `3 Arrows` or `3x Arrows`.
_COUNT = pattern(rf"(?P<count>{DIGITS}) ?[x×]? (?=[^ ,:])")
_ARTICLE = re.compile(r"(?:an?|the|his|her|their) ")
_UNITS = "ft|foot|feet|lbs?|pounds?|kg|yards?|met(?:er|re)s?"
# An amount that is not a plain count, as in `three arrows`, `some rope` or the `feet of rope` after a 50.
_MEASURE = pattern(rf"(?:{new_names.NUMBER_WORDS}|some|several|all|{_UNITS}) ")
# No item is meant in "lose 10% population" or "lose 100 gold", though one is in "lose 2 gold rings".
# Matches the start of `10% population`, `100 gold` or `2 wounds`.
_A_NUMBER = pattern(rf"{DIGITS}(?:(?<=%)| ?{COIN}(?! [a-z]+$)| ?(?:population|people|pop|wounds?|xp)\b)")
_STRENGTH = r"SB(?: ?[-+−–] ?[0-9]{1,2})?"
# A weapon's or armor's value, such as `SB+1` or `3`.
_VALUE = rf"(?:{_STRENGTH}|[0-9]{{1,2}}(?![0-9]|,[0-9]))"
_KIND = r"(?:weapon|armou?r|shield|other)"

# A number alone is a quantity before the kind, and a value after it.
_NUMBER = Detail("number", rf"{DIGITS}(?! [^\W\d])", ends_a_name=False, follows_a_comma=False)
# What may follow an item's name, in this order: "for 3 turns", "x2", "weapon SB+1", "armor", "damage 4", "good
# quality", "ranged", a bare number and a bare value.
_ITEM = (
    FOR_TURNS,
    TIMES,
    Detail("kind", rf"{_KIND}[ :,(]+(?:damage )?{_VALUE}"),
    Detail("kind", rf"{_KIND}(?! {SIGNED})", ends_a_name=False),
    Detail("value", rf"(?:damage|dmg):? {_VALUE}|{_STRENGTH}(?: damage)?|{_VALUE} damage"),
    Detail("quality", r"(?:poor|normal|good|master[- ]?(?:crafted|work)|master)(?: quality)?", ends_a_name=False),
    Detail("range", "ranged|melee", ends_a_name=False),
    _NUMBER,
    Detail("value", _VALUE, ends_a_name=False, follows_a_comma=False),
)

_ENDS: dict[str, Ends] = {"check": "check", "roll": "check", "scene": "scene", "turn": "turn", "month": "turn"}
# Matches `until the end of the scene`, `until next roll` or `until cured`.
_UNTIL = (
    rf"until (?:the )?(?:end of (?:the )?|next )?(?:{'|'.join(_ENDS)}|never|lifted|cured|healed|removed)"
    r"(?: ends| closes)?"
)
_EASE = r"casts (?:freely )?in armou?r"
# What may follow a trait's name, in this order: "for 3 turns", "until cured", "permanent", "reroll", "casts in armor",
# "+2 dice", and any other words, such as "to BS checks", as its stat.
_TRAIT = (
    FOR_TURNS,
    Detail("until", _UNTIL),
    Detail("until", r"permanent(?:ly)?", ends_a_name=False),
    Detail("reroll", "reroll", ends_a_name=False),
    Detail("ease", _EASE, ends_a_name=False),
    Detail("modifier", rf"{SIGNED}(?: (?:dice|die))?(?! ?{COIN})"),
    Detail(
        "stat",
        rf"{QUOTED}|[^\W\d][^0-9,:()\[\]]*?(?= ?{SIGNED}| ?[,:()\[\]]|$| (?:{TURNS}|until |reroll|{_EASE}))",
        ends_a_name=False,
        follows_a_comma=False,
    ),
)
_EVERY_ROLL = ("all", "every", "everything", "any", "checks", "rolls", "tests")


def _counted(text: str, allowed: tuple[Detail, ...]) -> Parts:
    """The parts of "3 Arrows" or "a rope", with any count in front as the detail `count`."""
    count = _COUNT.match(text)
    if lead := count or _ARTICLE.match(text):
        text = text[lead.end() :]
    parts = details.split(text, allowed)
    if count:
        return replace(parts, details={"count": count["count"]} | parts.details)
    return parts


def _quantity(parts: Parts, given: list[str]) -> int:
    typed = [each for each in given if each in parts.details]
    if len(typed) > 1:
        raise Refusal("Give the quantity once. Put a name that starts with a number in quotes.")
    quantity = parts.whole(typed[0], "A quantity") if typed else None
    return 1 if quantity is None else within("A quantity", quantity, 1, MAX_QUANTITY)


def _check_is_over(parts: Parts, what: str) -> None:
    """Refuse a number after a comma. It might be meant as part of the thing, but would change the sheet for good."""
    if parts.rest and not pattern(KEYWORD).match(parts.rest):
        raise Refusal(f"I cannot place “{parts.rest[:40]}” in {what}. If it is an effect of its own, put ; before it.")


def _item_name(parts: Parts) -> str:
    """The item's full name. In "Tower shield 1" and "Leather armor 2", the kind is its last word as well."""
    kind = re.split(r"\W", parts.details.get("kind", ""))[0]
    is_in_the_name = kind.lower() == "shield" or (kind.lower().startswith("armo") and " " not in parts.name)
    first_detail = next((each for each in parts.details if each != "count"), None)
    if is_in_the_name and not parts.marked and first_detail == "kind":
        return f"{parts.name} {kind}"
    return parts.name


def item(text: str) -> Clause:
    """Read what follows "item", such as "Dwarf Axe: weapon SB+1 good"."""
    parts = _counted(text, _ITEM)
    given = parts.details
    if given and parts.marked:
        _check_is_over(parts, "an item")
    if not parts.quoted and _MEASURE.match(parts.name):
        raise Refusal(
            f"I cannot tell how many “{text[:40]}” is. Write the name, and the quantity in figures, as in "
            "“item Rope x2”. If all of that is its name, put it in quotes."
        )
    order = list(given)
    is_a_value = "number" in given and "kind" in order[: order.index("number")]
    values = pattern(_VALUE).findall(given.get("kind", "")) + pattern(_VALUE).findall(given.get("value", ""))
    if is_a_value:
        values.append(given["number"])
    if len(values) > 1:
        raise Refusal(f"“{values[0]}” and “{values[1]}” cannot both be its value. For a quantity, write it like x3.")

    first_words: dict[str, Any] = {what: re.split(r"\W", names.key(typed))[0] for what, typed in given.items()}
    kind: Any = first_words.get("kind")
    if kind is None and (values or "range" in given):
        kind = "weapon"
    elif kind == "armour":
        kind = "armor"
    if kind == "other" and values:
        raise Refusal("Only a weapon, armor or a shield has a value. For a quantity, write it like x3.")
    quality: Any = first_words.get("quality")
    if quality and quality.startswith("master"):
        quality = "master"
    quantity_details = ["count", "quantity"] if is_a_value else ["count", "quantity", "number"]
    value = names.key(values[0]).replace(" ", "").upper() if values else None
    ranged = first_words["range"] == "ranged" if "range" in given else None
    gained = GainItem(
        name=_item_name(parts),
        quantity=_quantity(parts, quantity_details),
        item_kind=kind,
        value=value,
        quality=quality,
        ranged=ranged,
        turns=parts.turns,
        quoted=parts.quoted,
    )
    return Clause(gained, parts.rest)


def lose(text: str) -> Clause:
    """Read what follows "lose", which may be a holding, a number or an item.

    Whether "lose 5 levies" is about an item or a number depends on the character, so it is read as an item.
    """
    if holding := pattern(r"(?:the )?holding(?: ?: ?| )").match(text):
        parts = details.split(text[holding.end() :], [FOR_TURNS, TIMES])
        gone = LoseHolding(parts.name, quantity=parts.quantity, turns=parts.turns, quoted=parts.quoted)
        return Clause(gone, parts.rest, loses=True)
    if _A_NUMBER.match(text):
        return numbers.read(f"lose {text}")
    parts = _counted(pattern(r"^item(?: ?: ?| )").sub("", text), (FOR_TURNS, TIMES, _NUMBER))
    quantity = _quantity(parts, ["count", "quantity", "number"])
    lost = LoseItem(parts.name, quantity, turns=parts.turns, quoted=parts.quoted)
    counted = (parts.name,) if "count" in parts.details else ()
    return Clause(lost, parts.rest, counted, loses=True)


def spell(text: str) -> Clause:
    parts = details.split(text, [FOR_TURNS])
    return Clause(LearnSpell(parts.name, turns=parts.turns, quoted=parts.quoted), parts.rest)


def _stat(typed: str) -> str | None:
    """What a trait bears on, or None for every roll."""
    if new_names.is_quoted(typed):
        return new_names.tidy(typed)
    # "to BS checks" becomes "BS".
    stat = pattern(r"^(?:to|on) | (?:checks?|rolls?|tests?)$").sub("", typed)
    return None if not stat or names.key(stat) in _EVERY_ROLL else names.name(stat)


def _ends(parts: Parts, is_talent: bool) -> Ends | None:
    until = names.key(parts.details.get("until", "")).split()
    ends = next((_ENDS[word] for word in until if word in _ENDS), None)
    if until and parts.turns:
        raise Refusal(f"“{parts.details['until']}” and “{parts.details['turns']}” cannot both be meant. Give one.")
    if is_talent and "until" in until:
        raise Refusal("A talent never ends. For something that does, write “condition”.")
    if parts.turns:
        return "turn"
    if is_talent:
        return None
    return ends or "never"


def _trait(text: str, is_talent: bool) -> Clause:
    parts = details.split(text, _TRAIT)
    given = parts.details
    _check_is_over(parts, "a talent or condition, which bears on one stat or on all")
    if "modifier" in given and "stat" not in given and not parts.marked and " " in parts.name:
        raise Refusal(f"Put a colon after the name, to show whether any of “{parts.name}” is a stat.")
    modifiers = parts.amounts("modifier", "A modifier")
    stat = _stat(given.get("stat", ""))
    if stat and not modifiers and "reroll" not in given:
        raise Refusal(f"I cannot place “{given['stat'][:40]}”, after the name {parts.name}.")
    gained = GainTrait(
        name=parts.name,
        modifier=modifiers[0].amount if modifiers else 0,
        stat=stat,
        ends=_ends(parts, is_talent),
        reroll="reroll" in given,
        ease_in_armor="ease" in given,
        turns=parts.turns,
        quoted=parts.quoted,
    )
    return Clause(gained, parts.rest)


def talent(text: str) -> Clause:
    return _trait(text, is_talent=True)


def condition(text: str) -> Clause:
    return _trait(text, is_talent=False)
