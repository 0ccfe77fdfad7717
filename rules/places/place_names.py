"""The names of places: what one may be, when two are nearly the same, and where a text mentions one."""

import re
from collections.abc import Iterable

from rules import names
from rules.errors import Refusal

_NOTHING = ("", "-", "none", "nobody", "no one", "n/a")


def is_nothing(text: str) -> bool:
    return names.key(text) in _NOTHING


def name(text: str) -> str:
    tidy = names.name(text, "A place's name")
    if mark := re.search(r"[,;:|]", names.key(tidy)):
        raise Refusal(f"A place's name cannot contain “{mark[0]}”, which separates things in lists and effects.")
    if is_nothing(tidy):
        raise Refusal(f"A place cannot be called “{tidy}”, which stands for no place.")
    return tidy


def listed(text: str) -> list[str]:
    return [] if is_nothing(text) else [each.strip() for each in re.split("[,;，、]", text) if each.strip()]


def _stem(place: str) -> str:
    return names.key(place).removeprefix("the ")


def mentioned(text: str, known: Iterable[str]) -> list[str]:
    """The places that the text names, in its order."""
    plain, found = names.key(text), {}
    for place in (each for each in known if _stem(each) in plain):
        stem = _stem(place)
        # Scripts that have no capitals often have no spaces between words either.
        edge = r"\w" if stem != stem.upper() else "[0-9]"
        if match := re.search(rf"(?<!{edge}){re.escape(stem)}(?!{edge})", plain):
            found[place] = match.start()
    return sorted(found, key=found.__getitem__)
