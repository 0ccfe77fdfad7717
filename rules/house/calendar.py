"""Reads a page's calendar, and names a turn by it."""

import re
from dataclasses import dataclass

from rules import names
from rules.errors import Refusal, within

MAX_SEASONS = 60
_YEAR = re.compile(r"(?:(?:from|starting|starts)(?: in)? )?year:? (-?[0-9]{1,6})")
_STEP = re.compile(r"([0-9]{1,4}|one|a) years?(?: (?:a|per|each|every) | ?/ ?)turn")
_ADVICE = "Write it like “Calendar: Spring, Summer, Autumn, Winter; year 1204” or “Calendar: year 1, 3 years a turn”."


@dataclass(frozen=True)
class Calendar:
    """The names of a year's turns, the year of turn 1, and the years that pass each time the names run out."""

    seasons: tuple[str, ...]
    first_year: int | None
    step: int = 1

    def date(self, turn: int) -> str:
        rounds, position = divmod(turn - 1, len(self.seasons) or 1)
        season = self.seasons[position] if self.seasons else "Year"
        return season if self.first_year is None else f"{season} {self.first_year + rounds * self.step}"


def turn_title(number: int, date: str) -> str:
    """Such as `Turn 3`, or with a calendar `Turn 3, Autumn 1204`."""
    return f"Turn {number}, {date}" if date else f"Turn {number}"


def read(text: str) -> Calendar:
    seasons = []
    years = []
    steps = []
    for part in filter(None, map(str.strip, re.split("[,;]", text))):
        key = names.key(part)
        if year := _YEAR.fullmatch(key):
            years.append(int(year[1]))
        elif step := _STEP.fullmatch(key):
            steps.append(within("The years in a turn", int(step[1]) if step[1].isdecimal() else 1, 1, 9999))
        elif re.search(r"\b(?:turns?|start\w*)\b|[0-9]{3}|[0-9] years?\b", key):
            raise Refusal(f"I cannot place “{part[:40]}”. {_ADVICE}")
        else:
            seasons.append(names.line(part, 30, "The name of a turn"))
    if len(years) > 1 or len(steps) > 1 or not (seasons or years or steps) or (seasons and steps):
        raise Refusal(f"A calendar has one first year, and either names for its turns or years in a turn. {_ADVICE}")
    within("The number of names in a calendar", len(seasons), 0, MAX_SEASONS)
    if steps:
        return Calendar((), years[0] if years else 1, steps[0])
    return Calendar(tuple(seasons), years[0] if years else None)
