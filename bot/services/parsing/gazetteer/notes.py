"""Reads the parts of a place's text that can hold no other place: its notes, and the values under a label."""

from bot.services.parsing.gazetteer import evidence, tables
from bot.services.parsing.gazetteer.entries import PlaceEntry
from bot.services.parsing.gazetteer.lines import TextLine
from bot.services.parsing.gazetteer.outline import Node
from bot.services.parsing.gazetteer.words import PLACE_DETAILS, Detail


def read_values(place: PlaceEntry, detail: Detail, nodes: list[Node]) -> None:
    """Reads what is under a heading such as “Links” or “Population”. Prose there is a note."""
    for node in nodes:
        line = node.line
        if node.table or node.children or line.level:
            copy(place, node)
        elif line.is_labelled:
            place.give_line(line)
        elif _is_a_value(detail, line):
            place.give(detail, line.text, line.number)
        else:
            place.note(line.text, line.number)


def _is_a_value(detail: Detail, line: TextLine) -> bool:
    if detail == "links":
        return line.bulleted or not line.is_sentence
    if detail == "population":
        return line.text.lstrip("~").removeprefix("About ")[:1].isdecimal() and "%" not in line.text.split()[0]
    return not line.is_sentence and len(line.text.split()) <= 3


def note_heading(place: PlaceEntry, node: Node) -> None:
    """Keeps a heading as a note, unless it is over only labelled details and so would stand over nothing."""
    if not all(child.line.is_labelled for child in node.children):
        place.note(f"{node.line.text.rstrip(':')}:", node.line.number)


def copy(place: PlaceEntry, node: Node) -> None:
    """Keeps it all as notes. Only a label that no inn or person could have is still read, since notes may end in it."""
    line = node.line
    if node.table:
        for row in tables.as_lines(node.table):
            place.note(row.text, row.number)
    elif line.level and node.children:
        place.note(f"{line.text}:", line.number)
    else:
        place.note(line.text, line.number)
    for child in node.children:
        is_the_places = line.is_subject and evidence.details_on(child.line) & PLACE_DETAILS
        if child.line.is_labelled and is_the_places:
            place.give_line(child.line)
        else:
            copy(place, child)
