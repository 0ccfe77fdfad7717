"""Decides whether a heading or line of a gazetteer is a place, or a title over several places."""

from bot.services.parsing.gazetteer import lines, tables, words
from bot.services.parsing.gazetteer.lines import TextLine, TextTable
from bot.services.parsing.gazetteer.outline import Node
from bot.services.parsing.gazetteer.words import Detail
from rules.errors import Refusal


def details_on(line: TextLine) -> set[Detail]:
    """The labels that the line has, in its bracket too. To be a town or a village counts as a terrain."""
    head = line.head
    _, in_bracket = lines.split_labels(head.bracket)
    labelled = [*head.details, *in_bracket]
    for cell in head.cells:
        _, in_cell = lines.split_cell(cell)
        labelled += in_cell
    found = {detail for detail, _ in labelled} - {"truth"}
    kinds = [text for detail, text in labelled if detail == "type"]
    if any(map(words.is_a_settlement, [head.bracket, *kinds])):
        found.add("terrain")
    return found


def details_of(node: Node) -> set[Detail]:
    """The labels on its line and under it, but not those of anything under it that has a name of its own."""
    found = details_on(node.line)
    for child in node.children:
        if child.table:
            if not tables.name_columns(child.table.header):
                for row in tables.as_lines(child.table):
                    found |= details_on(row)
        elif label := words.label_of(child.line.text):
            found |= {label} - {"truth"}
        elif child.line.is_subject and child.children and not words.has_own_facts(child.line.name):
            found |= details_on(child.line)
        elif not child.line.is_named and not child.line.is_group:
            found |= details_of(child)
    return found


def has_place_details(node: Node) -> bool:
    return bool(details_of(node) & words.PLACE_DETAILS)


def is_surely_a_place(node: Node) -> bool:
    """Whether it has a place's details, or a bracket such as “(village)”. “Old Tom (a spy)” has neither."""
    return has_place_details(node) or words.is_a_terrain(node.line.head.bracket)


def named_under(node: Node) -> list[Node]:
    """What is under it and could be a place, also by way of a heading such as “Towns”."""
    found = []
    for child in node.children:
        if child.line.is_group:
            found += named_under(child)
        elif child.line.is_named:
            found.append(child)
    return found


def _has_places_under(node: Node) -> bool:
    return any(is_surely_a_place(child) or _has_places_under(child) for child in named_under(node))


def tables_of_names(node: Node) -> list[TextTable]:
    """The tables under it that have a column of names.

    They may be under a heading such as “Towns” or “Overview”, but not “Districts”.
    """
    found = []
    for child in node.children:
        name = child.line.name
        if child.table and tables.name_columns(child.table.header):
            found.append(child.table)
        elif words.has_own_facts(name) or (child.line.is_group and not words.is_group_within_a_place(name)):
            found += tables_of_names(child)
    return found


def _has_a_table_of_places(node: Node) -> bool:
    return any(map(tables.lists_places, tables_of_names(node)))


def _is_title_over_a_table(node: Node) -> bool:
    first = tables_of_names(node)[0]
    if tables.has_column(first, *words.PLACE_DETAILS) or words.sounds_like_a_title(node.line.name):
        return True
    if not (_has_prose(node) or _has_subjects(node)):
        return True
    if _has_a_table_of_places(node):
        raise _could_be_either(node, "that table")
    return False


def _has_subjects(node: Node) -> bool:
    """Whether it has notes such as “Rumors” or “Ruler: Tom” under it."""
    for child in node.children:
        is_subject = child.line.is_subject and not child.line.is_property
        if is_subject or words.is_group_within_a_place(child.line.name):
            return True
    return False


def _has_prose(node: Node) -> bool:
    for child in node.children:
        line = child.line
        if not (child.table or line.level or line.is_named or line.is_group or line.is_property):
            return True
    return False


def is_title(node: Node, is_alone: bool, is_beside_a_place: bool) -> bool:
    """Whether it stands over several places, and is not one. Refuses if it could as well be either."""
    line = node.line
    named = named_under(node)
    sounds_like_one = words.sounds_like_a_title(line.name) and not line.is_quoted
    has_a_table = _has_a_table_of_places(node)
    if sounds_like_one and (has_a_table or _has_places_under(node)) and not line.head.bracket:
        return True
    if details_of(node) - {"type"} or line.head.bracket or line.is_quoted or (line.head.rest and not line.level):
        return False
    if has_a_table or (tables_of_names(node) and not named):
        return _is_title_over_a_table(node)
    if not named:
        return False
    if any(words.is_group_of_settlements(child.line.name) for child in node.children if child.line.is_group):
        return True
    headings = [each for each in named if each.line.level]
    if headings:
        return _is_title_over_headings(node, headings, is_beside_a_place)
    return _is_title_over_lines(node, named, is_alone, is_beside_a_place)


def _is_part_of_a_town(node: Node) -> bool:
    """Whether it is something within a town, such as “Temple of Dawn”, or “The Fleece” over “An inn.”"""
    texts = [node.line.name, node.line.head.bracket]
    if node.children:
        texts.append(node.children[0].line.text)
    return any(map(words.is_part_of_a_town, texts))


def _is_title_over_headings(node: Node, headings: list[Node], is_beside_a_place: bool) -> bool:
    if any(has_place_details(each) or _has_places_under(each) for each in headings):
        return True
    if any(_has_a_table_of_places(each) for each in headings):
        return True
    has_notes = _has_prose(node) or _has_subjects(node)
    if is_beside_a_place and has_notes:
        return False
    if words.sounds_like_a_title(node.line.name) or all(map(is_surely_a_place, headings)):
        return True
    could_be_in_a_town = any(map(_is_part_of_a_town, headings))
    if len(headings) > 1 and not could_be_in_a_town and (not has_notes or all(map(_has_subjects, headings))):
        return True
    if details_of(node) or any(words.is_group_within_a_place(child.line.name) for child in node.children):
        return False
    raise _could_be_either(node, headings[0].line.name)


def _is_title_over_lines(node: Node, named: list[Node], is_alone: bool, is_beside_a_place: bool) -> bool:
    sure = [each for each in named if is_surely_a_place(each) or _has_places_under(each)]
    has_subjects = _has_subjects(node)
    is_just_a_list = not _has_prose(node) and not has_subjects
    if len(named) == 1 and has_place_details(named[0]) and not named[0].line.head.bracket:
        raise _could_be_either(node, named[0].line.name)
    if any(map(has_place_details, named)) or (sure and is_just_a_list and len(named) > 1):
        return True
    if is_beside_a_place or details_of(node):
        return False
    if words.sounds_like_a_title(node.line.name) and (is_alone or is_just_a_list):
        return True
    if has_subjects or len(named) == 1:
        return False
    if len(sure) == len(named):
        return True
    if is_alone and is_just_a_list and all(each.line.head.rest and not each.line.bulleted for each in named):
        return True
    if is_alone or is_just_a_list or len(sure) > 1:
        raise _could_be_either(node, named[0].line.name)
    return False


def check_is_a_place(node: Node, siblings: list[Node]) -> None:
    """Refuses what stands among places and is unlike them: “Things to add”, or a plain line above headings."""
    line = node.line
    if line.is_quoted or is_surely_a_place(node):
        return
    is_unlike = False
    if not line.level:
        is_unlike = bool(siblings[-1].line.level)
    elif words.small_words(line.name) and not words.is_a_terrain(line.name):
        is_unlike = any(words.small_words(each.line.name) == 0 for each in siblings)
    if is_unlike or words.names_a_document(line.name):
        raise Refusal(
            f"Line {line.number}: I cannot tell whether “{line.name[:40]}” is a place. If it is, put its name in "
            "quotes. Otherwise leave it out."
        )


def _could_be_either(node: Node, other: str) -> Refusal:
    name = node.line.name[:40]
    return Refusal(
        f"Line {node.line.number}: I cannot tell whether {name} is a place, with notes on {other[:40]}, or a title "
        f"over several places. If it is a place, give its terrain, as in “{name} (village)”. "
        "If it is a title, add the word Gazetteer to it."
    )
