"""The metadata that each table declares, which erasure, export, boards and undo work from.

Shared code therefore keeps no list that a new table could be missing from.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True, kw_only=True)
class TableMetadata:
    """A table's metadata: who may have its rows, which boards show them, and what undo must keep true of them."""

    # Who may have a whole row. Everyone else sees only what a card shows them.
    seen_by: Literal["gms", "player"]
    # Whether a numbered copy of an NPC gets one too.
    on_sheet: bool
    # For a row that its player may have: the column that leads to them, by way of a character or a domain.
    owner: str = ""
    # The columns of such a row that its player may not have.
    withheld: tuple[str, ...] = ()
    # The boards to bring up to date when any row changes.
    boards: tuple[str, ...] = ()
    # The topic of the live notice that shows one row.
    notice: str = ""
    # By field, the rules of a sheet that must still hold after it changes. Undo keeps to them.
    bound_by: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # The numbers, or mappings of numbers, that a service may add to with `Action.adds`.
    totals: tuple[str, ...] = ()
    # Those of the mappings that leave out whatever is 0.
    tallies: tuple[str, ...] = ()
    # Whether a service may use `Action.shares` on a row. A table that has totals allows it already.
    shared: bool = False
    # The lists that are only ever added to at the end. An entry that was set aside adds to them again as they then are.
    appended: tuple[str, ...] = ()
    # What is true of any row that play can reach, such as a total's cap. Undo keeps it true.
    holds: Callable[[Mapping[str, Any]], bool] | None = None
    # The field that a second card fills in. To undo, the two cards are one action.
    finished_by: str = ""

    @property
    def is_replayed(self) -> bool:
        """Whether undo follows these rows from entry to entry, as it must to check a rule or to pass a row on."""
        return bool(self.bound_by or self.totals or self.holds or self.shared)


GMS_ONLY = TableMetadata(seen_by="gms", on_sheet=False)
SHEET = TableMetadata(seen_by="player", on_sheet=True, owner="character_id")


@dataclass(frozen=True)
class Writer:
    """Marks a text column's type with whose words it holds. Erasure blanks a player's."""

    who: Literal["player", "gm", "bot"]
    # What erasure leaves in a column that cannot be blank. It may use the row's {id}.
    erased: str = ""
