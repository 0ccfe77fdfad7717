"""Lists of names and numbers, such as `might 4, wits 3`, `WS 35 BS 30` or a sheet pasted one stat to a line."""

import re
import unicodedata
from collections.abc import Mapping

from rules import names
from rules.errors import Refusal

MAX_TEXT = 4000
MAX_DIGITS = 12

# Grouped digits come first, so that `1,200` and `1 200` are never read as 1.
_NUMBER = re.compile(r"(?<![0-9])[+-]?(?:[0-9]{1,3}(?:[, '][0-9]{3})+|[0-9]+)%?(?=$|[\s,;|*]|\.(?![0-9]))")
# What may stand between a name and its number, or between pairs: punctuation, bullets and bold.
_EDGES = " \n\t,;:=|./*•·-—"
_TYPOGRAPHY = str.maketrans("−–’", "--'")
_DECORATION = re.compile(r"\([^()]*\)|[*_•·-]")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


def read(text: str, signed: bool = False) -> dict[str, int]:
    """Each name as typed, with its number. Anything left over is refused, never dropped.

    On a sheet, the dash in `Might - 4` only separates. In a `signed` list, `rain - 20` is a penalty.
    """
    plain = _plain(names.prose(text, MAX_TEXT))
    plain = re.sub(r"([+-]) (?=[0-9])", r"\1", plain) if signed else plain
    found: dict[str, int] = {}
    seen: set[str] = set()
    start = 0
    for match in _NUMBER.finditer(plain):
        name = " ".join(plain[start : match.start()].strip(_EDGES).split())
        digits = re.sub(r"[, '%]", "", match[0])
        if not bare(name) or re.search(r"[0-9]$|[,;]", name):
            around = " ".join(plain[start : match.end()].strip(_EDGES).split())[-40:]
            raise Refusal(f"I cannot read “{around}”. Give each name one whole number, with commas between the pairs.")
        if len(digits.lstrip("+-")) > MAX_DIGITS:
            raise Refusal(f"The number for {name[:40]} has more than {MAX_DIGITS} digits.")
        if names.key(name) in seen:
            raise Refusal(f"{name[:40]} is given twice. Give it once.")
        seen.add(names.key(name))
        found[name] = int(digits)
        start = match.end()
    if rest := " ".join(plain[start:].strip(_EDGES).split()):
        raise Refusal(f"“{rest[:40]}” needs one whole number after it.")
    if not found:
        raise Refusal("Give each name followed by its number, with commas between the pairs.")
    return found


def bare(name: str) -> str:
    """The key of a built-in stat, without the bullets, bold or bracketed short form of a pasted sheet."""
    return names.key(_DECORATION.sub(" ", name)).removeprefix("and ")


def sort(typed: Mapping[str, int], aliases: Mapping[str, str]) -> tuple[dict[str, int], dict[str, int]]:
    """Split typed pairs into the built-in stats, under their proper names, and the rest."""
    known: dict[str, int] = {}
    rest: dict[str, int] = {}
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
    """`Agility + 20` is Agility with a typed modifier of 20."""
    match = re.fullmatch(r"(.*?\S)\s*([+\-−])\s*([0-9]{1,4})", what.strip(), re.DOTALL)
    return (match[1], int(match[3]) * (1 if match[2] == "+" else -1)) if match else (what, 0)


def number(text: str, what: str) -> int:
    """One whole number, as typed into a form."""
    plain = names.key(text)
    if len(plain) > 2 * MAX_DIGITS or not _NUMBER.fullmatch(plain):
        raise Refusal(f"{what} must be a whole number, not “{plain[:30]}”.")
    return int(re.sub(r"[, '%]", "", plain))
