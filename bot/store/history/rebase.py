"""Restates an entry's changes for a past that is no longer the one in which they were made.

So the standing entries always add up exactly: each one's `before` is what those ahead of it left.
"""

from dataclasses import replace

from bot.store.history import changes, overflows
from bot.store.history.legality import Sheets
from bot.store.models.journal import Change, Footprint, Values
from bot.store.tables import OWNED


def added_to(change: Change, row: Values) -> Change:
    """The change, with its additions made to the totals that the row has."""
    before, after = dict(change.before or {}), dict(change.after or {})
    for field in change.added:
        before[field] = changes.value_in(row, field)
        total = (before[field] or 0) + changes.difference(change, field)
        after[field] = (total or None) if field.partition(".")[0] in OWNED[change.table].declared.tallies else total
    return replace(change, before=before, after=after)


class SharedChanges:
    """The shared changes of entries that are going, each for the next entry that would have made it too."""

    def __init__(self) -> None:
        self._left: dict[tuple[int, str], Change] = {}

    def leave(self, footprint: Footprint) -> None:
        shared = {(need.row, need.field) for need in footprint.needs if need.shared}
        for change in footprint.changes:
            table, row, before, after = change.table, change.row, change.before, change.after
            if before is None and after and (row, "") in shared:
                blank = after | dict.fromkeys(OWNED[table].declared.totals, 0)
                self._left[row, ""] = replace(change, after=blank, inherited=True)
            elif before and after:
                for field in (each for each in after if (row, each) in shared):
                    self._left[row, field] = Change(
                        table, row, {field: before[field]}, {field: after[field]}, inherited=True
                    )

    def rebase(self, footprint: Footprint, sheets: Sheets) -> Footprint:
        """Play an entry on the sheets, and give its footprint as it was played."""
        footprint = overflows.restated(footprint, sheets)
        self.leave(replace(footprint, changes=tuple(each for each in footprint.changes if each.inherited)))
        own = [each for each in footprint.changes if not each.inherited]
        played = []
        sheets.begin()
        for need in (each for each in footprint.needs if each.shared):
            left = self._left.get((need.row, need.field))
            if left and _is_lacking(left, sheets.row(left)) and not any(_overlap(left, each) for each in own):
                played.append(left)
                sheets.apply(left)
        for change in own:
            row = sheets.row(change)
            played.append(added_to(change, row) if change.added and row else change)
            sheets.apply(played[-1])
        return replace(footprint, changes=tuple(played))


def _is_lacking(left: Change, row: Values | None) -> bool:
    if left.before is None or row is None:
        return left.before is row
    return all(row[field] == value for field, value in left.before.items())


def _overlap(left: Change, own: Change) -> bool:
    return own.row == left.row and (own.before is None or bool(own.before.keys() & (left.before or {}).keys()))
