"""Reads armies, deployments and the GM's edits to a battle from typed text."""

import re
from dataclasses import dataclass

from rules import names, new_names, stats
from rules.errors import Refusal, within

MAX_MEN = 10**7
MAX_TEXT = 4000

# A comma that is not inside a number such as "1,200", or the "and" of "60 levy and 6 knights".
_BETWEEN_TROOPS = re.compile(r"(?<![0-9]),|,(?![0-9]{3}\b)| and (?=[0-9])")
# Matches `60 levy` or `1,200 x archers`.
_MEN_FIRST = re.compile(r"(?P<men>[0-9][0-9, ]*k?) ?(?:[x×] )?(?<= )(?P<role>[^\W\d].*)")
# Matches `levy 60` or `archers: 2k`.
_ROLE_FIRST = re.compile(r"(?P<role>\D+?):? (?P<men>[0-9][0-9, ]*k?)")


@dataclass(frozen=True)
class Muster:
    """One commander and their troops, as typed for a side. With no troops named, they bring all that they have."""

    name: str
    troops: tuple[tuple[str, int], ...]
    # A hero who leaves their troops at home.
    alone: bool = False


def troops(text: str) -> tuple[tuple[str, int], ...]:
    """Each role and its men, from `60 levy, 1,200 archers and 6 knights`, or with each number after its role."""
    found = []
    for typed in _BETWEEN_TROOPS.split(text):
        part = typed.strip()
        if not part:
            continue
        match = _MEN_FIRST.fullmatch(part) or _ROLE_FIRST.fullmatch(part)
        if not match:
            raise Refusal(f"I cannot read “{part[:40]}”. Give a number and a role, such as 60 levy.")
        men = stats.number(match["men"], "The number of men")
        found.append((match["role"], within("The number of men", men, 1, MAX_MEN)))
    return tuple(found)


def side(text: str) -> list[Muster]:
    """Read one side of a battle, such as `Bob; Mira: 30 archer; Edda: alone; Bandits: 120 levy`."""
    musters = []
    for part in filter(str.strip, names.line(text, MAX_TEXT).split(";")):
        if hero := re.fullmatch(r"(.+): *alone *", part, re.IGNORECASE):
            musters.append(Muster(new_names.tidy(hero[1], "A commander's name"), (), alone=True))
            continue
        # A name may have a colon in it, so only a last part that holds a number is a list of troops.
        if re.search(r":[^:]*[0-9][^:]*$", part):
            name, _, listed = part.rpartition(":")
        else:
            name, listed = part, ""
        musters.append(Muster(new_names.tidy(name, "A commander's name"), troops(listed)))
    return musters


def labeled(text: str, example: str) -> list[tuple[str, str]]:
    """What comes before and after the colon on each line."""
    lines = [line.partition(":") for line in names.prose(text, MAX_TEXT).splitlines() if line.strip()]
    if wrong := next((label for label, colon, _ in lines if not colon), None):
        raise Refusal(f"I cannot read “{wrong[:40]}”. Write each line like “{example}”.")
    return [(label.strip(), rest.strip()) for label, _, rest in lines]
