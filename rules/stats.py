"""Reads lists of names and numbers, such as `might 4, wits 3`, `WS 35 BS 30` or a sheet with one stat to a line."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import TypeVar

from rules import names, stat_blocks
from rules.changes import NumberChange
from rules.errors import Refusal

T = TypeVar("T")

MAX_TEXT = 4000
MAX_DIGITS = 12

# Grouped digits come first, so that `1,200` and `1 200` are never read as 1.
# Matches `35`, `+10%`, `1.5k`, `8/14`, `42 (4)` or `-300 gold`.
_NUMBER = re.compile(
    r"""(?<![0-9])(?:(?P<sign>[+-])(?P<gap>[ ]?=?[ ]*))?
    (?P<digits>[0-9]{1,3}(?:[, '][0-9]{3})+|[0-9]+(?:\.[0-9]{1,3})?k|[0-9]+)(?P<percent>%)?
    (?:[ ]?/[ ]?(?P<most>[0-9]{1,6}))?
    (?:[ ]?\((?:[a-z]{1,3}[ ])?(?P<bonus>[0-9]{1,2})\))?
    (?:[ ]?(?P<unit>gold|gp|gc|coins?|crowns?)(?=[ ]*(?:$|[\n,;|.])))?
    (?=$|[\s,;|*]|\.(?![0-9]))""",
    re.VERBOSE | re.IGNORECASE,
)
# What is written as `8/14`, and the name of its second number.
_MAXIMUMS = {"wounds": "max wounds", "w": "max wounds", "hp": "max wounds", "fate": "max fate"}
# What may stand between a name and its number, or between pairs: punctuation, bullets and bold.
_EDGES = " \n\t,;:=|./*•·-—"
# A modifier and any words up to the next one, as in `+10 good rope` or `-20`.
_NUMBER_FIRST = re.compile(r"([+-]? ?[0-9]+%?)(?: +|$)((?:(?![+-] ?[0-9])[^0-9])*)")
_TYPOGRAPHY = str.maketrans("−–’", "--'")
_DECORATION = re.compile(r"\([^()]*\)|[*_•·-]")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


def _change(match: re.Match[str], before: str, name: str) -> NumberChange:
    """What a number asks for, which also depends on the text `before` it."""
    digits = re.sub(r"[, ']", "", match["digits"]).lower()
    if len(digits.replace("k", "000")) > MAX_DIGITS:
        raise Refusal(f"{name[:40]}: that number has more than {MAX_DIGITS} digits.")
    amount = int(Decimal(digits.removesuffix("k")) * (1000 if digits.endswith("k") else 1))
    sign, gap = match["sign"], match["gap"]
    percent = bool(match["percent"])
    is_after_equals = before.rstrip(" *").endswith("=")
    signed = -amount if sign == "-" else amount
    if is_after_equals and sign == "+":
        raise Refusal(f"Write “{name[:40]} {amount}” to set it, or “{name[:40]} +{amount}” to add to it.")
    if not sign or is_after_equals:
        return NumberChange("set", signed, percent)
    if sign == "-" and "=" not in gap and before.strip() and (gap or before[-1] not in " \t\n:|,;"):
        return NumberChange("dash", amount, percent)
    return NumberChange("add", signed, percent)


def _pairs(plain: str) -> Iterator[tuple[str, NumberChange]]:
    start = 0
    for match in _NUMBER.finditer(plain):
        before = plain[start : match.start()]
        name = " ".join(before.strip(_EDGES).split()) or match["unit"] or ""
        change = _change(match, before, name)
        has_stray_maximum = match["most"] and bare(name) not in _MAXIMUMS
        has_wrong_bonus = match["bonus"] and int(match["bonus"]) != change.amount // 10
        # The name holds a comma or a number of its own, as in "WS, BS" or "3 WS".
        is_more_than_a_name = re.search(r"[0-9]$|[,;]|(?:^|\s)[0-9]+(?:\s|$)", name)
        if has_stray_maximum or has_wrong_bonus or not bare(name) or is_more_than_a_name:
            around = " ".join(plain[start : match.end()].strip(_EDGES).split())[-40:]
            raise Refusal(f"I cannot read “{around}”. Give each name one whole number, with commas between the pairs.")
        yield name, change
        if match["most"]:
            yield _MAXIMUMS[bare(name)], NumberChange("set", int(match["most"]))
        start = match.end()
    if rest := " ".join(plain[start:].strip(_EDGES).split()):
        raise Refusal(f"“{rest[:40]}” needs one whole number after it.")


def read(text: str) -> dict[str, NumberChange]:
    """Each name as typed, with what is to become of its number. Anything left over is refused, never dropped."""
    found: dict[str, NumberChange] = {}
    seen: set[str] = set()
    # Matches "47 -> 50" or "47 → 50".
    if arrow := re.search(r"([0-9]+) ?(?:[-=]?>|→) ?([0-9]+)", text[:MAX_TEXT]):
        raise Refusal(f"Give only the new value, {arrow[2][:MAX_DIGITS]}, or a change with its sign, such as +3.")
    plain = _plain(names.prose(text, MAX_TEXT))
    for name, change in _pairs(stat_blocks.paired(plain)):
        if names.key(name) in seen:
            raise Refusal(f"{name[:40]} is given twice. Give it once.")
        seen.add(names.key(name))
        found[name] = change
    if not found:
        raise Refusal("Give each name followed by its number, with commas between the pairs.")
    return found


def bonuses(text: str) -> dict[str, int]:
    """Read named modifiers, such as `rope +10`, `+10 rope` or `Hard (-20)`.

    Any dash is a penalty. A number with no name is the GM's.
    """
    # "Hard (-20)" loses its brackets.
    plain = re.sub(r"\( *([+-]? ?[0-9]+%?) *\)", r" \1", _plain(names.prose(text, MAX_TEXT)))
    parts = [part.strip() for part in re.split(r"[;\n]|,(?![0-9]{3})", plain) if part.strip()]
    if not parts:
        return {}
    found = read(", ".join(_with_names_first(part) for part in parts))
    return {name: -each.amount if each.kind == "dash" else each.amount for name, each in found.items()}


def _with_names_first(part: str) -> str:
    """Turn `+10 rope` into `rope +10`."""
    if not _NUMBER_FIRST.match(part):
        return part
    return _NUMBER_FIRST.sub(lambda match: f"{match[2].strip() or 'GM'} {match[1]}, ", part)


def bare(name: str) -> str:
    """The key of a built-in stat, without the bullets, bold or bracketed short form of a pasted sheet."""
    return names.key(_DECORATION.sub(" ", name)).removeprefix("and ")


def sort(typed: Mapping[str, T], aliases: Mapping[str, str]) -> tuple[dict[str, T], dict[str, T]]:
    """Split typed pairs into the built-in stats, under their proper names, and the rest."""
    known: dict[str, T] = {}
    rest: dict[str, T] = {}
    for name, value in typed.items():
        proper = aliases.get(bare(name))
        if proper is None:
            rest[name] = value
        elif proper in known:
            raise Refusal(f"{proper} is given twice. Give it once.")
        else:
            known[proper] = value
    return known, rest


def after(word: str, name: str) -> str | None:
    """`Climb` from `skill Climb`, or None if the name does not start with the word."""
    first, _, rest = name.partition(" ")
    return rest if rest and names.key(first) == word else None


def label(text: str, what: str) -> str:
    """Tidy a name that people will type in these lists and in rolls, refusing one that could be misread there."""
    name = names.name(text, f"The name of {what}")
    plain = _plain(name)
    if mark := re.search(r"[+,;:=|]|\[\[|\]\]", plain):
        raise Refusal(f"The name of {what} cannot contain “{mark[0]}”, which separates things in rolls and lists.")
    if re.search(r"[0-9%](?:$|[\s.*])", plain):
        raise Refusal(f"“{name}” would be read as dice or a rank. In the name of {what}, write numbers as words.")
    if plain != plain.strip(_EDGES) or not bare(plain):
        raise Refusal(f"“{name}” would be misread in a list. Start and end the name of {what} with a word.")
    return name


def split_modifier(what: str) -> tuple[str, int]:
    """Split off a typed modifier: `Agility + 20` gives Agility and 20, and `Agility + -10` gives Agility and -10."""
    match = re.fullmatch(r"(.*?\S)\s*((?:[+\-−]\s*){1,2})([0-9]{1,4})%?", what.strip(), re.DOTALL)
    if not match:
        return what, 0
    name, signs, digits = match.groups()
    # Two minuses make a plus.
    is_negative = len(re.findall("[-−]", signs)) == 1
    return name, -int(digits) if is_negative else int(digits)


def change(text: str, what: str) -> NumberChange:
    """Read one number or change, as typed into a box of its own."""
    plain = names.key(text)
    number = plain.removeprefix("=").lstrip()
    match = _NUMBER.fullmatch(number) if len(plain) <= 2 * MAX_DIGITS else None
    if not match or match["most"] or match["bonus"]:
        raise Refusal(f"{what} must be a whole number, not “{plain[:30]}”.")
    return _change(match, plain.removesuffix(number), what)


def number(text: str, what: str) -> int:
    """Read one whole number, where a sign is part of it, as in a cost."""
    typed = change(text, what)
    if typed.percent:
        raise Refusal(f"{what} must be a whole number, and cannot be a share such as {typed.amount:,}%.")
    return typed.amount
