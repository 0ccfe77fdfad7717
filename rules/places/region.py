"""A region as a GM writes it: a place to a line, a heading and a paragraph each, or a table with a header row."""

import re
from dataclasses import dataclass, field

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


def _is_prose(text: str) -> bool:
    """Whether a line reads as a sentence, where a place's own line would start with a short name."""
    head = _HEAD.fullmatch(_labelled(text)[0])
    assert head
    return len(head["name"]) > names.MAX_NAME or (" " in head["name"] and head["name"].endswith((".", "!", "?")))


def read(text: str) -> list[Entry]:
    names.prose(text, MAX_TEXT, "That region")
    entries: dict[str, Entry] = {}
    columns: list[str] = []
    last: Entry | None = None
    # Under a heading, everything up to the next heading is about that place.
    headed = False
    for number, typed in enumerate(text.splitlines(), 1):
        if re.fullmatch(r"[\s|:=*_-]*|\s*```\w*\s*", typed):
            continue
        is_heading = bool(re.fullmatch(r"#+ .*|\*\*[^*]+\*\*:?(?: \([^()]*\))?", typed.strip()))
        plain = typed.replace("**", "")
        cells = _cells(plain if columns else _BULLET.sub("", plain.strip()))
        with on_line(number):
            if len(cells) > 1 and _COLUMNS.get(names.key(cells[0])) == "name":
                columns = _columns(cells)
            elif not columns and not is_heading and _goes_on(typed, cells, last, headed):
                if last is None:
                    raise Refusal(f"Start with a place's name, as in “{EXAMPLE}”.")
                _note_cells(last, cells, number)
            else:
                last, headed = _row(columns, cells, number) if columns else _begin(cells, number), is_heading
                if (first := entries.setdefault(names.key(last.name), last)) is not last:
                    raise Refusal(f"{last.name} is already on line {first.line}. Give each place once.")
    if not entries:
        raise Refusal(f"Give one place to a line, as in “{EXAMPLE}”.")
    return list(entries.values())


def _goes_on(typed: str, cells: list[str], last: Entry | None, headed: bool) -> bool:
    """Whether the line is more about the place above it."""
    if _LABEL.match(cells[0]) or _is_prose(cells[0]):
        return True
    head = _HEAD.fullmatch(_labelled(cells[0])[0])
    assert head
    # Places that are listed under a title, or all indented, still have their own lines.
    is_a_place = bool(head["terrain"] or head["truth"] or len(cells) > 1)
    return last is not None and not is_a_place and (headed or typed[0].isspace())
