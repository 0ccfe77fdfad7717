"""Reads an event's choices, each a label for its button and then its effects: "Let them in: population +80"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules import names, new_names
from rules.effects import effect_reader
from rules.effects.patterns import KEYWORD, QUOTED, pattern
from rules.effects.values import EffectLine
from rules.effects.vocabulary import Vocabulary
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
_AN_EFFECT = pattern(rf"[+=;→]|->|(?<![0-9])[-−–] ?(?:[0-9(]|d[0-9])|(?: [-–—] |, | ?[(\[])(?:{KEYWORD}|[^,]*[0-9])")
# With no colon, these may be more of the event's words, a note, several choices or a price that is never paid.
_NO_LABEL = pattern(r"^(?:he|she|it|they|this|there|note|nb|gm|secret(?:ly)?)\b|(?:\S+ ){7}| / |[0-9]")
_NOTHING = ("nothing happens", "no effect", "no change")


@dataclass(frozen=True)
class TypedChoice:
    """One line of an event's choices, whose effects have yet to be read."""

    line: int
    label: str
    is_default: bool
    effects: str


def is_nothing(effects: str) -> bool:
    return names.means_nothing(effects) or names.key(effects) in _NOTHING


def _check_is_a_label(label: str, is_bare: bool) -> None:
    if any(names.edit_distance(word, "default") <= 2 for word in re.findall(r"\w{6,}", names.key(label))):
        raise Refusal("Mark the default after its button's words, as in “Turn them away (default)”.")
    if _AN_EFFECT.search(label) or (is_bare and _NO_LABEL.search(label)):
        raise Refusal(
            f"Players would see all of “{label[:MAX_LABEL]}” on a button. Put a colon before any effects, as in "
            "“Let them in: treasury -200”. If it is all for one button, put it in quotes."
        )


def read_effects(text: str, vocabulary: Vocabulary) -> list[EffectLine]:
    """A choice's effects. Its label may say “Pay” or name someone, so nothing is left to be understood."""
    lines = effect_reader.read_line(text, vocabulary)
    if len(lines) > MAX_EFFECTS:
        raise Refusal(f"The limit is {MAX_EFFECTS} effects in a choice.")
    for line in lines:
        if line.counted and line.effect.kind == "numbers":
            raise Refusal(f"That could be a gain or a loss of {line.counted[0][:40]}. Put + or - before it.")
    if who := effect_reader.carried_name(text, vocabulary):
        raise Refusal(
            f"What follows the ; could be for {who} or for whoever chooses. Put the chooser's own effects first, and "
            f"“{who}:” before each of the others."
        )
    return lines


def read_line(number: int, text: str) -> TypedChoice:
    """Read a line that is tidy already."""
    found = _CHOICE.fullmatch(text)
    assert found
    is_default = bool(pattern(_DEFAULT).search(text))
    if not new_names.is_quoted(found["label"]):
        _check_is_a_label(found["label"], is_bare=found["effects"] is None)
    label = names.line(new_names.unquoted(found["label"]), MAX_LABEL, "A choice's label")
    if not label:
        raise Refusal("Start with the words for its button, as in “Let them in: treasury -200”.")
    if names.key(label) in map(names.key, (OWN_WORDS, BY_CHAMPION)):
        raise Refusal(f"Every event has “{label}” already.")
    effects = found["effects"] or ""
    return TypedChoice(number, label, is_default, "" if is_nothing(effects) else effects)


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
