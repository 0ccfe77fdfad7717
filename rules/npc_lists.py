"""Several NPCs as a GM pastes them, one to a line or as a table, and counts of them such as `6 Goblin`."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules import names, new_names
from rules.errors import Refusal, on_line

MAX_TEXT = 4000
MAX_NPCS = 25

_DECORATION = re.compile(r"```[a-z]*|[\s|:+-]*")
_BULLET = re.compile(r"^(?:[-*•]|[0-9]+[.)])\s+")
_ARMED = re.compile(r"(?:^|[,;]|(?<=[0-9]\s))\s*weapon\b(?!\s+skill\b):?\s*([^,;]*)", re.IGNORECASE)
_TERM = r"(?:1?d10|sb|[0-9]+)"
_WEAPON = re.compile(rf"(.*?\S)[\s:(]+([+\-−]?{_TERM}(?:\s*[+\-−]\s*{_TERM})*)\)?", re.IGNORECASE)
_NOTHING = ("", "-", "–", "—", "none", "n/a")
_NAME_AND_REST = re.compile(rf"(?P<name>{new_names.IN_QUOTES}|[^:]*?)\s*:(?P<rest>.*)")
_NAME_HEADING = re.compile(r"(?:(?:npc|character|creature|monster|enemy) )?name|npcs?|character|creature|monster|enemy")
# Columns whose cells hold their own names and numbers.
_LIST_HEADINGS = ("stats", "attributes", "abilities", "ability", "powers", "skills")
_A_NUMBER = re.compile(r"[+\-−]?[0-9][0-9 ,/%]*(?:\([^()]*\))?")

# What heads a roster, or a line of one NPC's block, and so is nobody's name.
_HEADING = re.compile(
    r"(?:(?:the|main|other|special|notable|key|base) )?"
    r"(?:name|npcs?|enemies|allies|foes|monsters|characters|roster|cast|stats?|attributes|abilit(?:y|ies)|powers|"
    r"skills?|talents?|traits?|spells|weapons?|armou?r|gear|equipment|trappings|attacks?|notes?|description|tactics|"
    r"loot|treasure|special|level|title|tags|date|source|totals?|subtotal|sum|average)"
    r"|.* (?:npcs|roster|stats|abilities)|(?:act|chapter|encounter|scene|session|wave|room|round|part)(?: \w+)?"
)
_HOW_MANY = re.compile(r"^[0-9]+ ?[x×]? |\b[x×] ?[0-9]+$|[0-9][x×]$", re.IGNORECASE)
# The words that are left at the end of a name when they were meant for the number after it.
_AFTER_A_WEAPON = re.compile(
    r"(?:^| )(?:damage|dmg|dam|range|armou?r|wounds?|ws|bs|wp|ag|ap|hp|[stwx×])$", re.IGNORECASE
)
_AFTER_AN_ABILITY = re.compile(r"(?:^| )(?:(?i:ranks?|tier|lvl|lv|level|dice|[x×])|agility|eminence|might|wits)$")
_BEFORE_AN_ABILITY = re.compile(r"(?:abilities|powers|skills|stats|notes?|has|with)\b|.*(?<!\bSt)[.!?] ", re.IGNORECASE)
_BOOKKEEPING = ("#", "count", "cr", "id", "no", "number", "page", "qty", "quantity", "total", "xp")

_COUNT_FIRST = re.compile(r"([0-9]{1,4})(?: ?[x×])? (.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.+?) (?:[x×] ?)?([0-9]{1,4})", re.IGNORECASE)


@dataclass(frozen=True)
class Listed:
    line: int
    name: str
    stats: str
    weapon: str


def _misread(what: str, name: str, advice: str) -> Refusal:
    remedy = f"If all of that is its name, put it in quotes: {new_names.quoted(name)}."
    return Refusal(f"I would have called the {what} “{name}”, which looks like more than a name. {advice} {remedy}")


def _npc_name(typed: str) -> str:
    advice = "Give the name alone, before the colon."
    if not new_names.is_quoted(typed):
        if _HEADING.fullmatch(names.key(typed)):
            raise Refusal(
                f"“{typed}” looks like a heading, and not an NPC. Leave headings out, and keep all of an NPC on one "
                "line. If it is a name, put it in quotes."
            )
        if _HOW_MANY.search(typed):
            raise _misread("NPC", typed[: names.MAX_NAME], "Add one here, and give how many when you start a scene.")
        if re.search("[:;]", typed):
            raise _misread("NPC", typed[: names.MAX_NAME], advice)
    return new_names.read(typed, "NPC", advice, numbered=True)


def ability(typed: str) -> str:
    """The name of an NPC's new ability, which is whatever stood before a number among its stats."""
    advice = "Write each as a name and its rank, as in “Stone Skin 2”, with commas between."
    name = new_names.read(typed, "ability", advice)
    is_suspect = _AFTER_AN_ABILITY.search(name) or _BEFORE_AN_ABILITY.match(name) or names.key(name) in _BOOKKEEPING
    if is_suspect and not isinstance(name, new_names.Quoted):
        raise _misread("ability", name, advice)
    return name


def weapon(text: str) -> tuple[str, str | None]:
    """The name and the value in `Club SB+2` or `Bow (3)`. A bare name has no value."""
    tidy = names.line(text, 2 * names.MAX_NAME, "A weapon").rstrip(".")
    found = _WEAPON.fullmatch(tidy)
    name, value = (found[1].rstrip(": ("), found[2]) if found else (tidy, None)
    advice = "Give one name and what it adds to a d10, as in “Club SB+2”, with a comma before anything else."
    if not new_names.is_quoted(name):
        if re.search(r"[0-9,:]|\bsb\b", name, re.IGNORECASE):
            raise Refusal(f"I cannot read the weapon “{tidy}”. {advice}")
        if _AFTER_A_WEAPON.search(name):
            raise _misread("weapon", name, advice)
    return new_names.read(name, "weapon", advice), value


def _from_a_line(number: int, line: str, armed: bool) -> Listed:
    parts = _NAME_AND_REST.fullmatch(_BULLET.sub("", line).replace("**", ""))
    if not parts:
        raise Refusal(
            f"Line {number}: put a colon after the name or, for a table, start with a heading called Name. "
            "Leave out any title."
        )
    name, rest = parts["name"], parts["rest"]
    if not armed:
        return Listed(number, name, rest.strip(), "")
    weapons = [each.strip() for each in _ARMED.findall(rest) if names.key(each).rstrip(".") not in _NOTHING]
    if weapons[1:]:
        raise Refusal(f"Line {number}: give one weapon here. /item add gives more.")
    return Listed(number, name, _ARMED.sub(",", rest).strip(" ,;"), "".join(weapons))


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


def _mark_of(head: str) -> str:
    """What divides a header's cells, or nothing if only spaces do."""
    return next((each for each in "\t|,;" if each in head), "")


def _headings(head: str) -> list[str]:
    mark = _mark_of(head)
    return _cells(head, mark) if mark else head.split()


def _name_column(headings: list[str]) -> int | None:
    keys = [names.key(each) for each in headings]
    if "name" in keys:
        return keys.index("name")
    return 0 if keys and _NAME_HEADING.fullmatch(keys[0]) else None


def _is_a_header(line: str) -> bool:
    headings = _headings(line)
    if len(headings) < 2 or ":" in line:
        return False
    if _mark_of(line):
        return _name_column(headings) is not None
    return _name_column(headings) == 0 and not _HEADING.fullmatch(names.key(line))


def _from_a_row(number: int, headings: list[str], cells: list[str]) -> Listed:
    name_column = _name_column(headings)
    name = ""
    stats, arms = [], {}
    for column, (heading, cell) in enumerate(zip(headings, cells, strict=False)):
        key = names.key(heading)
        if column == name_column:
            name = cell
        elif names.key(cell) in _NOTHING:
            continue
        elif key in ("weapon", "damage"):
            arms[key] = cell
        elif key in _LIST_HEADINGS:
            stats.append(cell)
        elif _A_NUMBER.fullmatch(names.key(cell)):
            stats.append(f"{heading} {cell}")
        else:
            raise Refusal(
                f"Line {number}: “{cell[:40]}”, under “{heading[:40]}”, is not a whole number. "
                "Give one, or leave that column out."
            )
    weapon = f"{arms.get('weapon', 'Weapon')} {arms.get('damage', '')}" if arms else ""
    return Listed(number, name, ", ".join(stats), weapon)


def _from_a_table(lines: list[tuple[int, str]]) -> Iterator[Listed]:
    (_, head), *rows = lines
    mark, headings = _mark_of(head), _headings(head)
    if len(set(map(names.key, filter(None, headings)))) < len(list(filter(None, headings))):
        raise Refusal("Two columns have the same heading. Give each once.")
    for number, line in rows:
        if line.count('"') % 2:
            raise Refusal(f"Line {number} has a quotation mark that is not closed. Keep each cell on one line.")
        if _headings(line) == headings:
            continue
        cells = _cells(line, mark) if mark else _spaced(line, headings)
        # Empty cells at the end of a row are easily lost in pasting. Without marks, a missing one could be any.
        if any(cells[len(headings) :]) or (not mark and len(cells) != len(headings)):
            raise Refusal(f"Line {number} has {len(cells)} cells, and the heading has {len(headings)}.")
        if any(cells):
            yield _from_a_row(number, headings, cells)


def _start_of_table(lines: list[tuple[int, str]]) -> int | None:
    """Where its header is among the lines. Only titles may stand above it."""
    for index, (_, line) in enumerate(lines):
        if _is_a_header(line):
            return index
        if not line.startswith("# ") and re.search(r":.*\w|[\t|,;] *[0-9]| [0-9]+ .*[0-9]", line):
            return None
    return None


def read(text: str, armed: bool = True) -> list[Listed]:
    """In a game with no weapons, that word is part of a stat's name like any other."""
    names.prose(text, MAX_TEXT)
    numbered = enumerate(text.lstrip("\ufeff").splitlines(), 1)
    lines = [(number, line) for number, line in numbered if not _DECORATION.fullmatch(line.strip())]
    start = _start_of_table(lines)
    if start is None:
        found = [_from_a_line(number, line.strip(), armed) for number, line in lines]
    else:
        found = list(_from_a_table(lines[start:]))
    if not found:
        raise Refusal("Give each NPC a line, with a name, a colon and their numbers.")
    if len(found) > MAX_NPCS:
        raise Refusal(f"The limit is {MAX_NPCS} NPCs at once, and that is {len(found)}.")
    return [_checked(each) for each in found]


def _checked(npc: Listed) -> Listed:
    if not (npc.stats or npc.weapon) or names.key(npc.name) in ("total", "totals", "sum", "average"):
        raise Refusal(f"Line {npc.line} does not look like an NPC. Give it a name and a number, or leave it out.")
    with on_line(npc.line):
        return replace(npc, name=_npc_name(npc.name))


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
