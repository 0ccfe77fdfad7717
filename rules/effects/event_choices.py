"""Reads an event's choices, each a label for its button and then its effects: "Let them in: population +80"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules import names, new_names
from rules.effects import effect_reader
from rules.effects.patterns import KEYWORD, QUOTED, pattern
from rules.errors import Refusal, on_line

MAX_TEXT = 2000
MAX_CHOICES = 8
# As much as a button holds.
MAX_LABEL = 80
MAX_EFFECTS = 10
OWN_WORDS = "Something else"
BY_CHAMPION = "Send a champion"

_DEFAULT = r" ?[(\[](?:the |by )?default[)\]]"
_CHOICE = pattern(
    rf"(?:{_DEFAULT} ?)?(?P<label>{QUOTED}|[^:]*?)(?:{_DEFAULT})?(?: ?: ?(?P<effects>.*?)(?:{_DEFAULT})?)?"
)
# An effect that lacks its colon would be shown on the button, as in `Let them in - item Rope` or `Flee, WP -3`.
_AN_EFFECT = pattern(
    rf"[+=;→]|->|(?<![0-9])[-−–] ?(?:[0-9(]|d[0-9])|(?: [-–—] |, | ?[(\[])(?:{KEYWORD}|[^,]*[0-9])|\bdefault\b"
)
_NOTHING = ("", "nothing", "none", "nothing happens", "no effect", "no change")


@dataclass(frozen=True)
class TypedChoice:
    """One line of an event's choices, whose effects have yet to be read."""

    line: int
    label: str
    is_default: bool
    effects: str


def is_nothing(effects: str) -> bool:
    return names.key(effects) in _NOTHING


def read_line(number: int, text: str) -> TypedChoice:
    """Read a line that is tidy already."""
    found = _CHOICE.fullmatch(text)
    assert found
    if not new_names.is_quoted(found["label"]) and _AN_EFFECT.search(found["label"]):
        raise Refusal(
            f"Players would see all of “{found['label'][:MAX_LABEL]}” on a button. Put a colon before any effects, as "
            "in “Turn them away (default): prosperity -3”. If it is all for the button, put it in quotes."
        )
    label = names.line(new_names.unquoted(found["label"]), MAX_LABEL, "A choice's label")
    if not label:
        raise Refusal("Start with the words for its button, as in “Let them in: population +80”.")
    if names.key(label) in map(names.key, (OWN_WORDS, BY_CHAMPION)):
        raise Refusal(f"Every event has “{label}” already.")
    effects = found["effects"] or ""
    return TypedChoice(number, label, bool(pattern(_DEFAULT).search(text)), "" if is_nothing(effects) else effects)


def check(choices: Sequence[TypedChoice]) -> None:
    for position, choice in enumerate(choices):
        earlier = choices[:position]
        with on_line(choice.line):
            if position == MAX_CHOICES:
                raise Refusal(f"The limit is {MAX_CHOICES} choices in an event.")
            if any(names.key(each.label) == names.key(choice.label) for each in earlier):
                raise Refusal(f"“{choice.label}” is a choice already. Give it once.")
            if choice.is_default and any(each.is_default for each in earlier):
                raise Refusal("Only one choice can be the default.")


def read(text: str) -> list[TypedChoice]:
    """Read one choice from each line. A command's option has no lines, so a | parts them too."""
    names.prose(text, effect_reader.MAX_TEXT, "The list of choices")
    lines = [
        names.line(part, effect_reader.MAX_TEXT)
        for line in text.splitlines()
        for part in re.findall(rf"(?:{QUOTED}|[^|])+|^$", line)
    ]
    choices = []
    for number, typed in enumerate(lines, 1):
        with on_line(number):
            if line := effect_reader.tidy(typed, in_a_list=True):
                choices.append(read_line(number, line))
    check(choices)
    return choices
