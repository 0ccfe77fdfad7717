"""Finds and reads front matter: the properties between two lines of dashes at the top of a wiki's note."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from rules import names

_FENCE = "---"
# Matches `population: 200`, or `links:` with its values on the lines below.
_PROPERTY = re.compile(r"(?P<key>[^\W\d][\w -]{0,40}):(?: +(?P<value>.*))?")
_CONTINUED = re.compile(r"(?:\s*- |\s+)(?P<value>.*)")
_TITLES = ("title", "name")
# What a wiki keeps for itself.
# Matches keys such as `tags`, `date created` or `dg publish`.
_BOOKKEEPING = re.compile(
    r"tags?|alias(?:es)?|css ?class(?:es)?|created|modified|updated|date.*|(?:dg )?publish(?:ed)?|draft|banner.*|image|"
    r"cover|icon|u?id|permalink|layout|template|author|slug|categor(?:y|ies)|note ?icon|obsidian.*"
)


@dataclass
class Property:
    """One key of a note's front matter, with its values and the number of its line."""

    number: int
    key: str
    values: list[str]


@dataclass
class FrontMatter:
    """A note's front matter: the line where it starts, its title, and the properties that may tell of a place."""

    number: int
    title: str = ""
    properties: list[Property] = field(default_factory=list)


def _values(text: str) -> list[str]:
    """The values in `"Oakford"` or `[Oakford, "[[Greyhill]]"]`. A | or > only says that more lines follow."""
    text = text.strip()
    if re.fullmatch(r"[|>][-+]?|null|~|", text):
        return []
    is_a_list = text.startswith("[") and text.endswith("]") and not re.match(r"\[\[[^\[]", text)
    parts = text[1:-1].split(",") if is_a_list else [text]
    return [re.sub(r"""^(["'])(.*)\1$""", r"\2", part.strip()) for part in parts if part.strip()]


def _properties(source: list[str], start: int, end: int) -> list[Property]:
    """The properties on these lines, or none if any of the lines is something else."""
    found: list[Property] = []
    for number, line in enumerate(source[start:end], start + 1):
        started = _PROPERTY.fullmatch(line.rstrip())
        continued = _CONTINUED.fullmatch(line)
        if started:
            found.append(Property(number, started["key"].replace("_", " "), _values(started["value"] or "")))
        elif found and continued:
            found[-1].values += _values(continued["value"])
        elif line.strip():
            return []
    return found


def _is_bookkeeping(key: str) -> bool:
    return bool(_BOOKKEEPING.fullmatch(names.key(key).replace("-", " ")))


def _is_front_matter(properties: list[Property], at_the_top: bool) -> bool:
    """Whether these are a note's properties. Dashes also stand between places, as in a list of “Oakford: a town”."""
    keys = [each.key for each in properties]
    if any(names.key(key) in _TITLES or _is_bookkeeping(key) for key in keys):
        return True
    has_a_detail = any(names.key(key) in ("type", "terrain", "population") for key in keys)
    return has_a_detail and (at_the_top or all(key.islower() for key in keys))


def cut_out(source: list[str]) -> tuple[list[str], list[FrontMatter]]:
    """The lines with those of each note's front matter left blank, and what it holds."""
    remaining = list(source)
    fences = [index for index, line in enumerate(source) if line.strip() == _FENCE]
    found = []
    for start, end in pairwise(fences):
        properties = _properties(source, start + 1, end)
        closes_earlier_matter = not remaining[start]
        at_the_top = not "".join(source[:start]).strip()
        if closes_earlier_matter or not _is_front_matter(properties, at_the_top):
            continue
        remaining[start : end + 1] = [""] * (end + 1 - start)
        matter = FrontMatter(start + 1)
        for each in properties:
            if names.key(each.key) in _TITLES:
                matter.title = matter.title or " ".join(each.values)
            elif each.values and not _is_bookkeeping(each.key):
                matter.properties.append(each)
        found.append(matter)
    return remaining, found
