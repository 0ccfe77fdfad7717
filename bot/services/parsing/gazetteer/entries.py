"""Builds the entry for one place in a gazetteer, reading each detail such as its population or links."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.services.parsing.gazetteer import lines, words
from bot.services.parsing.gazetteer.lines import TextLine
from bot.services.parsing.gazetteer.words import Detail
from rules import names, new_names, stats
from rules.errors import Refusal, on_line
from rules.places import place_names

EXAMPLE = "Blackfen (marsh): A god sleeps here. Links: Oakford"

# The value after a Population label, such as `1,200`, `about 2k souls` or `400 (mostly fishers)`.
_POPULATION = re.compile(
    r"""(?:[~≈]|about|around|roughly|approx\.?|approximately|ca?\.?|circa|est\.?|some)?\s*
    (?P<number>[0-9]{1,3}(?:[,'’\s][0-9]{3})+|[0-9]+(?:\.[0-9]+)?k|[0-9]+)(?:\.00?)?
    (?:\s+(?:people|souls|inhabitants|residents|citizens|villagers|townsfolk))?
    (?P<remark>\s*\(.*\)|\s*[,;—–]\s+[^0-9]+|\s-\s[^0-9]+)?""",
    re.VERBOSE | re.IGNORECASE,
)
# Matches `Size: village (pop. 200)`.
_SIZE = re.compile(r"size: [^()]*\(pop(?:ulation)?[.:]* (?P<people>[^()]*)\)", re.IGNORECASE)
# What a link says besides the place's name, as in `North: Greyhill`, `Greyhill (two days)` or `Greyhill - by ferry`.
_ROUTE = re.compile(r"^[\w ]{1,20}: |\s*\([^()]*\)$|\s[-–—]\s.*$")
# What a wiki calls any note about a place, which says nothing of its terrain.
_KINDS_OF_NOTE = ("location", "place", "note", "poi")


@dataclass
class PlaceEntry:
    """One place as read from a gazetteer, with the text of each detail and the line that it was on."""

    name: str
    line: int
    details: dict[Detail, str] = field(default_factory=dict)
    lines: dict[Detail, int] = field(default_factory=dict)
    # What its GM should check in the preview.
    remarks: list[str] = field(default_factory=list)
    # Its notes, with each [[link]] as the name of the page that it leads to.
    notes: list[str] = field(default_factory=list)
    # A CSV uses plain quotes itself, so they cannot force a name there.
    is_from_csv: bool = False

    @contextmanager
    def checking_name(self) -> Iterator[None]:
        """Puts its line's number before a refusal of its name, and says how to quote it in a CSV."""
        try:
            with on_line(self.line):
                yield
        except Refusal as refusal:
            if self.is_from_csv and "in quotes" in str(refusal):
                raise Refusal(f"{refusal} In a table or CSV, use curly ones: “{self.name}”.") from None
            raise

    def note(self, text: str, line: int) -> None:
        """Adds a line to the place's truth, which is the GM's own description of it."""
        self.notes.append(lines.as_named(text))
        self._extend("truth", lines.as_shown(text).strip(" ;,·•"), "\n", line)

    def give(self, detail: Detail, text: str, line: int) -> None:
        """Records a detail from the text that followed its label, or stood in its column."""
        value = text.strip(" ;,.·•")
        if place_names.is_nothing(value) or value == "?":
            return
        with on_line(line):
            if detail == "truth":
                self.note(text, line)
            elif detail == "links":
                self._give_links(value, line)
            elif detail in ("population", "resources") and not re.search(r"\d", value):
                self.note(f"{detail.capitalize()}: {value}", line)
                self.remarks.append(f"No number is given for its {detail}, so those words are kept in its truth.")
            elif detail == "population":
                self._give_population(value, line)
            elif detail == "resources":
                self._extend(detail, lines.as_named(value), ", ", line)
            elif detail == "owner":
                self._set(detail, lines.as_named(value), line)
            elif names.key(value) not in _KINDS_OF_NOTE:
                self._give_terrain(detail, lines.as_named(value), line)

    def give_line(self, line: TextLine) -> None:
        """Takes a line of prose, which may have labels in it."""
        for cell in lines.split_cells(line.text):
            prose, details = lines.split_labels(cell)
            self.note(prose, line.number)
            if size := _SIZE.fullmatch(prose):
                self.give("population", size["people"], line.number)
            for detail, text in details:
                self.give(detail, text, line.number)

    def settle_terrain(self) -> None:
        """Makes a type the terrain, unless that is given too. Call it once all of the details are in."""
        if "type" not in self.details:
            return
        kind = self.details.pop("type")
        line = self.lines.pop("type")
        if "terrain" not in self.details:
            self._set("terrain", kind, line)
        elif names.key(kind) != names.key(self.details["terrain"]):
            self.note(f"Type: {kind}", line)

    def _set(self, detail: Detail, value: str, line: int) -> None:
        earlier = self.details.setdefault(detail, value)
        if names.key(earlier) != names.key(value):
            raise Refusal(f"{self.name} is given its {detail} twice, as “{earlier[:40]}” and “{value[:40]}”. Give one.")
        self.lines.setdefault(detail, line)

    def _extend(self, detail: Detail, text: str, joiner: str, line: int) -> None:
        if not text:
            return
        if detail in self.details:
            text = self.details[detail] + joiner + text
        self.details[detail] = text
        self.lines.setdefault(detail, line)

    def _give_terrain(self, detail: Detail, value: str, line: int) -> None:
        """Records a terrain, without an aside such as “(secretly a cult)”, since players come to know it."""
        terrain, _, aside = value.partition(" (")
        self._set(detail, terrain, line)
        prose, details = lines.split_labels(aside.removesuffix(")"))
        if prose:
            self.note(f"{detail.capitalize()}: {value}", line)
        for other, text in details:
            if other in ("terrain", "type"):
                self.note(text, line)
            else:
                self.give(other, text, line)

    def _give_population(self, value: str, line: int) -> None:
        found = _POPULATION.fullmatch(value)
        if not found:
            raise Refusal(f"I cannot tell how many people “{value[:40]}” is. Give one whole number, such as 1,200.")
        self._set("population", str(stats.number(found["number"], "Population")), line)
        if found["remark"]:
            self.note(f"Population: {value}", line)

    def _give_links(self, value: str, line: int) -> None:
        """Records links. What is said of the way there, as in “Greyhill (two days north)”, goes in the truth."""
        linked = []
        has_more = False
        # Splits at commas and the like, but not within brackets, as in “Greyhill (north, by road)”.
        for part in re.split(r"(?:[,;，、]| / )(?![^(\[]*[)\]])", value):
            pages = [lines.page_of(link) for link in lines.WIKI_LINK.finditer(part)]
            if pages:
                linked += pages
                has_more |= lines.WIKI_LINK.sub("", part).strip() not in ("", "and")
            else:
                linked.append(_ROUTE.sub("", part.strip()).strip('"“”'))
                has_more |= bool(_ROUTE.search(part.strip()))
        self._extend("links", ", ".join(filter(None, linked)), ", ", line)
        if has_more:
            self.note(f"Links: {value}", line)


def new_entry(typed: str, line: int, is_from_csv: bool = False) -> PlaceEntry:
    entry = PlaceEntry(lines.as_named(typed), line, is_from_csv=is_from_csv)
    advice = "Give the name alone." if is_from_csv else f"Write it as in “{EXAMPLE}”."
    with entry.checking_name():
        entry.name = new_names.read(entry.name, "place", advice, numbered=True)
        place_names.name(entry.name)
    return entry


def begin(line: TextLine) -> PlaceEntry:
    """Starts the entry for the place whose own line or heading this is."""
    head = line.head
    if _is_after_a_number(line):
        raise Refusal(
            f"Line {line.number}: I cannot tell whether the number is part of the name in “{line.text[:40]}”. "
            "Put the name first, or in quotes."
        )
    entry = new_entry(head.name, line.number)
    _give_bracket(entry, head.bracket, line.number)
    _give_prose(entry, head.rest, line.number)
    for detail, text in head.details:
        entry.give(detail, text, line.number)
    has_truth = bool(head.rest)
    for cell in head.cells:
        prose, details = lines.split_cell(cell)
        if prose and has_truth:
            raise _unlabelled(prose, line.number)
        has_truth = has_truth or bool(prose)
        _give_prose(entry, prose, line.number)
        for detail, text in details:
            entry.give(detail, text, line.number)
    return entry


def _is_after_a_number(line: TextLine) -> bool:
    """Whether a map's key comes before the name, as in “0304 Oakford” or “Hex 0304: Oakford”."""
    if re.match(r"[0-9.]+ ", line.name):
        return True
    is_only_a_key = bool(re.fullmatch(r"(?:hex |area )?[0-9.]+", line.name, re.IGNORECASE))
    rest = TextLine(line.number, line.head.rest)
    return is_only_a_key and rest.is_named and rest.name[0].isupper() and not words.is_a_terrain(rest.name)


def _is_a_number(text: str) -> bool:
    return bool(re.fullmatch(r"~?[0-9][0-9,. ]*k?", text))


def _unlabelled(text: str, line: int) -> Refusal:
    return Refusal(
        f"Line {line}: I cannot tell what “{text[:40]}” is. Label it, as in “Population: …” or “Terrain: …”, "
        "or give a table a header row that has a Name column."
    )


def _give_prose(entry: PlaceEntry, text: str, line: int) -> None:
    if _is_a_number(text):
        raise _unlabelled(text, line)
    entry.note(text, line)


def _give_bracket(entry: PlaceEntry, bracket: str, line: int) -> None:
    """Reads the bracket after a name, which holds a terrain and perhaps more, as in “(village, pop. 200)”."""
    terrain, details = lines.split_labels(bracket)
    kind, _, people = terrain.partition(", ")
    if words.is_a_settlement(kind) and _is_a_number(people):
        terrain = kind
        details = [("population", people), *details]
    if re.search(r"\d", terrain):
        raise _unlabelled(terrain, line)
    if len(terrain.split()) > 2 and words.is_a_sentence(terrain):
        entry.note(terrain, line)
    else:
        entry.give("terrain", terrain, line)
    for detail, text in details:
        entry.give(detail, text, line)
