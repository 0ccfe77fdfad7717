"""Walks a gazetteer's outline, and gathers its places with their notes."""

from dataclasses import dataclass, field

from bot.services.parsing.gazetteer import entries, evidence, markdown, notes, outline, prose, tables, words
from bot.services.parsing.gazetteer.entries import EXAMPLE, PlaceEntry
from bot.services.parsing.gazetteer.lines import BOLD_LEVEL, TextLine, TextTable
from bot.services.parsing.gazetteer.outline import Node
from rules import names
from rules.errors import Refusal
from rules.places import place_names

MAX_TEXT = 200_000


@dataclass
class Gazetteer:
    """The result of reading a gazetteer: its places, and what was taken as a title or left out."""

    places: list[PlaceEntry] = field(default_factory=list)
    # The titles over several places, and whatever else is in no place.
    titles: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    # The places that stand among ones with details, and so are asked about if they turn out to have none.
    doubted: list[PlaceEntry] = field(default_factory=list)


def tidy(text: str) -> str:
    """The text without unseen characters. Blank lines and indents at its start stay, since a refusal counts lines."""
    names.prose(text, MAX_TEXT, "That region")
    # The bars keep `prose` from stripping the line's indent.
    return "\n".join(names.prose(f"|{line}|", 2 * MAX_TEXT)[1:-1] for line in text.splitlines())


def read(typed: str) -> Gazetteer:
    """Reads every place in a gazetteer, or refuses with the number of a line that is in doubt."""
    text = tidy(typed)
    gazetteer = Gazetteer()
    _read_group(gazetteer, outline.read(text))
    if comments := markdown.COMMENT.findall(text):
        gazetteer.left_out.append(names.count(len(comments), "comment"))
    if tags := markdown.TAG_AFTER_WORDS.findall(text):
        gazetteer.left_out.append(f"the {'tags' if len(tags) > 1 else 'tag'} {names.listed(dict.fromkeys(tags))}")
    if not gazetteer.places:
        raise Refusal(f"I found no place in that. Give one place to a line, as in “{EXAMPLE}”, or a heading for each.")
    firsts: dict[str, PlaceEntry] = {}
    for place in gazetteer.places:
        place.settle_terrain()
        prose.read_population(place)
        prose.point_to_owner(place)
        first = firsts.setdefault(names.key(place.name), place)
        if first is not place:
            raise Refusal(f"Line {place.line}: {place.name} is already on line {first.line}. Give each place once.")
    _read_links_in_prose(gazetteer.places, firsts, text.split("\n"))
    _remark_on_doubted(gazetteer)
    return gazetteer


def _remark_on_doubted(gazetteer: Gazetteer) -> None:
    """Asks about each doubted place that has no details, and that no other place links to."""
    linked: set[str] = set()
    for place in gazetteer.places:
        links = place_names.listed(place.details.get("links", ""))
        linked.update(names.key(name) for name in links)
    for place in gazetteer.doubted:
        if not _looks_like_a_place(place) and names.key(place.name) not in linked:
            place.remarks.append("Unlike the others, it has no terrain, population or links. Is it a place?")


def _read_links_in_prose(places: list[PlaceEntry], by_key: dict[str, PlaceEntry], typed_lines: list[str]) -> None:
    """Reads the links that sentences give. Each place's own text runs to where the next begins."""
    ends = [*(each.line for each in places[1:]), len(typed_lines) + 1]
    for place, end in zip(places, ends, strict=True):
        last_line = max(place.line, end - 1)
        own_text = "\n".join(typed_lines[place.line - 1 : last_line])
        prose.read_links(place, own_text, by_key)
    for place in places:
        prose.point_to_links(place, by_key)


def _read_group(gazetteer: Gazetteer, nodes: list[Node]) -> None:
    """Reads what stands side by side under a title, or at the top."""
    nodes = _without_plain_title(gazetteer, outline.with_bare_headings(nodes))
    named = [node for node in nodes if node.line.is_named]
    sure = [node for node in named if evidence.is_surely_a_place(node)]
    is_beside_a_place = bool(sure)
    most_are_sure = len(sure) > 1 and 2 * len(sure) >= len(named)
    last: PlaceEntry | None = None
    last_line: TextLine | None = None
    for node in nodes:
        line = node.line
        if node.table and (last is None or tables.name_columns(node.table.header)):
            _read_table(gazetteer, node.table)
            last = None
        elif line.is_group or (line.is_named and evidence.is_title(node, len(named) == 1, is_beside_a_place)):
            gazetteer.titles.append(line.name)
            _read_group(gazetteer, node.children)
            last = None
        elif line.is_named:
            evidence.check_is_a_place(node, named)
            if last and last_line:
                _check_is_no_note(node, last, last_line)
            last = _read_place(gazetteer, node)
            last_line = line
            if most_are_sure and not line.is_quoted:
                gazetteer.doubted.append(last)
        elif last and last_line and _goes_with(node, last_line, nodes):
            _read_notes(gazetteer, last, [node])
            if node is nodes[-1] and line.starts_paragraph and not (line.level or last_line.head.is_bare):
                last.remarks.append(f"“{_start_of(line.text)}” is kept in its truth. Is it about this place?")
        elif gazetteer.titles or line.level or _is_an_introduction(node, nodes):
            _leave_out(gazetteer, node)
        else:
            raise Refusal(f"Line {line.number}: Start with a place's name, as in “{EXAMPLE}”.")


def _looks_like_a_place(place: PlaceEntry) -> bool:
    return bool(place.details.keys() - {"truth"}) or words.is_a_terrain(place.name)


def _without_plain_title(gazetteer: Gazetteer, nodes: list[Node]) -> list[Node]:
    """The nodes without a first one that is a title.

    A title may have the same marks as the places after it, or none, and then it has nothing under it.
    """
    if len(nodes) < 2 or not nodes[0].line.is_named or gazetteer.places:
        return nodes
    first, rest = nodes[0], nodes[1:]
    line = first.line
    if line.bulleted or line.is_quoted or evidence.details_of(first):
        return nodes
    if evidence.named_under(first) or evidence.tables_of_names(first):
        return nodes
    is_over_a_table = rest[0].table is not None and bool(tables.name_columns(rest[0].table.header))
    is_over_headings = not line.level and bool(rest[0].line.level)
    if is_over_headings and line.bold and line.head.rest.startswith(line.bold):
        # A wiki's page opens on a sentence about its whole subject, whose name is in bold.
        gazetteer.left_out.append(f"“{_start_of(line.text)}” (line {line.number})")
        return rest
    others = [node for node in rest if node.line.is_named]
    if not is_over_a_table and (not line.head.is_bare or line.head.bracket):
        return nodes
    sounds_like_one = words.sounds_like_a_title(line.name) and bool(others or is_over_headings)
    has_a_places_look = 0 < line.level < BOLD_LEVEL and bool(first.children) and not words.names_a_document(line.name)
    if is_over_a_table or (sounds_like_one and not has_a_places_look):
        gazetteer.titles.append(line.name)
        for child in first.children:
            _leave_out(gazetteer, child)
        return rest
    stands_apart = rest[0].line.starts_paragraph and not first.children and len(others) > 1
    if sounds_like_one or (stands_apart and all(node.children or not node.line.head.is_bare for node in others)):
        raise Refusal(
            f"Line {line.number}: I cannot tell whether {line.name[:40]} is a place or a title. "
            "If it is a place, put its name in quotes. If it is a title, leave it out."
        )
    return nodes


def _is_an_introduction(node: Node, siblings: list[Node]) -> bool:
    """Whether it is text above the first heading or table. Above a list, it may be a place written as a sentence."""
    has_a_list = any(each.line.is_named and not each.line.level for each in siblings)
    has_places = any(each.line.level or each.table for each in siblings)
    return has_places and not has_a_list and not node.line.is_labelled


def _goes_with(node: Node, place: TextLine, siblings: list[Node]) -> bool:
    """Whether something with no name of its own is about the place before it, though it is not under it."""
    line = node.line
    if line.level:
        # “Rumors” after several places may be about them all, unless the first has such a heading too.
        places = [each.line.number for each in siblings if each.line.is_named]
        if len(places) == 1 or line.level >= BOLD_LEVEL or evidence.details_on(line):
            return True
        return any(each.line.level and places[0] < each.line.number < places[1] for each in siblings)
    if node.table or line.is_subject or line.text[0].islower():
        return True
    if place.bold and not line.bulleted:
        # Each place has its name in bold, and this has none.
        return True
    is_own_line = line.bulleted or line.starts_paragraph or not line.is_sentence or evidence.details_on(line)
    if (place.bulleted and line.bulleted) or (not place.head.is_bare and is_own_line):
        raise Refusal(
            f"Line {line.number}: I cannot tell whether “{line.text[:40]}” is a place or more about {place.name}. "
            f"Indent it if it is more, and otherwise write it as in “{EXAMPLE}”, with a long name in quotes."
        )
    return True


def _check_is_no_note(node: Node, last: PlaceEntry, last_line: TextLine) -> None:
    """Refuses a line such as “Old Tom: a spy” among a bare name's notes, which may be a note or the next place."""
    line = node.line
    has_notes = max(last.lines.values(), default=0) > last_line.number
    is_among_notes = has_notes and last_line.head.is_bare and not (line.level or line.starts_paragraph or line.bulleted)
    if is_among_notes and line.head.rest and not line.is_quoted and not evidence.is_surely_a_place(node):
        raise Refusal(
            f"Line {line.number}: I cannot tell whether {line.name} is a place or a note on {last.name}. "
            "Indent it if it is a note, or put the name in quotes if it is a place."
        )


def _leave_out(gazetteer: Gazetteer, node: Node) -> None:
    """Leaves out text about a whole region, which belongs to no one place. A table of places in it is still read."""
    line = node.line
    if line.bulleted and not line.is_subject:
        raise Refusal(f"Line {line.number}: Start with a place's name, as in “{EXAMPLE}”.")
    if line.is_sentence and "population" in evidence.details_on(line):
        raise Refusal(f"Line {line.number}: I cannot tell whose population that is. Start with the place's name.")
    named = evidence.named_under(node)
    is_a_title = words.names_a_document(line.name) and not gazetteer.places and any(each.line.level for each in named)
    if is_a_title or (line.level and named and all(map(evidence.is_surely_a_place, named))):
        gazetteer.titles.append(line.name)
        _read_group(gazetteer, node.children)
        return
    if inner := next(filter(evidence.has_place_details, named), None):
        raise Refusal(
            f"Line {inner.line.number}: {inner.line.name} looks like a place, but is under “{_start_of(line.text)}”. "
            "Move it, or head that part Places."
        )
    gazetteer.left_out.append(f"“{_start_of(line.text)}” (line {line.number})")
    for child in node.children:
        if child.table and tables.lists_places(child.table):
            _read_table(gazetteer, child.table)


def _start_of(text: str) -> str:
    return text if len(text) <= 30 else text[:29].rstrip() + "…"


def _read_table(gazetteer: Gazetteer, table: TextTable) -> None:
    places, passed_over = tables.read_rows(table)
    gazetteer.places += places
    gazetteer.left_out += [f"the row “{_start_of(each)}”" for each in passed_over]
    if unwanted := tables.unwanted_columns(table):
        gazetteer.left_out.append(f"the {'columns' if len(unwanted) > 1 else 'column'} {names.listed(unwanted)}")


def _read_place(gazetteer: Gazetteer, node: Node) -> PlaceEntry:
    place = entries.begin(node.line)
    gazetteer.places.append(place)
    headings = [each for each in evidence.named_under(node) if each.line.level]
    unsure = [each.line for each in headings if not evidence.has_place_details(each)]
    if unsure and len(unsure) < len(headings):
        raise Refusal(
            f"Line {unsure[0].number}: I cannot tell whether {unsure[0].name} is a place, like others under "
            f"{place.name}, or a note. If it is a place, give it a Terrain or a Population. "
            "If not, take off its heading's marks."
        )
    if unsure:
        place.remarks.append(f"Read as notes, and not as places: {names.listed(each.name for each in unsure)}.")
    _read_notes(gazetteer, place, node.children)
    return place


def _read_notes(gazetteer: Gazetteer, place: PlaceEntry, nodes: list[Node]) -> None:
    """Reads what is under a place. Anything with a population, a terrain or links of its own is a place too."""
    for node in nodes:
        line = node.line
        label = words.label_of(line.text)
        if node.table:
            _read_inner_table(gazetteer, place, node.table)
        elif line.is_named and evidence.has_place_details(node):
            _read_inner_place(gazetteer, place, node)
        elif label:
            notes.read_values(place, label, node.children)
        elif line.is_named or (node.children and _is_about_others(line)):
            notes.copy(place, node)
        elif line.level or line.is_group:
            notes.note_heading(place, node)
            _read_notes(gazetteer, place, node.children)
        else:
            place.give_line(line)
            _read_notes(gazetteer, place, node.children)


def _is_about_others(line: TextLine) -> bool:
    if words.is_group_within_a_place(line.name):
        return True
    return line.is_subject and not line.is_labelled and not words.has_own_facts(line.name)


def _read_inner_place(gazetteer: Gazetteer, outer: PlaceEntry, node: Node) -> None:
    line = node.line
    if not (line.level or line.is_quoted or words.is_a_terrain(line.head.bracket)):
        raise Refusal(
            f"Line {line.number}: I cannot tell whether {line.name} is a place or a note on {outer.name}. If it is a "
            f"place, give it a heading. If not, put {outer.name}'s own details on a line of their own."
        )
    _read_place(gazetteer, node)


def _read_inner_table(gazetteer: Gazetteer, place: PlaceEntry, table: TextTable) -> None:
    if tables.lists_places(table) and tables.has_column(table, "population"):
        _read_table(gazetteer, table)
        return
    for line in tables.as_lines(table):
        if line.is_labelled:
            place.give_line(line)
        else:
            place.note(line.text, line.number)
