"""What each table says of itself, so that shared code keeps no list that a new table could be missing from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Declared:
    # Who may have a whole row. Everyone else sees only what a card shows them.
    seen_by: Literal["gms", "player"]
    # Whether a numbered copy of an NPC gets one too.
    on_sheet: bool
    # For a row that its player may have: the column that leads to them, by way of a character or a domain.
    owner: str = ""
    # The boards to bring up to date when any row changes.
    boards: tuple[str, ...] = ()
    # The topic of the live notice that shows one row.
    notice: str = ""
    # By field, the rules of a sheet that must still hold after it changes. Undo keeps to them.
    bound_by: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


GMS_ONLY = Declared(seen_by="gms", on_sheet=False)
SHEET = Declared(seen_by="player", on_sheet=True, owner="character_id")


@dataclass(frozen=True)
class Writer:
    """Marks a text column's type with whose words it holds. Erasure blanks a player's."""

    who: Literal["player", "gm", "bot"]
    # What erasure leaves in a column that cannot be blank. It may use the row's {id}.
    erased: str = ""
