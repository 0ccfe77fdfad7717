"""The export's numbered formats, and the step from each to the next.

A step changes a whole export in place, as plain JSON. It imports no model, since those go on changing, and once it is
released it is never edited.
"""

from collections.abc import Callable
from typing import Any

from bot.store.formats import to_format_2

Document = dict[str, Any]

# The first takes format 1 to format 2.
STEPS: tuple[Callable[[Document], None], ...] = (to_format_2.upgrade,)
CURRENT = len(STEPS) + 1


def upgrade(document: Document, version: int) -> None:
    for step in STEPS[version - 1 :]:
        step(document)
