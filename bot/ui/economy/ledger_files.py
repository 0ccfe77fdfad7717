"""A ledger as a spreadsheet."""

import codecs
import csv
import io
from collections.abc import Sequence
from itertools import accumulate

from bot.services.economy.ledger import Ledger


def _row(cells: Sequence[object]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerow(cells)
    return out.getvalue().encode()


def spreadsheets(book: Ledger, limit: int) -> list[bytes]:
    """As few CSV files as keep within the limit. Each has a byte order mark, without which Excel misreads accents."""
    head = codecs.BOM_UTF8 + _row(["Turn", "Kind", "Line", "Amount", "Treasury"])
    parts = [bytearray(head)]
    for line, held in zip(book.lines, accumulate(line.amount for line in book.lines), strict=True):
        # A leading apostrophe keeps a spreadsheet from running the text as a formula.
        label = f"'{line.label}" if line.label.startswith(("=", "+", "-", "@", "＝")) else line.label
        row = _row([line.turn, line.kind, label, line.amount, held])
        if len(parts[-1]) + len(row) > limit:
            parts.append(bytearray(head))
        parts[-1] += row
    return [bytes(part) for part in parts]
