"""Writes a ledger as CSV files."""

import codecs
import csv
import io
from collections.abc import Sequence

from bot.services.economy.ledger import Ledger


def _row(cells: Sequence[object]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerow(cells)
    return out.getvalue().encode()


def spreadsheets(book: Ledger, limit: int) -> list[bytes]:
    """Write the ledger in as few files of at most `limit` bytes as will hold it.

    Each has a byte order mark, without which Excel misreads accents.
    """
    head = codecs.BOM_UTF8 + _row(["Turn", "Kind", "Line", "Amount", "Treasury"])
    parts = [bytearray(head)]
    balance = 0
    for line in book.lines:
        balance += line.amount
        # A leading apostrophe keeps a spreadsheet from running the text as a formula.
        label = f"'{line.label}" if line.label.startswith(("=", "+", "-", "@", "＝")) else line.label
        row = _row([line.turn, line.kind, label, line.amount, balance])
        if len(parts[-1]) + len(row) > limit:
            parts.append(bytearray(head))
        parts[-1] += row
    return [bytes(part) for part in parts]
