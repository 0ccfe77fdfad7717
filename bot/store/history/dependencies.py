"""Whether a later entry rests on the ones that an undo moves."""

from collections.abc import Collection, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from bot.store.history import changes, signs
from bot.store.models.journal import Change, Footprint, Need
from bot.store.tables import OWNED


def _violated(need: Need, value: Any) -> bool:
    return need.at_least is None or not isinstance(value, int) or value < need.at_least


@dataclass
class UndoScope:
    """What is about to move: fields with the values that they will have, rows that come or go, and claims."""

    fields: dict[tuple[int, str], Any] = field(default_factory=dict)
    rows: set[int] = field(default_factory=set)
    edited: set[int] = field(default_factory=set)
    pointed_at: set[int] = field(default_factory=set)
    claims: set[tuple[str, str]] = field(default_factory=set)

    def add(self, footprint: Footprint, forward: bool) -> None:
        for change in footprint.changes:
            self.claims.update((change.table, claim) for claim in change.claims)
            # A row can only come back, or point somewhere again, if what it points at is still there.
            self.pointed_at |= changes.referred_to(change.table, change.after if forward else change.before)
            if change.before is None or change.after is None:
                self.rows.add(change.row)
                continue
            self.edited.add(change.row)
            for name, value in (change.after if forward else change.before).items():
                self.fields.setdefault((change.row, name), value)

    def settled(self, shared: Sequence[Change]) -> "UndoScope":
        """What still moves once these have only passed from one entry to another."""
        if not shared:
            return self
        rest = deepcopy(self)
        for change in shared:
            if change.before is None:
                rest.rows.discard(change.row)
                rest.edited.add(change.row)
                rest.fields.update({(change.row, name): 0 for name in OWNED[change.table].declared.totals})
            else:
                for name in change.before:
                    rest.fields.pop((change.row, name), None)
        return rest

    def telltales(self) -> list[signs.Sign]:
        """Any entry that this supports shows one of these."""
        rows = self.rows | self.edited | self.pointed_at
        return [
            *([signs.of_rows(rows)] if rows else []),
            *([signs.of_using(self.rows)] if self.rows else []),
            *([signs.ANY_CLAIM] if self.claims else []),
        ]

    def supports(self, later: Footprint) -> bool:
        if self.rows.intersection(later.uses):
            return True
        for need in later.needs:
            if (need.row, need.field) in self.fields and _violated(need, self.fields[need.row, need.field]):
                return True
        moving: Collection[tuple[int, str]] = self.fields
        if later.overflows:
            moving = self.fields.keys() - {(each.row, each.field) for each in later.overflows}
        return any(
            change.row in self.rows
            or (change.after is None and (change.row in self.edited or change.row in self.pointed_at))
            or any((change.row, name) in moving and name not in change.added for name in change.after or ())
            or any((change.table, claim) in self.claims for claim in change.claims)
            for change in later.changes
            if not change.inherited
        )
