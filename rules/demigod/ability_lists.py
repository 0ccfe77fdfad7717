"""Reads a list of proposed abilities, one `Name: description` to a line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from rules import names, new_names
from rules.errors import Refusal

_BULLET = re.compile(r"\s*(?:[-*•]\s+|[0-9]{1,2}[.)]\s+)?")
# How a line with no colon may set its name off: by quotes, bold, a dash, an equals sign or brackets around the rest.
_SET_OFF = (
    re.compile(rf"(?P<name>{new_names.IN_QUOTES}|\*\*[^*]+\*\*)(?: ?[-–—=,])? (?P<description>.+)"),
    re.compile(r"(?P<name>.+?) (?:-+|[–—=]) (?P<description>.+)"),
    re.compile(r"(?P<name>.+?) ?[–—=] ?(?P<description>.+)"),
    re.compile(r"(?P<name>[^()]+) \((?P<description>[^()]+)\)\.?"),
)
# The mark may only break up a sentence, as in `I can fly - but only at night`, or lead to a number: `Blink (tier 2)`.
_A_SENTENCE = re.compile(r"(?:I|[Hh]e|[Ss]he|[Tt]hey|[Ww]e)[ '’]")
_ONLY_A_NUMBER = re.compile(r"(?:(?:tier|rank|level|t) ?)?[0-9]+(?: ranks?)?\.?", re.IGNORECASE)
# The headings under which people go on describing an ability.
# Matches `range`, `mana cost` or `drawbacks`.
_ASPECTS = re.compile(
    r"(?:\w+ )?(?:range|reach|area|radius|target|duration|time|cooldown|recharge|use|cost|price|tier|rank|level|type"
    r"|effect|damage|limit|limitation|restriction|drawback|downside|weakness|catch|caveat|exception|requirement|requires"
    r"|condition|trigger|activation|component|attribute|roll|note|example|description|detail|flavou?r|special|source"
    r"|appearance|visual|name|also|ps|edit)s?(?:es)?"
)


@dataclass(frozen=True)
class _Line:
    number: int
    # Its indent, its bullet and what sets its name off, with every numbered bullet alike.
    layout: str
    name: str
    description: str
    after_a_gap: bool


def _parts(number: int, line: str) -> tuple[str, str, str]:
    """A line's name, a mark for the way in which that is set off, and its description."""
    if ":" in line:
        return line.partition(":")
    for way in _SET_OFF:
        if found := way.fullmatch(" ".join(line.split())):
            if _A_SENTENCE.match(found["name"]) or _ONLY_A_NUMBER.fullmatch(found["description"]):
                break
            return found["name"], str(_SET_OFF.index(way)), found["description"]
    numbers = " Leave out numbers: the GM sets its tier, and then you buy ranks." if re.search("[0-9]", line) else ""
    raise Refusal(
        f"Line {number} has no colon, so I cannot tell the name from what it does. Put each ability on one line, as "
        f"in “Storm Call: I summon wind and lightning”.{numbers}"
    )


def _lines(text: str) -> list[_Line]:
    lines: list[_Line] = []
    typed_lines = text.replace("：", ":").splitlines()
    for number, typed in enumerate(typed_lines, 1):
        if not typed.strip():
            continue
        bullet = _BULLET.match(typed)
        lead = bullet[0] if bullet else ""
        name, mark, description = _parts(number, typed.removeprefix(lead))
        if name.startswith("**"):
            name = name.strip("* ")
            description = description.removeprefix("**")
            lead += "**"
        after_a_gap = bool(lines) and lines[-1].number < number - 1
        lines.append(_Line(number, re.sub("[0-9]+", "1", lead) + mark, name.strip(), description.strip(), after_a_gap))
    return lines


def _may_continue(line: _Line, first: _Line, in_paragraphs: bool) -> bool:
    """Whether the line may belong to the ability above: it is named like a detail, or is laid out unlike the first."""
    if _ASPECTS.fullmatch(names.key(line.name)):
        return True
    starts_otherwise = first.description[:1].isupper() and not line.description[:1].isupper()
    return starts_otherwise or line.layout != first.layout or (in_paragraphs and not line.after_a_gap)


def read(text: str, known: Iterable[str] = ()) -> list[tuple[str, str]]:
    """Each name and description. A line that may go on describing the ability above is never taken for a new one."""
    lines = _lines(text)
    in_paragraphs = any(each.after_a_gap for each in lines)
    known_keys = set(map(names.key, known))
    for above, line in pairwise(lines):
        is_meant = new_names.is_quoted(line.name) or names.key(line.name) in known_keys
        if not is_meant and _may_continue(line, lines[0], in_paragraphs):
            read_as = names.listed(each.name[: names.MAX_NAME] for each in lines[:10])
            raise Refusal(
                f"Nothing was sent to the GM, since I would have read that as {len(lines)} abilities: {read_as}. "
                f"If line {line.number} is part of {above.name[:60]}, put it on the same line. If it is an ability of "
                f"its own, put its name in quotes: {new_names.quoted(line.name[:60])}."
            )
    return [(each.name, each.description) for each in lines]
