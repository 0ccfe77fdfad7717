"""Finds the IANA time zone that a typed name or city stands for."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

from rules import names
from rules.errors import Refusal

MAX_TEXT = 100
ABBREVIATIONS = {
    abbreviation: zone
    for zone, abbreviations in {
        "America/New_York": "et est edt",
        "America/Chicago": "ct cst cdt",
        "America/Denver": "mt mst mdt",
        "America/Los_Angeles": "pt pst pdt",
        "Europe/London": "bst",
        "Europe/Berlin": "cet cest",
        "Europe/Athens": "eet eest",
        "Europe/Moscow": "msk",
        "Asia/Tokyo": "jst",
        "Asia/Seoul": "kst",
        "Australia/Perth": "awst",
        "Australia/Sydney": "aest aedt",
        "Pacific/Auckland": "nzst nzdt",
    }.items()
    for abbreviation in abbreviations.split()
}


def read_zone(text: str) -> str:
    """The current IANA name of a zone, from any of its names or its city."""
    typed = names.line(text, MAX_TEXT, "That time zone")
    key = _zone_key(typed)
    if key in ABBREVIATIONS:
        raise Refusal(f"“{typed}” does not say where the clocks are. Name a city, such as {ABBREVIATIONS[key]}.")
    # Matches "utc+2" or "-05:00".
    if re.fullmatch(r"(?:utc|gmt)? ?[-+] ?[\d:]+", key):
        raise Refusal(f"“{typed}” does not say when the clocks change. Name a city, such as Europe/Berlin.")
    matches = sorted(_spellings().get(key, ()))
    if len(matches) > 1:
        raise Refusal(f"“{typed}” could be {names.listed(matches, 'or')}. Give the full name.")
    if matches:
        return matches[0]
    from rapidfuzz import fuzz, process

    nearest = process.extractOne(key, list(_spellings()), scorer=fuzz.ratio, score_cutoff=70)
    hint = f"Did you mean {min(_spellings()[nearest[0]])}?" if nearest else "Name a large city, such as Europe/Berlin."
    raise Refusal(f"There is no time zone called “{typed}”. {hint}")


def is_place(text: str) -> bool:
    return _zone_key(text) in _spellings()


@cache
def zones() -> list[str]:
    """Every current zone name, without the old names that `read_zone` also accepts."""
    places = [line.split("\t")[2] for line in _tzdata("zone.tab") if not line.startswith("#")]
    fixed = [f"Etc/GMT{hours:+}" for hours in range(-14, 13) if hours]
    return sorted([*places, *fixed, "UTC"])


@cache
def _spellings() -> dict[str, set[str]]:
    """For the key of each zone's name, old name and city, the current zones that it may mean."""
    current = {zone: zone for zone in zones()} | {"Etc/UTC": "UTC", "Etc/GMT": "UTC"}
    links = (line.split() for line in _tzdata("tzdata.zi") if line.startswith("L "))
    known = {old: current[new] for _, new, old in links if new in current} | current
    cities: dict[str, set[str]] = {}
    for name, zone in known.items():
        cities.setdefault(_zone_key(name.rpartition("/")[2]), set()).add(zone)
    return cities | {_zone_key(name): {zone} for name, zone in known.items()}


def _tzdata(name: str) -> list[str]:
    return (files("tzdata") / "zoneinfo" / name).read_text(encoding="utf-8").splitlines()


def _zone_key(text: str) -> str:
    letters = unicodedata.normalize("NFD", names.key(text.replace("_", " ")))
    return re.sub(r" ?/ ?", "/", re.sub(r"[\u0300-\u036f.']", "", letters))
