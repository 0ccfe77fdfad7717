"""Decides whether a later entry depends on those that an undo takes out or brings back."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from bot.store.history import changes
from bot.store.models.journal import Change, Footprint, Need, Overflow
from bot.store.tables import OWNED


def _violated(need: Need, value: Any) -> bool:
    return need.at_least is None or not isinstance(value, int) or value < need.at_least


@dataclass
class UndoScope:
    """The rows, fields and claims that an undo changes."""

    # By row and field, the value that it will have.
    fields: dict[tuple[int, str], Any] = field(default_factory=dict)
    # The rows that are made or deleted, those that are edited, and those that any of them will refer to.
    rows: set[int] = field(default_factory=set)
    edited: set[int] = field(default_factory=set)
    pointed_at: set[int] = field(default_factory=set)
    # Each with its table.
    claims: set[tuple[str, str]] = field(default_factory=set)

    def add(self, footprint: Footprint, forward: bool) -> None:
        """Take in an entry that is brought back, if `forward`, or else one that is taken out."""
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
        """The scope without these shared changes, which have only passed from one entry to another."""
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

    def supports(self, later: Footprint) -> bool:
        """Whether the later entry depends on anything in this scope, and so cannot stand without it."""
        if not self.rows.isdisjoint(later.uses):
            return True
        for need in later.needs:
            if (need.row, need.field) in self.fields and _violated(need, self.fields[need.row, need.field]):
                return True
        own_changes = (change for change in later.changes if not change.inherited)
        return any(self._conflicts_with(change, later.overflows) for change in own_changes)

    def _conflicts_with(self, change: Change, overflows: Sequence[Overflow]) -> bool:
        if change.row in self.rows:
            return True
        for claim in change.claims:
            if (change.table, claim) in self.claims:
                return True
        if change.after is None:
            return change.row in self.edited or change.row in self.pointed_at
        for name in change.after:
            if (change.row, name) in self.fields and not _is_addition(change, name, overflows):
                return True
        return False


def _is_addition(change: Change, name: str, overflows: Sequence[Overflow]) -> bool:
    """Whether the change added to the field, perhaps as far as its cap, and did not overwrite it."""
    return name in change.added or any(each.row == change.row and each.field == name for each in overflows)
