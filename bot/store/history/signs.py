"""What an entry's stored footprint must say if the entry is to matter, since parsing it costs ten times as much.

A sign may turn up in an entry that does not matter, but is never missing from one that does. An early migration wrote
its JSON with spaces.
"""

import re
from collections.abc import Collection, Iterable

Sign = re.Pattern[str]

ANYTHING: Sign = re.compile("")
ANY_CLAIM: Sign = re.compile(r'"claims": ?\["')

# Past this, parsing every entry is quicker than looking for the rows.
_MOST_ROWS = 100


def of_tables(tables: Iterable[str]) -> Sign:
    """It changes a row of one of these."""
    return re.compile(f'"table": ?"(?:{"|".join(tables)})"')


def of_rows(rows: Collection[int]) -> Sign:
    """It changes one of these, or needs one of their fields."""
    return _one_of('"row": ?', rows)


def of_using(rows: Collection[int]) -> Sign:
    return _one_of(r'"uses": ?\[[\d, ]*\b', rows)


def _one_of(opening: str, rows: Collection[int]) -> Sign:
    return ANYTHING if len(rows) > _MOST_ROWS else re.compile(rf"{opening}(?:{'|'.join(map(str, sorted(rows)))})\b")
