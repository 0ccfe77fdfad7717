"""The export's numbered formats, and the step from each to the next.

A step changes a whole export in place, as plain JSON. The tables and the journal may be on disk, so it changes each
item as it comes to it, and makes long lists with `keep` and long mappings with `notes`. It imports no model, since
those go on changing, and once it is released it is never edited.
"""

from collections.abc import Callable
from typing import Any

from bot.store.formats import to_format_2, to_format_3, to_format_4, to_format_5
from bot.store.formats.spool import Spool

Document = dict[str, Any]

# The first takes format 1 to format 2.
STEPS: tuple[Callable[..., None], ...] = (
    to_format_2.upgrade,
    to_format_3.upgrade,
    to_format_4.upgrade,
    to_format_5.upgrade,
)
CURRENT = len(STEPS) + 1


def upgrade(document: Document, version: int, spool: Spool) -> None:
    with spool.editing():
        for step in STEPS[version - 1 :]:
            step(document, spool.keep, spool.notes)
