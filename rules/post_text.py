"""Reads the text of a post: what is out of character, the name that leads it, and its double brackets."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.errors import Refusal

MAX_ACTIONS = 10

_BRACKETS = r"\[\[(?P<words>(?:[^\[\]\n]|\[[^\[\]\n]*\])*)\]\]"
# Code, and a quotation of someone else's post, only show an action and do not make it.
_SHOWN_ONLY = r"```.+?```|`[^`]+`|^>>> .*|^> [^\n]*"
_ACTION = re.compile(f"{_SHOWN_ONLY}|{_BRACKETS}", re.DOTALL | re.MULTILINE)
_SAD_FACE = r"[:;]['’-]?\(\(+(?=\s|\Z)"
_LABELLED = r"(?i:\(ooc[:,\s]+\w[^()]*\)|\[\[?ooc[:,\s]+\w[^\[\]]*\]\]?)"
# Brackets and sad faces are matched only to be passed over, since both can hold two parentheses.
_ASIDE = re.compile(rf"(?P<aside>[ \t]*(?:\(\(.*?\)\)+|{_LABELLED}))|{_BRACKETS}|{_SAD_FACE}", re.DOTALL)
# `//`, `ooc`, `(OOC)` and the like, after any Markdown or mention. Ooc-Tah may be a name.
_MARK = r"(?:[ \t*_|#-]|<@!?[0-9]+>,?)*(?://|[(\[]?(?:OOC\b|(?i:ooc)(?![-'’]?[^\W_])))"
# The last three start PluralKit's and Tupperbox's commands.
_OUT_OF_CHARACTER = re.compile(rf"{_MARK}|(?i:pk[;!]|tul!)")
_MARKED_LINE = re.compile(rf"(?:[^:\n]{{1,80}}:\** )?{_MARK}")
# What may be left with nothing of its own to say: quotations, or a name.
_REMNANT = re.compile(r"(?:> .*\n?)+|[*_]*\w[^:\[\n]{0,79}:[*_]*")
# `Squire:`, `**Squire:**` or `**Squire**:`.
_LEAD = re.compile(r"(?P<mark>[*_]{0,3})(?P<name>[^:：\n*]{1,80}?)(?:[:：](?P=mark)|(?P=mark)[:：])\s*")
# A space, a bullet or an emoji before a name.
_ORNAMENT = re.compile(r"\A(?:[^\w*]|\* )*")
_SPOILER = re.compile(r"\|\|.+?\|\|", re.DOTALL)


@dataclass(frozen=True)
class Bracket:
    """The words in one pair of double brackets."""

    words: str
    in_a_spoiler: bool
    # What leads its own line and each above it, nearest first. Any may be a speaker's name.
    leads: tuple[str, ...]


def in_character(text: str) -> str:
    """The text without what is out of character, which may be all of it."""
    without_asides = _ASIDE.sub(lambda found: "" if found["aside"] else found[0], text).strip()
    if _OUT_OF_CHARACTER.match(without_asides):
        return ""
    lines = [line for line in without_asides.split("\n") if not _MARKED_LINE.match(line)]
    story = "\n".join(lines).strip()
    return "" if story != text.strip() and _REMNANT.fullmatch(story) else story


def lead(text: str) -> tuple[str, str]:
    """The words before a leading colon, which may be a name, and the rest. With no such colon, the first is empty."""
    found = _LEAD.match(text)
    if found is None or found.end() == len(text):
        return "", text
    return found["name"].strip(), text[found.end() :]


def _leads_of(lines: Iterable[str]) -> tuple[str, ...]:
    found = (_LEAD.match(_ORNAMENT.sub("", line)) for line in lines)
    return tuple(each["name"].strip() for each in found if each)


def replace_brackets(text: str, replacement: Callable[[str], str | None]) -> str:
    """Puts what `replacement` gives for its words in the place of each pair of brackets. None leaves one as it is."""

    def replaced(found: re.Match[str]) -> str:
        new = None if found["words"] is None else replacement(found["words"].strip())
        return found[0] if new is None else new

    return _ACTION.sub(replaced, text)


def brackets(text: str) -> list[Bracket]:
    """Each whole pair of double brackets, in order."""
    spoilers = [found.span() for found in _SPOILER.finditer(text)]
    pairs = []
    for found in _ACTION.finditer(text):
        if found["words"] is not None:
            in_a_spoiler = any(start < found.start() < end for start, end in spoilers)
            lines = text[: found.start()].split("\n")
            pairs.append(Bracket(found["words"].strip(), in_a_spoiler, _leads_of(reversed(lines))))
    return pairs


def check_brackets(text: str) -> None:
    """Refuses brackets that are not whole, and too many."""
    count = len(brackets(text))
    rest = _ACTION.sub(" ", text)
    if "[[" in rest or (count and "]]" in rest):
        raise Refusal("A roll in that post is left open, or is inside another. Write each by itself, as in [[2d6+3]].")
    if count > MAX_ACTIONS:
        raise Refusal(f"The limit is {MAX_ACTIONS} rolls in one post.")
