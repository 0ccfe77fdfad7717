"""Reads a pasted list of NPCs, one to a line or as a table, and counts of NPCs such as `6 Goblin`."""

import csv
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from rules import names, new_names
from rules.errors import Refusal, on_line

MAX_TEXT = 4000
MAX_NPCS = 25

_DECORATION = re.compile(r"```[a-z]*|[\s|:+-]*")
_BULLET = re.compile(r"^(?:[-*•]|[0-9]+[.)])\s+")
# The weapon among an NPC's stats, as in `WS 30, weapon: Club SB+2`, but not "Weapon Skill 30".
_ARMED = re.compile(r"(?:^|[,;]|(?<=[0-9]\s))\s*weapon\b(?!\s+skill\b):?\s*([^,;]*)", re.IGNORECASE)
_TERM = r"(?:1?d10|sb|[0-9]+)"
# A weapon's name and its value, as in `Club SB+2`, `Bow (3)` or `Axe: 1d10+4`.
_WEAPON = re.compile(rf"(.*?\S)[\s:(]+([+\-−]?{_TERM}(?:\s*[+\-−]\s*{_TERM})*)\)?", re.IGNORECASE)
_NOTHING = ("", "-", "–", "—", "none", "n/a")
# One NPC's line, such as `Goblin: WS 25, T 30`.
_NAME_AND_REST = re.compile(rf"(?P<name>{new_names.IN_QUOTES}|[^:]*?)\s*:(?P<rest>.*)")
# A name with no colon after it, and any mark that sets it off from the stats, as in `Goblin -` or `Goblin,`.
_NAME_AND_MARK = re.compile(r"(?P<name>.*?) ?(?P<mark>[,;=|]|[-–—])?")
# A name's last word that may instead be the first of a number's, as in `Goblin Leather Armor 1` or `Ogre Hit points 9`.
_BEFORE_A_NUMBER = re.compile(
    r" (?:max|maximum|min|total|base|current|starting|bonus|extra|main|primary|melee|ranged|missile|hand|natural|body"
    r"|light|medium|heavy|leather|hide|chain|mail|chainmail|scale|plate|magic|magical|spell|power|hit|health|fate"
    r"|experience|skill|threat)$",
    re.IGNORECASE,
)
# The heading of a table's column of names, such as `name`, `npc name` or `monster`.
_NAME_HEADING = re.compile(r"(?:(?:npc|character|creature|monster|enemy) )?name|npcs?|character|creature|monster|enemy")
# Columns whose cells hold their own names and numbers.
_LIST_HEADINGS = ("stats", "attributes", "abilities", "ability", "powers", "skills")
# A cell that holds only a number, such as `35`, `8/14` or `42 (4)`.
_A_NUMBER = re.compile(r"[+\-−]?[0-9][0-9 ,/%]*(?:\([^()]*\))?")

# What heads a roster, or a line of one NPC's block, and so is nobody's name.
# Matches `special abilities`, `bandit stats` or `chapter 2`.
_HEADING = re.compile(
    r"(?:(?:the|main|other|special|notable|key|base) )?"
    r"(?:name|npcs?|enemies|allies|foes|monsters|characters|roster|cast|stats?|attributes|abilit(?:y|ies)|powers|"
    r"skills?|talents?|traits?|spells|weapons?|armou?r|gear|equipment|trappings|attacks?|notes?|description|tactics|"
    r"loot|treasure|special|level|title|tags|date|source|totals?|subtotal|sum|average)"
    r"|.* (?:npcs|roster|stats|abilities)|(?:act|chapter|encounter|scene|session|wave|room|round|part)(?: \w+)?"
)
# A count beside a name, as in `6 Goblins` or `Goblin x6`.
_HOW_MANY = re.compile(r"^[0-9]+ ?[x×]? |\b[x×] ?[0-9]+$|[0-9][x×]$", re.IGNORECASE)
# The words that are left at the end of a name when they were meant for the number after it.
# Matches the end of `Club damage` or `Bow range`.
_AFTER_A_WEAPON = re.compile(
    r"(?:^| )(?:damage|dmg|dam|range|armou?r|wounds?|ws|bs|wp|ag|ap|hp|[stwx×])$", re.IGNORECASE
)
# The same for an ability, as in `Stone Skin rank` or `Stone Skin might`.
_AFTER_AN_ABILITY = re.compile(r"(?:^| )(?:(?i:ranks?|tier|lvl|lv|level|dice|[x×])|agility|eminence|might|wits)$")
# Words that only lead up to an ability's name, as in `has Stone Skin` or `A brute. Stone Skin`.
_BEFORE_AN_ABILITY = re.compile(r"(?:abilities|powers|skills|stats|notes?|has|with)\b|.*(?<!\bSt)[.!?] ", re.IGNORECASE)
# A line that is an NPC and no title, such as `Goblin: WS 25`, `Goblin, 25` or `Goblin 25 30`.
_HAS_STATS = re.compile(r":.*\w|[\t|,;] *[0-9]| [0-9]+ .*[0-9]")
_BOOKKEEPING = ("#", "count", "cr", "id", "no", "number", "page", "qty", "quantity", "total", "xp")

# Matches `6 Goblin` or `6x Goblin`.
_COUNT_FIRST = re.compile(r"([0-9]{1,4})(?: ?[x×])? (.+)", re.IGNORECASE)
# Matches `Wolf 3` or `Wolf x3`.
_COUNT_LAST = re.compile(r"(.+?) (?:[x×] ?)?([0-9]{1,4})", re.IGNORECASE)


@dataclass(frozen=True)
class ListedNpc:
    """One NPC from a pasted list: its line's number, its name, and the text of its stats and weapon."""

    line: int
    name: str
    stats: str
    weapon: str


@dataclass(frozen=True)
class NpcSheet:
    """What a game's NPCs can be given, by which a line is read."""

    # Every name of its numbers. On a line with no colon, the first of them ends the NPC's name.
    numbers: Collection[str] = ()
    # If not, “weapon” is part of a stat's name like any other word.
    armed: bool = True
    # Whether any other words before a number make an ability, so that “Giant Might 3” may be one.
    has_abilities: bool = False
    # Whether a name alone is too little for an NPC.
    needs_numbers: bool = True

    @cached_property
    def any_number(self) -> str:
        """A pattern for the name of any number, in the singular too."""
        forms = {form for name in self.numbers for form in (name, f"{name}s", name.removesuffix("s")) if len(form) > 3}
        longest_first = sorted({*self.numbers, *forms}, key=len, reverse=True)
        return f"(?i:{'|'.join(map(re.escape, longest_first)) or '(?!)'})"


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
    name = found[1].rstrip(": (") if found else tidy
    value = found[2] if found else None
    advice = "Give one name and what it adds to a d10, as in “Club SB+2”, with a comma before anything else."
    if not new_names.is_quoted(name):
        if re.search(r"[0-9,:]|\bsb\b", name, re.IGNORECASE):
            raise Refusal(f"I cannot read the weapon “{tidy}”. {advice}")
        if _AFTER_A_WEAPON.search(name):
            raise _misread("weapon", name, advice)
    return new_names.read(name, "weapon", advice), value


def _start_of_stats(line: str, sheet: NpcSheet) -> int | None:
    """Where the first of the game's numbers is, as `WS 40` or a last `3 wounds`, or else the weapon."""
    starts = [rf"{sheet.any_number} ?[:=]? ?[-+−]?[0-9]", rf"[0-9]+ {sheet.any_number} ?(?:$|[,;.])"]
    if sheet.armed:
        starts.append(r"(?i:weapon) (?!.*:)")
    quoted = re.match(new_names.IN_QUOTES, line)
    found = re.compile(rf"(?<![^ ,;=|–—])(?:{'|'.join(starts)})").search(line, quoted.end() if quoted else 0)
    return found.start() if found else None


def _is_only_a_name(words: str) -> bool:
    """Whether words that no colon ends are safely a name: one word, or several from one capital to another."""
    if new_names.is_quoted(words):
        return True
    if not words or re.search("[0-9,]", words):
        return False
    first, *others = words.split()
    return not others or (first[0].isupper() and others[-1][0].isupper())


def _name_and_rest(line: str, sheet: NpcSheet) -> tuple[str, str]:
    """Parts a line at its colon, or where its stats begin. It is refused if the name could end anywhere else."""
    parts = _NAME_AND_REST.fullmatch(line)
    start = _start_of_stats(line, sheet)
    if parts and not (start and start < parts.end("name")):
        return parts["name"], parts["rest"]
    if start is None:
        raise Refusal(
            "put a colon after the name, and then the NPC's numbers. For a table, start with a heading called Name. "
            "Leave out any title."
        )
    head, rest = _NAME_AND_MARK.fullmatch(line[:start].strip()), line[start:]
    if not (head and head["name"]):
        raise Refusal(f"“{rest[:40]}” has no name before it. Keep all of an NPC on one line, after their name.")
    name = head["name"]
    is_set_off = bool(head["mark"]) and not re.search("[0-9,]", name)
    may_be_an_ability = sheet.has_abilities and " " in name and not new_names.is_quoted(name)
    is_clear = is_set_off or (_is_only_a_name(name) and not may_be_an_ability and not _BEFORE_A_NUMBER.search(name))
    if not is_clear or re.search("[0-9] ?:", rest):
        raise Refusal(
            f"I cannot tell whether all of “{name[: names.MAX_NAME]}” is the name, or only part. Put a colon right "
            "after the name, or put the name in quotes."
        )
    return name, rest


def _with_names_first(stats: str, sheet: NpcSheet) -> str:
    """Turns `3 wounds`, where it stands by itself, into `wounds 3`."""
    return re.sub(rf"(^ ?|[,;] )([0-9]+) ({sheet.any_number})(?= ?(?:\.?$|[,;]))", r"\1\3 \2", stats)


def _from_a_line(number: int, line: str, sheet: NpcSheet) -> ListedNpc:
    with on_line(number):
        name, rest = _name_and_rest(line, sheet)
    rest = _with_names_first(rest, sheet)
    if not sheet.armed:
        return ListedNpc(number, name, rest.strip(), "")
    weapons = [each.strip() for each in _ARMED.findall(rest) if names.key(each).rstrip(".") not in _NOTHING]
    if len(weapons) > 1:
        raise Refusal(f"Line {number}: give one weapon here. /item add gives more.")
    return ListedNpc(number, name, _ARMED.sub(",", rest).strip(" ,;"), "".join(weapons))


def _from_lines(typed: list[tuple[int, str]], sheet: NpcSheet) -> list[ListedNpc]:
    """One NPC from each line. A name alone is one only in a list of nothing else, since it may be a title."""
    lines = [(number, " ".join(_BULLET.sub("", line.strip()).replace("**", "").split())) for number, line in typed]
    if not sheet.needs_numbers and all(_is_only_a_name(line) and ":" not in line for _, line in lines):
        return [ListedNpc(number, line, "", "") for number, line in lines]
    return [_from_a_line(number, line, sheet) for number, line in lines]


def _cells(line: str, delimiter: str) -> list[str]:
    row = line.strip().removeprefix("|").removesuffix("|") if delimiter == "|" else line
    return [cell.strip(" *") for cell in next(csv.reader([row], delimiter=delimiter))]


def _spaced(line: str, headings: list[str]) -> list[str]:
    """The cells of a row that has only spaces between them.

    The name runs up to the first number, and a weapon runs to the end.
    """
    words = line.split()
    name_words = list(takewhile(lambda word: not word.isdecimal() and word not in _NOTHING, words))
    cells = words[len(name_words) :]
    before_weapon = len(headings) - 2
    if names.key(headings[-1]) == "weapon" and len(cells) >= before_weapon:
        cells = [*cells[:before_weapon], " ".join(cells[before_weapon:])]
    return [" ".join(name_words), *cells]


def _delimiter_of(head: str) -> str:
    """What divides a header's cells, or nothing if only spaces do."""
    return next((each for each in "\t|,;" if each in head), "")


def _headings(head: str) -> list[str]:
    delimiter = _delimiter_of(head)
    return _cells(head, delimiter) if delimiter else head.split()


def _name_column(headings: list[str]) -> int | None:
    keys = [names.key(each) for each in headings]
    if "name" in keys:
        return keys.index("name")
    return 0 if keys and _NAME_HEADING.fullmatch(keys[0]) else None


def _is_a_header(line: str) -> bool:
    headings = _headings(line)
    if len(headings) < 2 or ":" in line:
        return False
    if _delimiter_of(line):
        return _name_column(headings) is not None
    return _name_column(headings) == 0 and not _HEADING.fullmatch(names.key(line))


def _from_a_row(number: int, headings: list[str], cells: list[str]) -> ListedNpc:
    name_column = _name_column(headings)
    name = ""
    stats = []
    arms = {}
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
    return ListedNpc(number, name, ", ".join(stats), weapon)


def _from_a_table(lines: list[tuple[int, str]]) -> Iterator[ListedNpc]:
    (_, head), *rows = lines
    delimiter = _delimiter_of(head)
    headings = _headings(head)
    keys = [names.key(heading) for heading in headings if heading]
    if len(set(keys)) < len(keys):
        raise Refusal("Two columns have the same heading. Give each once.")
    for number, line in rows:
        if line.count('"') % 2:
            raise Refusal(f"Line {number} has a quotation mark that is not closed. Keep each cell on one line.")
        if _headings(line) == headings:
            continue
        cells = _cells(line, delimiter) if delimiter else _spaced(line, headings)
        # Empty cells at the end of a row are easily lost in pasting. With no delimiter, a missing one could be any.
        if any(cells[len(headings) :]) or (not delimiter and len(cells) != len(headings)):
            raise Refusal(f"Line {number} has {len(cells)} cells, and the heading has {len(headings)}.")
        if any(cells):
            yield _from_a_row(number, headings, cells)


def _start_of_table(lines: list[tuple[int, str]]) -> int | None:
    """Where its header is among the lines. Only titles may stand above it."""
    for index, (_, line) in enumerate(lines):
        if _is_a_header(line):
            return index
        if not line.startswith("# ") and _HAS_STATS.search(line):
            return None
    return None


def read(text: str, sheet: NpcSheet) -> list[ListedNpc]:
    """Read every NPC in the text."""
    names.prose(text, MAX_TEXT)
    numbered = enumerate(text.lstrip("\ufeff").splitlines(), 1)
    lines = [(number, line) for number, line in numbered if not _DECORATION.fullmatch(line.strip())]
    start = _start_of_table(lines)
    found = _from_lines(lines, sheet) if start is None else list(_from_a_table(lines[start:]))
    if not found:
        raise Refusal("Give each NPC a line, with a name, a colon and their numbers.")
    if len(found) > MAX_NPCS:
        raise Refusal(f"The limit is {MAX_NPCS} NPCs at once, and that is {len(found)}.")
    return [_checked(each, sheet) for each in found]


def _checked(npc: ListedNpc, sheet: NpcSheet) -> ListedNpc:
    is_empty = sheet.needs_numbers and not (npc.stats or npc.weapon)
    if is_empty or names.key(npc.name) in ("total", "totals", "sum", "average"):
        raise Refusal(f"Line {npc.line} does not look like an NPC. Give it a name and a number, or leave it out.")
    with on_line(npc.line):
        return replace(npc, name=_npc_name(npc.name))


def counted(text: str) -> list[tuple[str, int | None]]:
    """Each name and its count, from text such as `6 Goblin, Wolf x3, Ogre`. A bare name has no count."""
    found: list[tuple[str, int | None]] = []
    for typed in re.split(r"[,;\n]", names.prose(text, MAX_TEXT)):
        part = " ".join(typed.split())
        if not part:
            continue
        if first := _COUNT_FIRST.fullmatch(part):
            found.append((first[2], int(first[1])))
        elif last := _COUNT_LAST.fullmatch(part):
            found.append((last[1], int(last[2])))
        else:
            found.append((part, None))
    return found
