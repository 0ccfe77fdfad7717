"""A region as a GM writes it: a place to a line, a heading and a paragraph each, or a table with a header row."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from rules import names
from rules.errors import Refusal, on_line
from rules.places import naming

MAX_TEXT = 20_010
EXAMPLE = "Blackfen (marsh): A god sleeps here. Links: Oakford"

_LABELS = {
    "truth": ("truth", "secret", "notes", "note", "description"),
    "links": ("links to", "linked to", "leads to", "next to", "links", "link", "neighbors", "neighbours", "exits"),
    "terrain": ("terrain", "type"),
    "owner": ("owner", "owned by", "held by"),
    "population": ("population", "pop", "people"),
    "resources": ("resources", "resource"),
}
_DETAILS = {word: detail for detail, words in _LABELS.items() for word in words}
_COLUMNS = _DETAILS | {"name": "name", "place": "name"}
_WORD = "|".join(_DETAILS)
# In running prose, only a colon or a number makes a word a label: “The owner is mad” is part of the truth.
_LABEL = re.compile(
    rf"(?:^|(?<=[.;,!?])\s)\s*(?P<word>{_WORD})\s*[:=]"
    r"|(?:^|(?<=[.;,!?])\s)\s*(?P<counted>population|pop|resources)\.? (?=[0-9][0-9,k]*(?:[.;,]|$))"
    r"|(?:->|→)",
    re.IGNORECASE | re.ASCII,
)
_CELL_LABEL = re.compile(r"(links(?: to)?|terrain|owner|population|pop|resources?) (?![:=])", re.IGNORECASE)
# Not the stop of “St. Anne”.
_FULL_STOP = re.compile(r"(?<!\b[SMF]t)[.!?] ")
_SENTENCE = re.compile(r" \w{3,}[.!?] | .*[.!?]$")
_BULLET = re.compile(r"^(?:#+ |[-–—*>+] |[•·◦] ?|[0-9]{1,3}[.)] )+")
_HEAD = re.compile(r"(?P<name>.*?)(?:\s*\((?P<terrain>[^()]*)\))?(?:(?:\s*[:：]|\s[-–—]\s|—)(?P<truth>.*))?")


@dataclass
class Entry:
    """One place, with each of its details as typed and the line that it was on."""

    name: str
    line: int
    details: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)

    def note(self, detail: str, text: str, line: int) -> None:
        if not (text := text.strip(" ;,") if detail == "truth" else text.strip(" ;,.")):
            return
        if detail in self.details and detail != "truth":
            raise Refusal(f"{self.name} is given its {detail} twice. Give it once.")
        self.details[detail] = f"{self.details[detail]}\n{text}" if detail in self.details else text
        self.lines.setdefault(detail, line)


def _labelled(cell: str) -> tuple[str, list[tuple[str, str]]]:
    """The text before the first label, and each detail after it."""
    marks = list(_LABEL.finditer(cell))
    starts = [*(mark.start() for mark in marks), len(cell)]
    details = []
    for mark, end in zip(marks, starts[1:], strict=True):
        detail, text = _DETAILS[(mark["word"] or mark["counted"] or "links").lower()], cell[mark.end() : end]
        # Players come to know a terrain, so a sentence that follows one must go back to the truth.
        value, *rest = [text] if detail == "truth" else _FULL_STOP.split(text, maxsplit=1)
        details += [(detail, value), *(("truth", each) for each in rest)]
    return cell[: starts[0]].strip(), details


def _note_cells(entry: Entry, cells: list[str], line: int, has_truth: bool = False) -> None:
    for cell in filter(None, cells):
        prose, details = _labelled(
            _CELL_LABEL.sub(r"\1: ", cell, count=1) if _CELL_LABEL.match(cell) and not _LABEL.match(cell) else cell
        )
        if prose and has_truth:
            raise Refusal(f"I cannot tell what “{prose[:40]}” is. Label it, as in “links: …” or “terrain: …”.")
        has_truth = has_truth or bool(prose)
        for detail, text in (("truth", prose), *details):
            entry.note(detail, text, line)


def _begin(cells: list[str], line: int) -> Entry:
    prose, details = _labelled(cells[0])
    head = _HEAD.fullmatch(prose)
    assert head
    entry = Entry(naming.name(head["name"].rstrip(" ;,.")), line)
    more, others = _labelled((head["truth"] or "").strip())
    for detail, text in (("terrain", head["terrain"] or ""), ("truth", more), *others, *details):
        entry.note(detail, text, line)
    _note_cells(entry, cells[1:], line, has_truth=bool(more))
    return entry


def _row(columns: list[str], cells: list[str], line: int) -> Entry:
    if any(cells[len(columns) :]):
        raise Refusal(f"This row has {len(cells)} cells, and the table has {len(columns)} columns.")
    row = dict(zip(columns, cells, strict=False))
    entry = Entry(naming.name(row.pop("name")), line)
    for detail, text in row.items():
        entry.note(detail, text, line)
    return entry


def _columns(cells: list[str]) -> list[str]:
    columns = [names.pick("column", cell, _COLUMNS, f"They are Name, {', '.join(_LABELS)}.") for cell in cells]
    if len(set(columns)) < len(columns):
        raise Refusal("Two columns mean the same. Give each once.")
    return columns


def _cells(line: str) -> list[str]:
    inner = line.strip(" ")
    inner = inner[1:].removesuffix("|") if inner.startswith("|") else inner
    return [names.line(cell, MAX_TEXT) for cell in re.split(r"[|\t]", inner)]


@dataclass(frozen=True)
class _Line:
    number: int
    typed: str
    starts_paragraph: bool

    @cached_property
    def cells(self) -> list[str]:
        return _cells(_BULLET.sub("", self.typed.replace("**", "").strip()))

    @cached_property
    def head(self) -> re.Match[str]:
        head = _HEAD.fullmatch(_labelled(self.cells[0])[0])
        assert head
        return head

    @property
    def depth(self) -> int:
        """Of a Markdown heading, where a line in bold is the deepest. 0 for any other line."""
        mark = re.fullmatch(r"(#+) .*|\*\*[^*]+\*\*:?(?: \([^()]*\))?", self.typed.strip())
        return 0 if not mark or self.is_labelled else len(mark[1] or "#" * 7)

    @property
    def is_labelled(self) -> bool:
        return bool(_LABEL.match(self.cells[0]))

    @property
    def is_detail(self) -> bool:
        """Whether it is labelled or reads as a sentence, where a place's own line would start with a short name."""
        name = self.head["name"]
        return self.is_labelled or len(name) > names.MAX_NAME or bool(_SENTENCE.search(name))

    @property
    def could_be_listed(self) -> bool:
        """Whether it has a name and then more, as a place in a list does. So does “Hook: a lost child”."""
        return not self.is_detail and bool(self.head["terrain"] or self.head["truth"] or len(self.cells) > 1)

    @property
    def is_header(self) -> bool:
        return len(self.cells) > 1 and _COLUMNS.get(names.key(self.cells[0])) == "name"


def _lines(text: str) -> list[_Line]:
    lines: list[_Line] = []
    for number, typed in enumerate(text.splitlines(), 1):
        if not re.fullmatch(r"[\s|:=*_-]*|\s*```\w*\s*", typed):
            lines.append(_Line(number, typed, not lines or lines[-1].number < number - 1))
    return lines


def _headings(lines: list[_Line]) -> set[int]:
    """Their line numbers. Text from a word processor has lost its marks, and has a bare name over each paragraph."""
    if marked := {each.number for each in lines if each.depth}:
        return marked
    firsts = [each for each in lines if each.starts_paragraph and not each.is_detail]
    are_bare = len(firsts) > 1 and not any(each.head["truth"] or len(each.cells) > 1 for each in firsts)
    if are_bare and any(each.is_detail for each in lines) and not any(each.typed[0].isspace() for each in lines):
        return {each.number for each in firsts}
    return set()


def _is_title(heading: _Line, rest: list[_Line], headings: set[int]) -> bool:
    """Whether it stands over several places. If in doubt it is one, since players read names and never a truth."""
    if not rest or heading.head["terrain"] or heading.head["truth"]:
        return False
    if rest[0].number in headings:
        return rest[0].depth > heading.depth
    if rest[0].is_header or not rest[0].could_be_listed:
        return rest[0].is_header
    listed = [each for each in takewhile(lambda each: each.number not in headings, rest) if each.could_be_listed]
    marked = any(each.head["terrain"] or len(each.cells) > 1 or _LABEL.search(each.cells[0]) for each in listed)
    return len(listed) > 1 and (marked or len(headings) == 1)


def titles(text: str) -> list[str]:
    """The headings that `read` passes over."""
    lines = _lines(text)
    headings = _headings(lines)
    return [
        it.cells[0] for at, it in enumerate(lines) if it.number in headings and _is_title(it, lines[at + 1 :], headings)
    ]


def read(text: str) -> list[Entry]:
    """Under a place's heading, everything up to the next heading is about that place."""
    names.prose(text, MAX_TEXT, "That region")
    lines = _lines(text)
    headings = _headings(lines)
    entries: dict[str, Entry] = {}
    columns: list[str] = []
    last: Entry | None = None
    for index, line in enumerate(lines):
        with on_line(line.number):
            if line.number in headings:
                columns = []
                if _is_title(line, lines[index + 1 :], headings):
                    last = None
                    continue
            if line.is_header:
                columns = _columns(line.cells)
            elif not columns and line.number not in headings and _goes_on(line, last, headings):
                if last is None:
                    raise Refusal(f"Start with a place's name, as in “{EXAMPLE}”.")
                _note_cells(last, line.cells, line.number)
            else:
                row = _cells(line.typed.replace("**", ""))
                last = _row(columns, row, line.number) if columns else _begin(line.cells, line.number)
                if (first := entries.setdefault(names.key(last.name), last)) is not last:
                    raise Refusal(f"{last.name} is already on line {first.line}. Give each place once.")
    if not entries:
        raise Refusal(f"Give one place to a line, as in “{EXAMPLE}”.")
    return list(entries.values())


def _goes_on(line: _Line, last: Entry | None, headings: set[int]) -> bool:
    """Whether the line is more about the place above it."""
    if line.is_detail or last is None:
        return line.is_detail
    # Places that are all indented still have their own lines.
    return last.line in headings or (line.typed[0].isspace() and not line.could_be_listed)
