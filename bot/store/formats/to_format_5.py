"""Format 5 adds house rules, events with choices, the GMs' plans, and the columns that those need."""

from collections.abc import Callable, Iterable, MutableMapping
from typing import Any

Json = dict[str, Any]
Notes = MutableMapping[Any, Any]

NEW_TABLES = ("house_rules", "stored_dice", "questions", "gm_plans")
# By table, each new column with the value that old rows have.
NEW_COLUMNS: dict[str, Json] = {
    "characters": {"numbers": {}},
    "holdings": {"quantity": 1},
    "castings": {"drawn": ""},
    "orders": {"question_id": None, "option": None},
    "projects": {"pace": 0},
}


def upgrade(
    document: Json, keep: Callable[[Iterable[Json]], object] = list, notes: Callable[..., Notes] = dict
) -> None:
    rows = document["rows"]
    for table in NEW_TABLES:
        rows[table] = keep(())
    for table, columns in NEW_COLUMNS.items():
        for row in rows[table]:
            row.update(columns)
    for entry in document["journal"]:
        upgrade_footprint(entry["footprint"])


def upgrade_footprint(footprint: Json) -> None:
    """Gives the new columns to each row that the entry made or removed."""
    for change in footprint["changes"]:
        is_a_whole_row = change["before"] is None or change["after"] is None
        if is_a_whole_row and change["table"] in NEW_COLUMNS:
            (change["before"] or change["after"]).update(NEW_COLUMNS[change["table"]])
