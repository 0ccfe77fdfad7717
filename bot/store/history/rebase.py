"""Restates an entry's changes for a past that is no longer the one in which they were made.

So the standing entries always add up exactly: each one's `before` is what those ahead of it left.
"""

from dataclasses import replace

from bot.store.history import changes, overflows
from bot.store.history.legality import ReplayedRows
from bot.store.models.journal import Change, Footprint, Values
from bot.store.tables import OWNED


def added_to(change: Change, row: Values) -> Change:
    """The change, with its additions made to the totals that the row has."""
    before, after = dict(change.before or {}), dict(change.after or {})
    for field in change.added:
        before[field] = changes.value_in(row, field)
        total = (before[field] or 0) + changes.difference(change, field)
        is_a_tally = field.partition(".")[0] in OWNED[change.table].declared.tallies
        # A tally drops a key that has come to nothing.
        after[field] = None if is_a_tally and not total else total
    return replace(change, before=before, after=after)


class SharedChanges:
    """Holds the shared changes of entries that are going, for the next entry that would have made each to inherit."""

    def __init__(self) -> None:
        self._left: dict[tuple[int, str], Change] = {}

    def leave(self, footprint: Footprint) -> None:
        """Keep this entry's shared changes. A row that it made is kept under the field "", with its totals at 0."""
        shared = {(need.row, need.field) for need in footprint.needs if need.shared}
        for change in footprint.changes:
            table, row, before, after = change.table, change.row, change.before, change.after
            if before is None and after and (row, "") in shared:
                blank = after | dict.fromkeys(OWNED[table].declared.totals, 0)
                self._left[row, ""] = replace(change, after=blank, inherited=True)
            elif before and after:
                for field in after:
                    if (row, field) in shared:
                        old, new = {field: before[field]}, {field: after[field]}
                        self._left[row, field] = Change(table, row, old, new, inherited=True)

    def rebase(self, footprint: Footprint, sheets: ReplayedRows) -> Footprint:
        """Play an entry on the sheets, and give its footprint as it was played."""
        footprint = overflows.restated(footprint, sheets)
        inherited = tuple(change for change in footprint.changes if change.inherited)
        if inherited:
            self.leave(replace(footprint, changes=inherited))
        own = [change for change in footprint.changes if not change.inherited]
        played = []
        sheets.begin()
        for need in footprint.needs:
            left = self._left.get((need.row, need.field)) if need.shared else None
            if left and _is_lacking(left, sheets.row(left)) and not any(_overlap(left, each) for each in own):
                played.append(left)
                sheets.apply(left)
        for change in own:
            row = sheets.row(change)
            restated = added_to(change, row) if change.added and row else change
            played.append(restated)
            sheets.apply(restated)
        return replace(footprint, changes=tuple(played))


def _is_lacking(left: Change, row: Values | None) -> bool:
    """Whether the row is still as it was before the shared change, which for a new row means missing."""
    if left.before is None or row is None:
        return left.before is None and row is None
    return all(row[field] == value for field, value in left.before.items())


def _overlap(left: Change, own: Change) -> bool:
    """Whether an entry's own change makes the shared change's row, or touches its field."""
    if own.row != left.row:
        return False
    return own.before is None or not own.before.keys().isdisjoint(left.before or {})
