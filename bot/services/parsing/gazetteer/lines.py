"""The lines and tables of a gazetteer, and how a line is split into a name, prose and labelled details."""

import re
from dataclasses import dataclass
from functools import cached_property

from bot.services.parsing.gazetteer import words
from bot.services.parsing.gazetteer.words import Detail

# Markdown has six levels of heading. A line all in bold serves as a seventh, and a bare name as an eighth.
BOLD_LEVEL, BARE_LEVEL = 7, 8

# Matches `[[Oakford]]` or `[[Towns/Oakford|the town]]`.
WIKI_LINK = re.compile(r"\[\[(?P<target>[^\[\]|]+)(?:\|(?P<shown>[^\[\]]*))?\]\]")
_CELL_WALL = re.compile(r"\t|\|(?![^\[\]]*\]\])")

_ANY_LABEL = "|".join(sorted(words.LABELS, key=len, reverse=True))
_AFTER_A_STOP = r"(?:^|(?<=[.;,!?·•])\s)\s*"
# A number that stands as a whole value, such as `200`, `about 1,200 souls` or `~2k;`.
_A_COUNT = r"(?:~|about |c\. )?[0-9][0-9,.k]*(?:[.;,]|$| [(·•]| [-–—] | people| souls)"
# In running prose, only a colon or a number makes a word a label: “The owner is mad” is part of the truth.
# Matches the label in `Terrain: marsh`, `A town. Pop 200` or `-> Oakford`.
_LABEL = re.compile(
    rf"{_AFTER_A_STOP}(?P<word>{_ANY_LABEL})\.?\s*(?::+|=| [-–—] )"
    rf"|(?:{_AFTER_A_STOP}|\s[-–—]\s)(?P<counted>population|pop|resources)[.:]? (?={_A_COUNT})"
    r"|(?:->|→)",
    re.IGNORECASE | re.ASCII,
)
# A label with no colon at the start of a cell, as in `terrain marsh`.
_CELL_LABEL = re.compile(r"^(links(?: to)?|terrain|owner|population|pop|resources?) (?![:=])", re.IGNORECASE)
# Not the stop of “St. Anne” or “approx. 200”.
_FULL_STOP = re.compile(r"(?<!\b[SMF]t)(?<!\bc)(?<!\bca)(?<!\best)(?<!\b[Pp]op)(?<![Aa]pprox)[.!?] ")
# Where the next field starts, as in `marsh; Ruler: Tom` or `marsh · haunted`.
_ANOTHER_FIELD = re.compile(r"[;,] (?=\w[\w ]{0,20}:)| [·•] (?!\[\[)")
# A name, any bracket, and the rest, as in `Blackfen (marsh): A god sleeps here` or `Oakford - a town`.
_HEAD = re.compile(
    r"""(?P<name>["“][^"”]+["”]|(?:\[\[.*?\]\]|.)*?)
    (?:\s*\((?P<bracket>[^()]*)\))?
    (?:(?:\s*[:：]+|\s(?:--?|–)\s|\s*—)(?P<rest>.*))?""",
    re.VERBOSE,
)

Labelled = tuple[Detail, str]


def as_shown(text: str) -> str:
    """With each [[link]] as a wiki would show it."""
    return WIKI_LINK.sub(lambda link: link["shown"] or page_of(link), text)


def as_named(text: str) -> str:
    """With each [[link]] as the name of the page that it leads to."""
    return WIKI_LINK.sub(page_of, text)


def page_of(link: re.Match[str]) -> str:
    """Oakford, from [[Towns/Oakford#History|the town]] or [[#Oakford]]."""
    path, _, heading = link["target"].partition("#")
    return (path.rpartition("/")[2].removesuffix(".md") or heading).strip()


def split_cells(text: str) -> list[str]:
    return [cell.strip() for cell in _CELL_WALL.split(text.strip(" |"))]


def split_labels(text: str) -> tuple[str, list[Labelled]]:
    """The text before the first label, and each detail after it."""
    marks = list(_LABEL.finditer(text))
    starts = [mark.start() for mark in marks] + [len(text)]
    details: list[Labelled] = []
    for mark, end in zip(marks, starts[1:], strict=True):
        label = mark["word"] or mark["counted"] or "links"
        details += _value_and_rest(words.LABELS[label.lower()], text[mark.end() : end])
    return text[: starts[0]].strip(), details


def _value_and_rest(detail: Detail, text: str) -> list[Labelled]:
    """Splits a label's value from any sentence or other field after it, which goes back to the truth.

    That keeps it out of a terrain, which players come to know.
    """
    if detail == "truth":
        return [(detail, text)]
    value, *rest = _FULL_STOP.split(text, maxsplit=1)
    field = _ANOTHER_FIELD.search(value)
    if field and ":" not in value[: field.start()]:
        rest = [value[field.end() :], *rest]
        value = value[: field.start()]
    return [(detail, value), ("truth", ". ".join(rest))]


def split_cell(cell: str) -> tuple[str, list[Labelled]]:
    """Like `split_labels`, for a cell of its own, where “terrain marsh” needs no colon."""
    if _LABEL.match(cell):
        return split_labels(cell)
    return split_labels(_CELL_LABEL.sub(r"\1: ", cell))


@dataclass(frozen=True)
class LineParts:
    """A line split as `name (bracket): rest`, with its labelled details and any further cells set apart."""

    name: str
    bracket: str
    rest: str
    details: list[Labelled]
    cells: list[str]

    @property
    def is_bare(self) -> bool:
        """Whether it has nothing but a name, and perhaps a bracket."""
        return not (self.rest or self.details or self.cells)


@dataclass(frozen=True)
class TextLine:
    """One line of a gazetteer without its Markdown marks, and what its layout and wording say that it is."""

    number: int
    text: str
    # Of a heading, and 0 for any other line.
    level: int = 0
    # How far it is indented, where a bullet counts for one.
    depth: int = 0
    bulleted: bool = False
    starts_paragraph: bool = False
    # Any words in bold that it starts with.
    bold: str = ""
    # Whether it tells of its heading's place, whatever it starts with, as a note's front matter does.
    is_property: bool = False

    @cached_property
    def head(self) -> LineParts:
        first, *others = split_cells(self.text)
        cells = [cell for cell in others if cell]
        parts = _HEAD.fullmatch(first)
        assert parts
        if self._has_bold_name(parts["name"]):
            return self._head_from_bold(first, cells)
        details: list[Labelled] = []
        # Labels are looked for only now, since one within a bracket, as in “(village, pop 200)”, would cut it in two.
        label = _LABEL.search(first)
        if label and label.start() < max(parts.end("name"), 1):
            before, details = split_labels(first)
            parts = _HEAD.fullmatch(before.rstrip(" ;,.·•"))
            assert parts
        rest, more = split_labels((parts["rest"] or "").strip())
        return LineParts(parts["name"].strip(), (parts["bracket"] or "").strip(), rest, [*more, *details], cells)

    def _has_bold_name(self, before_any_colon: str) -> bool:
        """Whether only bold sets its name apart, as in “**Oakford** is a town”."""
        runs_on = bool(self.bold) and before_any_colon != self.bold and before_any_colon.startswith(self.bold)
        return runs_on and not words.is_a_sentence(self.bold) and not self.is_labelled

    def _head_from_bold(self, first: str, cells: list[str]) -> LineParts:
        # Matches what follows the bold name, such as " (village), by the ford".
        parts = re.fullmatch(r" *(?:\((?P<bracket>[^()]*)\))?[ .,;]*(?P<rest>.*)", first.removeprefix(self.bold))
        assert parts
        rest, details = split_labels(parts["rest"])
        if rest[:1].islower():
            rest = f"{self.bold} {rest}"
        return LineParts(self.bold, parts["bracket"] or "", rest, details, cells)

    @cached_property
    def name(self) -> str:
        return as_named(self.head.name)

    @cached_property
    def is_quoted(self) -> bool:
        return bool(re.fullmatch(r'["“][^"”]+(?<![.!?,])["”]', self.head.name))

    @cached_property
    def is_labelled(self) -> bool:
        return bool(_LABEL.match(self.text))

    @cached_property
    def is_subject(self) -> bool:
        """Whether it names a subject of notes, such as “Rumors”, “Ruler: Tom” or “Population: 200”."""
        if self.is_labelled or self.is_property:
            return True
        if self.is_quoted:
            return False
        return words.is_subject(self.name) or (self.level != 0 and words.is_a_question(self.name))

    @cached_property
    def is_group(self) -> bool:
        """Whether it is a heading over several places, such as “Towns”."""
        return not self.is_quoted and self.head.is_bare and words.is_group(self.name)

    @cached_property
    def is_sentence(self) -> bool:
        if self.is_subject or self.is_quoted or self.level:
            return False
        return words.is_a_sentence(self.name) or not self.name

    @cached_property
    def is_named(self) -> bool:
        """Whether it starts with what could be a place's name."""
        if self.is_subject or self.is_group or self.is_sentence:
            return False
        if self.level or self.is_quoted or self.bold == self.head.name:
            return True
        # “Old mill: haunted” and “black fen” are names, and “Empty barrows” or “The reeve rules here” may not be.
        if self.name.islower():
            return words.small_words(self.name) <= 2
        if self.head.is_bare and not self.head.bracket:
            return words.small_words(self.name) == 0
        return words.small_words(self.name) <= 1


@dataclass(frozen=True)
class TableRow:
    """One row of a table in a gazetteer, with the number of its line."""

    number: int
    cells: list[str]


@dataclass(frozen=True)
class TextTable:
    """A table in a gazetteer, whether it was Markdown or delimited text."""

    header: TableRow
    rows: list[TableRow]
    delimiter: str = "|"

    @property
    def number(self) -> int:
        return self.header.number
