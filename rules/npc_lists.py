"""Several NPCs as a GM pastes them, one to a line or as a table, and counts of them such as `6 Goblin`."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules import names
from rules.errors import Refusal

MAX_TEXT = 4000
MAX_NPCS = 25

_DECORATION = re.compile(r"```[a-z]*|[\s|:+-]*")
_BULLET = re.compile(r"^(?:[-*•]|[0-9]+[.)])\s+")
_ARMED = re.compile(r"(?:^|[,;]|(?<=[0-9]\s))\s*weapon\b(?!\s+skill\b):?\s*([^,;]*)", re.IGNORECASE)
_TERM = r"(?:1?d10|sb|[0-9]+)"
_WEAPON = re.compile(rf"(.*?\S)[\s:(]+([+\-−]?{_TERM}(?:\s*[+\-−]\s*{_TERM})*)\)?", re.IGNORECASE)
_NOTHING = ("", "-", "–", "—", "none", "n/a")
_COUNT_FIRST = re.compile(r"([0-9]{1,4})(?: ?[x×])? (.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.+?) (?:[x×] ?)?([0-9]{1,4})", re.IGNORECASE)


@dataclass(frozen=True)
class Listed:
    line: int
    name: str
    stats: str
    weapon: str


def weapon(text: str) -> tuple[str, str | None]:
    """The name and the value in `Club SB+2` or `Bow (3)`. A bare name has no value."""
    tidy = names.line(text, 2 * names.MAX_NAME, "A weapon")
    found = _WEAPON.fullmatch(tidy := tidy.rstrip("."))
    name, value = (found[1].rstrip(": ("), found[2]) if found else (tidy, None)
    if re.search(r"[0-9,]|\bsb\b", name, re.IGNORECASE):
        raise Refusal(
            f"I cannot read the weapon “{tidy}”. Give one name and what it adds to a d10, as in “Club SB+2”, "
            "with a comma before anything else."
        )
    return name, value


def _from_a_line(number: int, line: str, armed: bool) -> Listed:
    name, colon, rest = _BULLET.sub("", line).replace("**", "").partition(":")
    if not colon:
        raise Refusal(f"Line {number}: put a colon after the name or, for a table, start with a heading called Name.")
    if not armed:
        return Listed(number, name.strip(), rest.strip(), "")
    weapons = _ARMED.findall(rest)
    if weapons[1:]:
        raise Refusal(f"Line {number}: give one weapon here. /item add gives more.")
    return Listed(number, name.strip(), _ARMED.sub(",", rest).strip(" ,;"), "".join(weapons).strip())


def _cells(line: str, mark: str) -> list[str]:
    row = line.strip().removeprefix("|").removesuffix("|") if mark == "|" else line
    return [cell.strip(" *") for cell in next(csv.reader([row], delimiter=mark))]


def _spaced(line: str, headings: list[str]) -> list[str]:
    """With only spaces between the cells, the name runs up to the first number, and a weapon to the end."""
    words = line.split()
    first = next((at for at, word in enumerate(words) if word.isdecimal() or word in _NOTHING), len(words))
    rest, width = words[first:], len(headings) - 2
    if names.key(headings[-1]) == "weapon" and len(rest) >= width:
        rest = [*rest[:width], " ".join(rest[width:])]
    return [" ".join(words[:first]), *rest]


def _from_a_table(lines: list[tuple[int, str]]) -> Iterator[Listed]:
    (_, head), *rows = lines
    mark = next((each for each in "\t|,;" if each in head), "")
    headings = _cells(head, mark) if mark else head.split()
    if len(set(map(names.key, filter(None, headings)))) < len(list(filter(None, headings))):
        raise Refusal("Two columns have the same heading. Give each once.")
    for number, line in rows:
        if line.count('"') % 2:
            raise Refusal(f"Line {number} has a quotation mark that is not closed. Keep each cell on one line.")
        cells = _cells(line, mark) if mark else _spaced(line, headings)
        # Empty cells at the end of a row are easily lost in pasting. Without marks, a missing one could be any.
        if any(cells[len(headings) :]) or (not mark and len(cells) != len(headings)):
            raise Refusal(f"Line {number} has {len(cells)} cells, and the heading has {len(headings)}.")
        pairs = zip(headings[1:], cells[1:], strict=False)
        given = [(title, cell) for title, cell in pairs if names.key(cell) not in _NOTHING]
        arms = {names.key(title): cell for title, cell in given if names.key(title) in ("weapon", "damage")}
        stats = ", ".join(f"{title} {cell}" for title, cell in given if names.key(title) not in arms)
        yield Listed(number, cells[0], stats, f"{arms.get('weapon', 'Weapon')} {arms.get('damage', '')}" * bool(arms))


def read(text: str, armed: bool = True) -> list[Listed]:
    """In a game with no weapons, that word is part of a stat's name like any other."""
    names.prose(text, MAX_TEXT)
    numbered = enumerate(text.lstrip("\ufeff").splitlines(), 1)
    lines = [(number, line) for number, line in numbered if not _DECORATION.fullmatch(line.strip())]
    if lines and re.match(r'[\s|*"]*(?:name|npc)\b(?!\s*:)', lines[0][1], re.IGNORECASE):
        found = list(_from_a_table(lines))
    else:
        found = [_from_a_line(number, line.strip(), armed) for number, line in lines]
    if not found:
        raise Refusal("Give each NPC a line, with a name, a colon and their numbers.")
    for each in found:
        if not (each.stats or each.weapon) or names.key(each.name) in ("total", "totals", "sum", "average"):
            raise Refusal(f"Line {each.line} does not look like an NPC. Give it a name and a number, or leave it out.")
    if len(found) > MAX_NPCS:
        raise Refusal(f"The limit is {MAX_NPCS} NPCs at once, and that is {len(found)}.")
    return found


def singulars(name: str) -> list[str]:
    """What an English plural may be the plural of, after the name itself."""
    endings = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))
    return [name, *(name[: -len(many)] + one for many, one in endings if name.lower().endswith(many))]


def counted(text: str) -> list[tuple[str, int | None]]:
    """From `6 Goblin, Wolf x3, Ogre`, where a bare name has no count."""
    found: list[tuple[str, int | None]] = []
    for part in filter(None, (" ".join(each.split()) for each in re.split(r"[,;\n]", names.prose(text, MAX_TEXT)))):
        if first := _COUNT_FIRST.fullmatch(part):
            found.append((first[2], int(first[1])))
        elif last := _COUNT_LAST.fullmatch(part):
            found.append((last[1], int(last[2])))
        else:
            found.append((part, None))
    return found
