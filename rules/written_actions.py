"""Reads an action that is written in a post, such as `attack Ogre with Sword` or `cast Firebolt at Ogre`."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rules import names, new_names, notation, stats
from rules.errors import Refusal

Verb = Literal["attack", "cast", "dispel", "resist", "done"]

_VERBS: Mapping[str, Verb] = {
    "attack": "attack",
    "attacks": "attack",
    "cast": "cast",
    "casts": "cast",
    "dispel": "dispel",
    "dispels": "dispel",
    "resist": "resist",
    "resists": "resist",
    "done": "done",
    "pass": "done",
}
Manner = Literal["any", "melee", "ranged", "unarmed"]
# Other words for an attack, by what it is made with.
# They also start the names of other things, as in “Hit points”, so they are an attack only on someone known.
_BLOWS: Mapping[Manner, str] = {
    "any": "(?:hit|strike)s?",
    "melee": "stabs?|slash(?:es)?",
    "ranged": "shoots?",
    "unarmed": "kicks?|punch(?:es)?",
}
# The last words of `attack Ogre +10 to hit`, which are no goal.
_TO_HIT = re.compile(r"( [+\-−] ?[0-9]+%?) to hit(?=$| (?:with|using|to) )", re.IGNORECASE)
_WITH = {"with": "using", "using": "using"}
# By verb, each word that starts a further part of the action, with that part's name.
_KEYWORDS: Mapping[Verb, Mapping[str, str]] = {
    "attack": _WITH | {"to": "goal"},
    "cast": _WITH | {"at": "target", "on": "target"},
    "dispel": _WITH,
    "resist": _WITH,
    "done": {},
}
_ARTICLES = ("the", "my", "a", "an", "his", "her", "their")
_WORD = re.compile(rf"{new_names.IN_QUOTES}|\S+")
# As in `I attack the Ogre` and `I'm done`.
_FIRST_PERSON = re.compile(r"\A\s*I(?:['’]m| am)?\s+", re.IGNORECASE)
# What people put around an action: emphasis, “roll” and a full stop.
_DRESSED = re.compile(r"[*_ ]*(?:roll:? +(?=\w))?(?P<words>.*?)[.,*_ ]*", re.IGNORECASE)
_COUNTS = new_names.NUMBER_WORDS.split("|")[:10]
_DICE = re.compile(rf"([0-9]{{1,3}}|{'|'.join(_COUNTS)}) ?(?:dice|die|d10s?)?")


@dataclass(frozen=True)
class WrittenAction:
    """An action in its parts. Whatever was left out is empty."""

    verb: Verb
    # What follows the verb: whom to attack, or which spell.
    subject: str = ""
    using: str = ""
    target: str = ""
    goal: str = ""
    modifier: int = 0
    manner: Manner = "any"

    @property
    def dice(self) -> int:
        """The number in `with 2 dice`, or 0 if there is no such part."""
        if not self.using:
            return 0
        found = _DICE.fullmatch(names.key(self.using))
        if found is None or not found[1].strip("0"):
            raise Refusal(f"“{self.using}” is not a number of dice. Write it as in “with 2 dice”.")
        return _COUNTS.index(found[1]) + 1 if found[1] in _COUNTS else int(found[1])


def plain(text: str) -> str:
    """The words in a pair of brackets without their dressing. After dice, an exclamation mark makes them explode."""
    found = _DRESSED.fullmatch(text)
    assert found
    words = new_names.unquoted(found["words"]).replace(" –", " -")
    return words if notation.looks_like_dice(words) else words.rstrip("!")


def _first_word(text: str) -> str:
    return _key(_FIRST_PERSON.sub("", text).split()[:1]).rstrip(":")


def verb_of(text: str) -> Verb | None:
    return _VERBS.get(_first_word(text))


def _manner(text: str) -> Manner | None:
    return next((manner for manner, words in _BLOWS.items() if re.fullmatch(words, _first_word(text))), None)


def check_spelling(text: str, verbs: Iterable[Verb]) -> None:
    """Refuses a first word that is one letter off a verb. A short verb is that close to too many other words."""
    word = _first_word(text)
    for verb in verbs:
        if len(verb) > 4 and names.edit_distance(word, verb) == 1:
            raise names.unknown("action", word, [verb])


def is_a_blow(text: str, targets: Collection[str]) -> bool:
    """Whether the text is an attack in other words, such as `hit Ogre`, on one of the targets or nearly so."""
    if _manner(text) is None:
        return False
    subject = read("attack", text, targets).subject
    return not subject or new_names.near_miss(subject, targets) is not None


def read(verb: Verb, text: str, known: Iterable[str]) -> WrittenAction:
    """Splits the text at its keywords. A known name is never split, so “Man at Arms” is one target."""
    proper = {_key([name]): name for name in known}
    text, modifier = _without_modifier(_TO_HIT.sub(r"\1", text), proper)
    _, *words = _WORD.findall(_FIRST_PERSON.sub("", text))
    keywords = dict(_KEYWORDS[verb])
    parts: dict[str, str] = {}
    part = "subject"
    while True:
        end = _end_of_part(words, keywords, proper)
        if part != "subject" and not end:
            raise Refusal(f"Something is missing from “{text}”.")
        if part == "goal":
            parts[part] = " ".join(words[:end]).rstrip(".!,")
        else:
            name, its_modifier = _without_last_modifier(words[:end], proper)
            if modifier and its_modifier:
                raise Refusal("That has more than one modifier. Add them up, and give one.")
            parts[part], modifier = _name(name, proper), modifier or its_modifier
        if end == len(words):
            break
        part = keywords[names.key(words[end])]
        keywords = {word: other for word, other in keywords.items() if other != part}
        words = words[end + 1 :]
    if parts["subject"] and verb in ("resist", "done"):
        raise Refusal(f"I cannot place “{parts['subject']}” in “{text}”.")
    if modifier and verb in ("dispel", "done"):
        raise Refusal(f"That takes no modifier. Leave {names.signed(modifier)} out.")
    return WrittenAction(verb, modifier=modifier, manner=_manner(text) or "any", **parts)


def _key(words: Sequence[str]) -> str:
    return names.key(" ".join(words)).rstrip(".!,")


def _without_modifier(text: str, proper: Mapping[str, str]) -> tuple[str, int]:
    """Splits off a last `+10`, unless it is joined to a word or ends a name, as in “Sword +1”."""
    rest, modifier = stats.split_modifier(text)
    ends_a_name = any(_key([text]).endswith(key) for key in proper if stats.split_modifier(key)[1])
    if ends_a_name or not text[len(rest) :].startswith(" "):
        return text, 0
    return rest, modifier


def _without_last_modifier(words: Sequence[str], proper: Mapping[str, str]) -> tuple[list[str], int]:
    """The same for one part of an action, as in `Ogre +10` before `with Sword`. The part may be only the modifier."""
    rest, modifier = _without_modifier(" ".join(["part", *words]), proper)
    return _WORD.findall(rest)[1:], modifier


def _known(words: Sequence[str], proper: Mapping[str, str]) -> str | None:
    """The known name that these words are, with or without a `the` or a `my` before it."""
    name = proper.get(_key(words))
    if name is None and words and names.key(words[0]) in _ARTICLES:
        return proper.get(_key(words[1:]))
    return name


def _name(words: Sequence[str], proper: Mapping[str, str]) -> str:
    return _known(words, proper) or new_names.unquoted(" ".join(words).rstrip(".!,"))


def _end_of_part(words: Sequence[str], keywords: Mapping[str, str], proper: Mapping[str, str]) -> int:
    """Where the first part ends: after the longest known name, or else at the first keyword."""
    ends = [index for index, word in enumerate(words) if names.key(word) in keywords]
    ends.append(len(words))
    for end in reversed(ends):
        if _known(_without_last_modifier(words[:end], proper)[0], proper):
            return end
    return ends[0]
