"""Reads rows of cells from delimited text or an XLSX workbook, for wage charts and tables of places."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any

from rules.errors import Refusal

MAX_UNPACKED_BYTES = 20 * 1024 * 1024
MAX_XML_TAGS = 500_000
MAX_SHEETS = 50
MAX_ROWS = 5_000
MAX_COLUMNS = 100
HEADER_WITHIN_ROWS = 50

ALIGNED = " "
"""Stands for columns that are lined up with runs of spaces."""
DELIMITERS = ("\t", ";", "|", ",", ALIGNED)

_NO_CONTENT = re.compile(r"[-=:+ ]*|```\w*")
# In "knight, 1,200, 30" the spaces show which commas divide the cells.
# Matches the 1,200 of `knight, 1,200, 30`. It also matches a quoted cell, so as to leave that alone.
_SPACED_NUMBER = re.compile(r'("[^"]*")|(?<=, )(\d+(?:(?:,\d{3})+(?:\.0+)?|,00?))(?=, | *$)', re.MULTILINE)


@dataclass(frozen=True)
class Formula:
    """A workbook's cell whose formula was saved without its result."""

    text: str

    def __str__(self) -> str:
        return self.text


Cell = str | float | Formula


@dataclass(frozen=True)
class SheetRow:
    """A row of cells, with the number that a person sees: the line of a text file or the row of a sheet."""

    number: int
    cells: tuple[Cell, ...]

    def at(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def blank(self) -> bool:
        """Empty, or only a rule under the header or the code fence of a chart copied from chat."""
        return all(isinstance(cell, str) and _NO_CONTENT.fullmatch(cell) for cell in self.cells)


def text_rows(text: str, delimiter: str) -> Iterator[SheetRow]:
    """The rows of delimited text, leaving out the blank ones."""
    text = re.sub(r"\r+\n?", "\n", text).rstrip("\x1a")
    if delimiter == ALIGNED:
        text = re.sub(r"(?m)^ +| +$", "", text)
        text = re.sub(" {2,}", "\t", text)
        delimiter = "\t"
    elif delimiter == ",":
        text = _SPACED_NUMBER.sub(lambda found: found[1] or f'"{found[2]}"', text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number and _never_closed(text, cells):
                raise Refusal(f'Row {number} opens a " and never closes it. Close it or remove it.')
            if any(cells):
                _check_length(number)
                row = SheetRow(number, tuple(cell.strip() for cell in cells))
                if not row.blank:
                    yield row
            number = reader.line_num + 1
    except csv.Error:
        raise Refusal(f'Row {number} has a cell that is far too long. Shorten it, or close its ".') from None


def _never_closed(text: str, cells: list[str]) -> bool:
    """Whether an open quote has swallowed every later row into its cell, which the csv module lets pass."""
    return text.endswith(cells[-1].replace('"', '""')) and "\n" in cells[-1]


def workbook_rows(data: bytes, is_header: Callable[[SheetRow], bool]) -> list[SheetRow]:
    """The rows of the one visible sheet that has a header, or none if no sheet does."""
    from openpyxl import load_workbook

    try:
        _check_size(data)
        with (
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as results,
            closing(load_workbook(io.BytesIO(data), read_only=True, keep_links=False)) as formulas,
        ):
            charts = []
            for sheet in results.worksheets:
                if sheet.sheet_state != "visible":
                    continue
                first_rows = islice(_sheet_rows(sheet, formulas[sheet.title]), HEADER_WITHIN_ROWS)
                if any(map(is_header, first_rows)):
                    charts.append(sheet.title)
            if not charts:
                return []
            if len(charts) > 1:
                raise Refusal(
                    f"The sheets “{charts[0][:31]}” and “{charts[1][:31]}” both hold a wage chart. "
                    "Hide or delete all but one."
                )
            [title] = charts
            return [row for row in _sheet_rows(results[title], formulas[title]) if not row.blank]
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook can fail anywhere in zipfile, the XML parser or openpyxl, with any type of error.
        raise Refusal("That file is damaged or is not an XLSX workbook. Save it again as XLSX or CSV.") from error


def _check_size(data: bytes) -> None:
    advice = "Copy the chart alone into a new file."
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise Refusal(f"That workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB. {advice}")
        contents = []
        for part in parts:
            with archive.open(part) as packed:
                contents.append(packed.read(part.file_size))
    # Millions of empty cells fit within the size limit, and would take a minute to read.
    if sum(content.count(b"<") for content in contents) > MAX_XML_TAGS:
        raise Refusal(f"That workbook has too many cells or styles to read. {advice}")
    if sum(len(re.findall(rb"<(?:\w+:)?sheet\s", content)) for content in contents) > MAX_SHEETS:
        raise Refusal(f"That workbook has more than the limit of {MAX_SHEETS} sheets. {advice}")


def _sheet_rows(results: Any, formulas: Any) -> Iterator[SheetRow]:
    # The range that a sheet claims may be far larger or smaller than what it holds.
    results.reset_dimensions()
    formulas.reset_dimensions()
    rows = zip(results.iter_rows(max_col=MAX_COLUMNS), formulas.iter_rows(max_col=MAX_COLUMNS), strict=True)
    for number, (shown, typed) in enumerate(rows, 1):
        _check_length(number)
        yield SheetRow(number, tuple(map(_cell, shown, typed)))


def _cell(shown: Any, typed: Any) -> Cell:
    if shown.value is None:
        # A formula whose result is empty text has the type "str".
        unsaved = typed.data_type == "f" and shown.data_type != "str"
        return Formula(str(getattr(typed.value, "text", typed.value))) if unsaved else ""
    if type(shown.value) in {int, float}:
        return float(shown.value)
    return str(shown.value).strip()


def _check_length(number: int) -> None:
    if number > MAX_ROWS:
        raise Refusal(f"The chart runs past the limit of {MAX_ROWS:,} rows. Copy its filled rows into a new file.")
