"""The rulebook's text, read from `book.toml`. `/rules` and the manual's rules pages both come from here."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

MARKS = {"source": "", "ruling": "Ruling", "house": "House rule"}


@dataclass(frozen=True)
class Rule:
    """One paragraph of the rulebook, whose text may depend on a campaign's settings.

    `settings` are those that its text shows. If `ways` is given, the first one's value picks the text.
    """

    text: str
    mark: str = "source"
    settings: tuple[str, ...] = ()
    ways: Mapping[str, str] = field(default_factory=dict)

    def as_played(self, values: Mapping[str, object], changed: Collection[str] = ()) -> tuple[str, str]:
        """The text under these settings, and its mark."""
        text = self.text
        if self.ways:
            value = str(values[self.settings[0]]).lower()
            text = self.ways.get(value, self.text)
        is_changed = any(setting in changed for setting in self.settings)
        mark = "This campaign" if is_changed else MARKS[self.mark]
        return text.format_map(values), mark


@dataclass(frozen=True)
class Topic:
    """A section of the rulebook."""

    name: str
    rules: tuple[Rule, ...]


@cache
def topics(system: str) -> tuple[Topic, ...]:
    """The sections of the rulebook that apply to this game."""
    book = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    found = []
    for topic in book["topic"]:
        rules = []
        for rule in topic["rules"]:
            settings = tuple(rule.pop("settings", ()))
            rules.append(Rule(**rule, settings=settings))
        if system in topic["games"]:
            found.append(Topic(topic["name"], tuple(rules)))
    return tuple(found)
