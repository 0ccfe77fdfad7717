"""Checks a place's name, splits a list of them, and finds the places that a text mentions."""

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
    if is_nothing(text):
        return []
    return [each.strip() for each in re.split("[,;，、]", text) if each.strip()]


def _stem(place: str) -> str:
    return names.key(place).removeprefix("the ")


def mentioned(text: str, known: Iterable[str]) -> list[str]:
    """The places that the text names, in its order."""
    plain = names.key(text)
    found = {}
    for place in known:
        stem = _stem(place)
        if stem not in plain:
            continue
        # Scripts that have no capitals often have no spaces between words either.
        edge = r"\w" if stem != stem.upper() else "[0-9]"
        if match := re.search(rf"(?<!{edge}){re.escape(stem)}(?!{edge})", plain):
            found[place] = match.start()
    return sorted(found, key=found.__getitem__)
