"""The rules in words, read from `book.toml`. `/rules` and the manual's rules pages both come from here."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

MARKS = {"source": "", "ruling": "Ruling", "house": "House rule"}


@dataclass(frozen=True)
class Rule:
    """`settings` are those that its text shows. If `ways` is given, the first one's value picks the text."""

    text: str
    mark: str = "source"
    settings: tuple[str, ...] = ()
    ways: Mapping[str, str] = field(default_factory=dict)

    def as_played(self, values: Mapping[str, object], changed: Collection[str] = ()) -> tuple[str, str]:
        """The text under these settings, and its mark."""
        text = self.ways.get(str(values[self.settings[0]]).lower(), self.text) if self.ways else self.text
        return text.format_map(values), "This campaign" if set(self.settings) & set(changed) else MARKS[self.mark]


@dataclass(frozen=True)
class Topic:
    name: str
    games: tuple[str, ...]
    rules: tuple[Rule, ...]


@cache
def topics(system: str) -> tuple[Topic, ...]:
    book = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    every = (
        Topic(
            each["name"],
            tuple(each["games"]),
            tuple(Rule(**rule | {"settings": tuple(rule.get("settings", ()))}) for rule in each["rules"]),
        )
        for each in book["topic"]
    )
    return tuple(topic for topic in every if system in topic.games)
