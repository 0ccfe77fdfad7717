"""Reads tables of places: finds those that were pasted as CSV or TSV, and works out what their columns mean."""

import re

from bot.services.parsing import spreadsheets
from bot.services.parsing.gazetteer import entries, lines, words
from bot.services.parsing.gazetteer.entries import PlaceEntry
from bot.services.parsing.gazetteer.lines import TableRow, TextLine, TextTable
from bot.services.parsing.gazetteer.words import Detail
from rules import names
from rules.errors import Refusal
from rules.places import place_names

# What a map generator adds for its own use.
# Matches a heading such as `id`, `latitude` or `city generator link`, or an empty one.
_UNWANTED = re.compile(r"|#|id|no\.?|index|x|y|lat|lon|long|latitude|longitude|emblem|colou?r|url|.*(?:tor|view) link")
# A heading of one main word, which may be a label for population, such as `est population` or `pop total`.
_POPULATION = re.compile(r"(?:(?:total|est|estimated|approx|number of|no of) )?(?P<label>\w+)(?: (?:est|total|size))?")
# A heading's note that it counts in larger units, as in `pop (000s)` or `population (thousands)`.
_SCALED = re.compile(r"\(.*(?:000|\bk\b|thousand|hundred|million).*\)")
_TOTALS = ("total", "totals", "grand total", "subtotal", "sum", "average")
_ENDS_A_TABLE = re.compile(r"\s*(?:#+ |```)")
# The line under a Markdown table's header, such as `|---|:--:|`.
_MARKDOWN_RULE = re.compile(r"[\s>]*(?=.*\|)(?=.*-)[-:|\s]+")


def _plain(heading: str) -> str:
    """A heading without case, punctuation or brackets, such as “pop” from “Pop. (1204 AR)”."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)", "", names.key(heading))))


def detail_of(heading: str) -> Detail | None:
    """The detail that a column with this heading gives, if any."""
    counted = _POPULATION.fullmatch(_plain(heading))
    if counted and words.label_of(counted["label"]) == "population":
        return "population"
    if _plain(heading) in ("kind", "settlement type", "location type", "place type"):
        return "type"
    return words.label_of(_plain(heading))


def _name_rank(heading: str) -> int | None:
    """The lower it is, the surer that this column has the names. “Town name” and “Town/City” rank as “Town” does."""
    noun = _plain(heading.partition("/")[0]).removesuffix(" name").removeprefix("name of ")
    for rank, headings in enumerate(words.NAME_HEADINGS):
        if noun in headings:
            return rank
    return None


def name_columns(header: TableRow) -> list[int]:
    """The columns with the best claim to hold the names."""
    ranks = [_name_rank(cell) for cell in header.cells]
    best = min((rank for rank in ranks if rank is not None), default=None)
    if best is None:
        return []
    return [column for column, rank in enumerate(ranks) if rank == best]


def has_column(table: TextTable, *details: Detail) -> bool:
    return any(detail_of(cell) in details for cell in table.header.cells)


def lists_places(table: TextTable) -> bool:
    """Whether its columns show that its rows are places. A table of Name and Notes might be of anything."""
    columns = name_columns(table.header)
    if not columns or any(re.search(r"\d", _plain(cell)) and not detail_of(cell) for cell in table.header.cells):
        return False
    return _name_rank(table.header.cells[columns[0]]) in (1, 2) or has_column(table, *words.PLACE_DETAILS)


def _may_be_a_heading(cell: str) -> bool:
    """Whether it is short, and has no leading number, label, bullet or hash, as “200” or “Ruler: Tom” has."""
    return len(cell.split()) <= 5 and not re.search(r"^[0-9]|: |^[-*>] |^#+ ", cell)


def _is_header(row: TableRow, delimiter: str) -> bool:
    filled = [cell for cell in row.cells if cell]
    if len(filled) < 2 or not all(map(_may_be_a_heading, filled)):
        return False
    if detail_of(filled[0]) and name_columns(row) and detail_of(filled[0]) != "type":
        return True
    if any(detail_of(cell) for cell in filled[1:]):
        return delimiter not in ",;" or bool(name_columns(row)) or all(cell[0].isupper() for cell in filled)
    if any(re.search(r"\d", _plain(cell)) for cell in filled):
        return False
    # “Oakford, village, by the ford” is a place, though “village” can head a column.
    leading = [cell for cell in filled if not _UNWANTED.fullmatch(names.key(cell))]
    is_prose = delimiter == "," and any(cell[0].islower() for cell in filled) and filled[0][0].isupper()
    return bool(leading) and _name_rank(leading[0]) is not None and not is_prose


def _rows(text: str, delimiter: str) -> list[TableRow]:
    if delimiter == "|":
        # The bar within a link divides no cells, and may have a backslash before it.
        text = lines.WIKI_LINK.sub(lambda link: "[[" + link["target"].rstrip("\\") + "]]", text)
        text = re.sub(r"(?m)^ *\|", "", text)
    rows = spreadsheets.text_rows(text, delimiter)
    return [TableRow(row.number, [" ".join(str(cell).split()) for cell in row.cells]) for row in rows]


def _delimiter_of(line: str) -> str | None:
    """What divides the cells, if this line is a table's header."""
    if line.count('"') % 2:
        return None
    for delimiter in spreadsheets.DELIMITERS:
        if delimiter in line and any(_is_header(row, delimiter) for row in _rows(line, delimiter)):
            return delimiter
    return None


def _end_of_table(source: list[str], start: int, delimiter: str) -> int:
    """The index of the first line after the table.

    A blank line ends it, unless more rows follow, as they do when it runs on into the form's next box.
    """
    mark = "  " if delimiter == spreadsheets.ALIGNED else delimiter
    quotes = 0
    for index in range(start + 1, len(source)):
        line = source[index]
        is_within_a_cell = quotes % 2 == 1
        is_after_a_gap = bool(line.strip()) and not source[index - 1].strip()
        if not is_within_a_cell and (_ENDS_A_TABLE.match(line) or (is_after_a_gap and mark not in line)):
            return index
        quotes += line.count('"')
    return len(source)


def _start_of_metadata(source: list[str], header: int) -> int:
    """The index of any lines such as “# Exported: 2027-01-02” above the header, or else of the header.

    An export may start with them, and Markdown would take them for headings.
    """
    is_metadata = all(re.match(r"#.*: ", line) or not line.strip() for line in source[:header])
    return 0 if is_metadata else header


def cut_out(source: list[str]) -> tuple[list[str], list[TextTable]]:
    """The lines with those of each delimited table left blank, and those tables. Markdown's own tables stay."""
    remaining = list(source)
    tables = []
    is_markdown = False
    for start, following in enumerate([*source[1:], ""]):
        if _MARKDOWN_RULE.fullmatch(following):
            is_markdown = True
        elif source[start].strip() and "|" not in source[start]:
            is_markdown = False
        delimiter = None if is_markdown else _delimiter_of(remaining[start])
        if delimiter is None:
            continue
        end = _end_of_table(source, start, delimiter)
        # The empty lines keep each row's number the same as its line's.
        header, *rows = _rows("\n" * start + "\n".join(source[start:end]), delimiter)
        if any(len(row.cells) > 1 for row in rows) or (name_columns(header) and any(map(detail_of, header.cells))):
            tables.append(TextTable(header, rows, delimiter))
            first = _start_of_metadata(source, start)
            remaining[first:end] = [""] * (end - first)
    # A spreadsheet pads a title above its table with empty cells.
    padding = "".join(table.delimiter for table in tables)
    return [line.rstrip(padding) for line in remaining], tables


def unwanted_columns(table: TextTable) -> list[str]:
    return [cell for cell in table.header.cells if cell and _UNWANTED.fullmatch(names.key(cell))]


def _check_header(table: TextTable) -> None:
    header = table.header
    where = f"Line {header.number}:"
    columns = name_columns(header)
    if not columns:
        raise Refusal(f"{where} I cannot tell which column has the places' names. Start with a row that heads it Name.")
    if len(columns) > 1:
        both = names.listed((f"“{header.cells[column]}”" for column in columns), "or")
        raise Refusal(f"{where} The places' names could be under {both}. Head just one of them Name.")
    details = [detail_of(cell) for cell in header.cells]
    for cell, detail in zip(header.cells, details, strict=True):
        if detail not in (None, "truth", "links") and details.count(detail) > 1:
            raise Refusal(f"{where} Two columns give the {detail}. Keep one.")
        if detail == "population" and _SCALED.search(names.key(cell)):
            raise Refusal(f"{where} “{cell}” is not counted in people. Give whole numbers, and head it Population.")
        if detail is None:
            _check_is_no_slip(cell, details, where)


def _check_is_no_slip(heading: str, details: list[Detail | None], where: str) -> None:
    """Refuses a heading that may be a misspelled detail, since an unknown column only goes into the truth."""
    plain = _plain(heading)
    for detail in ("population", "terrain", "resources"):
        if detail not in details and (names.edit_distance(plain, detail) <= 1 or detail in plain.split()):
            raise Refusal(
                f"{where} I cannot tell what the column “{heading[:40]}” is. Did you mean {detail}? "
                f"Head it {detail.capitalize()}, or Notes."
            )


def _check_row(table: TextTable, row: TableRow) -> None:
    headings = table.header.cells
    where = f"Line {row.number}:"
    advice = " Put a cell that has a comma in quotes." if table.delimiter == "," else ""
    if any(row.cells[len(headings) :]):
        raise Refusal(
            f"{where} This row has {len(row.cells)} cells, and the table has {len(headings)} columns.{advice}"
        )
    # Tabs at the end of a line are easily lost in pasting. Without marks between cells, a missing one could be any.
    is_short = len(row.cells) < len(headings) and table.delimiter == spreadsheets.ALIGNED
    is_alone = len(row.cells) == 1 and (table.delimiter in ",;" or not TextLine(row.number, row.cells[0]).is_named)
    if is_short or is_alone:
        raise Refusal(f"{where} “{row.cells[0][:40]}” does not fill the table's columns. Fill them, or leave it out.")
    if table.delimiter != ",":
        return
    for heading, cell, next_heading, following in zip(headings, row.cells, headings[1:], row.cells[1:], strict=False):
        is_split = re.fullmatch(r"\d{1,3},\d{3}", f"{cell},{following}") and detail_of(heading) == "population"
        if is_split and (detail_of(next_heading) or following.startswith("0")):
            raise Refusal(f"{where} “{cell},{following}” could be one number or two cells.{advice}")


def _is_no_place(table: TextTable, row: TableRow, name: str) -> bool:
    """Whether it is a total, or a heading between the rows."""
    filled = [cell for cell in row.cells if cell]
    if names.key(filled[0]).rstrip(":") in _TOTALS or names.key(name) in _TOTALS:
        return True
    if len(filled) > 1:
        return False
    is_a_terrain = " " not in filled[0] and words.is_a_terrain(filled[0]) and len(table.header.cells) > 2
    return is_a_terrain or words.is_group(filled[0]) or words.sounds_like_a_title(filled[0])


def read_rows(table: TextTable) -> tuple[list[PlaceEntry], list[str]]:
    """A place for each row, and what the rows that are not places start with."""
    _check_header(table)
    [name_column] = name_columns(table.header)
    places: list[PlaceEntry] = []
    passed_over: list[str] = []
    for row in table.rows:
        name = row.cells[name_column] if name_column < len(row.cells) else ""
        if not any(row.cells) or row.cells == table.header.cells:
            continue
        if lists_places(TextTable(row, [])) and _is_header(row, table.delimiter):
            raise Refusal(f"Line {row.number}: This starts another table. Put a heading such as “# Towns” above it.")
        if _is_no_place(table, row, name):
            passed_over.append(next(filter(None, row.cells)))
        else:
            _check_row(table, row)
            places.append(_read_row(table, row, name_column, name))
    return places, passed_over


def _read_row(table: TextTable, row: TableRow, name_column: int, name: str) -> PlaceEntry:
    entry = entries.new_entry(name, row.number, is_from_csv=True)
    for column, (heading, cell) in enumerate(zip(table.header.cells, row.cells, strict=False)):
        detail = detail_of(heading)
        if column == name_column or place_names.is_nothing(cell) or _UNWANTED.fullmatch(names.key(heading)):
            continue
        if detail and not cell.startswith(("http://", "https://")):
            entry.give(detail, cell, row.number)
        else:
            entry.note(f"{heading}: {cell}", row.number)
    return entry


def as_lines(table: TextTable) -> list[TextLine]:
    """The rows, as lines, of a table within one place's notes, such as an infobox or a list of its people."""
    headings = table.header.cells
    if len(table.rows) == 1 and any(map(detail_of, headings[1:])) and not name_columns(table.header):
        [row] = table.rows
        return [TextLine(row.number, f"{heading}: {cell}") for heading, cell in zip(headings, row.cells, strict=False)]
    found = []
    for row in (table.header, *table.rows):
        filled = [cell for cell in row.cells if cell]
        is_the_header = row is table.header and not any(re.search(r"\d", cell) for cell in filled)
        if not filled or (is_the_header and not words.label_of(filled[0])):
            continue
        first, *values = filled
        text = f"{first.rstrip(':')}: {' · '.join(values)}" if values else first
        found.append(TextLine(row.number, text))
    return found
