"""Nests a gazetteer's lines into a tree, under the headings and bullets that they belong to."""

from dataclasses import dataclass, field, replace

from bot.services.parsing.gazetteer import front_matter, markdown, tables, words
from bot.services.parsing.gazetteer.front_matter import FrontMatter
from bot.services.parsing.gazetteer.lines import BARE_LEVEL, TableRow, TextLine, TextTable
from rules import names
from rules.errors import Refusal

MAX_LINES = 3000
MAX_LINE = 4500
MAX_INDENT = 40
# The parser takes seconds over thousands of them.
MAX_OPEN_BRACKETS = 10
# A note's title, from its front matter, stands above all of its headings.
_TITLE_LEVEL = -1


@dataclass
class Node:
    """One node of a gazetteer's outline: a line and all that is under it. A table's node has an empty line."""

    line: TextLine
    children: list["Node"] = field(default_factory=list)
    table: TextTable | None = None


Block = TextLine | TextTable


def read(text: str) -> list[Node]:
    """The top-level nodes of the text's outline."""
    _check_lines(text)
    source = markdown.without_comments(text.replace("\xa0", " ")).split("\n")
    source, matters = front_matter.cut_out(source)
    source, delimited = tables.cut_out(source)
    blocks: list[Block] = [*markdown.read(source), *map(_without_marks, delimited)]
    blocks.sort(key=lambda block: block.number)
    blocks = [_without_name_label(block) for block in blocks]

    bounds = [matter.number for matter in matters] + [len(source) + 1]
    nodes = _nested([block for block in blocks if block.number < bounds[0]])
    for matter, end in zip(matters, bounds[1:], strict=True):
        note = [block for block in blocks if matter.number <= block.number < end]
        nodes += _nested(_with_front_matter(matter, note))
    return nodes


def _check_lines(text: str) -> None:
    if text.count("\n") >= MAX_LINES:
        raise Refusal(f"The limit is {MAX_LINES:,} lines at once. Give the region in parts.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            raise Refusal(f"Line {number} has {len(line):,} characters, and the limit is {MAX_LINE:,}.")
        if line.strip() and len(line) - len(line.lstrip(" \t>")) > MAX_INDENT:
            raise Refusal(f"Line {number} is indented by more than the limit of {MAX_INDENT} spaces.")
        if line.count("[") - line.count("]") > MAX_OPEN_BRACKETS:
            raise Refusal(f"Line {number} opens many brackets and does not close them.")


def _without_marks(table: TextTable) -> TextTable:
    header, *rows = [TableRow(row.number, list(map(markdown.plain, row.cells))) for row in (table.header, *table.rows)]
    return replace(table, header=header, rows=rows)


def _without_name_label(block: Block) -> Block:
    """Drops the label from a line “Name: Oakford” or a heading “Town: Oakford”, which are Oakford's own."""
    if isinstance(block, TextTable):
        return block
    label, colon, rest = block.text.partition(": ")
    is_a_kind = any(names.key(label) in headings for headings in words.NAME_HEADINGS[1:4])
    if colon and (names.key(label) == "name" or (is_a_kind and block.level)):
        return replace(block, text=rest, bold="")
    return block


def _with_front_matter(matter: FrontMatter, note: list[Block]) -> list[Block]:
    """Its properties become lines under the note's first heading, or under its title if that is not a heading."""
    properties = [
        TextLine(each.number, f"{each.key.capitalize()}: {', '.join(each.values)}", is_property=True)
        for each in matter.properties
    ]
    headings = [block for block in note if isinstance(block, TextLine) and block.level]
    first = headings[0] if headings and not headings[0].is_subject else None
    title = TextLine(matter.number, matter.title, _TITLE_LEVEL, starts_paragraph=True)
    if first and names.key(first.name) == names.key(title.name):
        is_the_notes_name = True
    elif first and matter.title:
        is_the_notes_name = [each.level for each in headings].count(1) == 1 and first.level == 1
    else:
        is_the_notes_name = bool(first) and all(each.level > headings[0].level for each in headings[1:])

    if first and is_the_notes_name:
        return [first, *properties, *(block for block in note if block is not first)]
    if matter.title:
        return [title, *properties, *note]
    if any(line.is_labelled and not line.text.startswith("Type:") for line in properties):
        raise Refusal(f"Line {matter.number}: I cannot tell which place this is about. Add “title: ” and its name.")
    return note


def _is_under(line: TextLine, above: TextLine) -> bool:
    if above.level:
        return not line.level or line.level > above.level
    if line.level or line.depth <= above.depth or above.is_property:
        return False
    # Bullets after a sentence go on from it, and are not about it.
    return above.bulleted or not (line.bulleted and above.is_sentence)


def _describes(line: TextLine, heading: Node) -> bool:
    """Whether it is a line such as “Market town, population 900”, straight under a place's heading."""
    if heading.children or not heading.line.level or line.level or not heading.line.is_named:
        return False
    head = line.head
    is_only_details = bool(head.details or head.cells) and not (head.rest or head.bracket)
    has_a_colon = line.text.startswith(f"{head.name}:")
    is_under_a_title = words.sounds_like_a_title(heading.line.name)
    return is_only_details and words.is_a_terrain(line.name) and not (has_a_colon or is_under_a_title)


def _nested(blocks: list[Block]) -> list[Node]:
    top: list[Node] = []
    open_nodes: list[Node] = []
    for block in blocks:
        node = Node(block) if isinstance(block, TextLine) else Node(TextLine(block.number, ""), table=block)
        while open_nodes and not _is_under(node.line, open_nodes[-1].line):
            open_nodes.pop()
        if any(above.line.name == node.line.bold for above in open_nodes) and not node.line.level:
            # A wiki starts a place's text with its own name in bold.
            node.line = replace(node.line, bold="")
        if open_nodes and _describes(node.line, open_nodes[-1]):
            node.line = replace(node.line, is_property=True)
        siblings = open_nodes[-1].children if open_nodes else top
        siblings.append(node)
        if node.table is None:
            open_nodes.append(node)
    return top


def _is_bare_name(node: Node) -> bool:
    line = node.line
    if not node.table and line.starts_paragraph and line.head.is_bare and not line.depth:
        return line.is_named or (line.is_group and not node.children)
    return False


def with_bare_headings(nodes: list[Node]) -> list[Node]:
    """Makes headings of bare names, for text from a word processor that has one over each paragraph."""
    body = [node for node in nodes if not node.line.level and not node.table]
    firsts = [node for node in body if node.line.starts_paragraph and node.line.is_named]
    has_notes = any(not node.line.is_named and not node.line.is_group for node in body)
    if len(firsts) < 2 or not has_notes or not all(map(_is_bare_name, firsts)):
        return nodes
    result: list[Node] = []
    heading = None
    for node, following in zip(nodes, [*nodes[1:], None], strict=True):
        # A name straight after the notes of the place above it has lost only its blank line.
        is_next_place = node.line.is_named and node.line.head.is_bare and not node.line.depth
        is_over_notes = following is not None and (following.line.is_sentence or following.line.is_labelled)
        if node.line.level or (node.table and tables.lists_places(node.table)):
            heading = None
            result.append(node)
        elif _is_bare_name(node) or (is_next_place and is_over_notes):
            heading = Node(replace(node.line, level=BARE_LEVEL), list(node.children))
            result.append(heading)
        elif heading:
            heading.children.append(node)
        else:
            result.append(node)
    return result
