"""Undo's handling of additions that stopped at a cap, such as the wounds of a blow that fells.

One stands after an earlier entry is undone if it is still enough to reach the cap.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.store.history import changes
from bot.store.history.legality import ReplayedRows
from bot.store.models.journal import Change, Footprint, Overflow


def _total(made: Sequence[Change], overflow: Overflow) -> Change | None:
    """The change that took the total to its cap."""
    for change in made:
        if change.row == overflow.row and change.before and change.after and overflow.field in change.after:
            return change
    return None


def is_whole(overflow: Overflow, made: Sequence[Change]) -> bool:
    """Whether the entry made the record itself, and moved the total in no other way. If not, it is an overwrite."""
    total = _total(made, overflow)
    record = next((change.after for change in made if change.row == overflow.record and change.before is None), None)
    if not (total and record):
        return False
    return all(record[field] == changes.difference(total, overflow.field) for field in overflow.record_fields)


def restated(footprint: Footprint, sheets: ReplayedRows) -> Footprint:
    """The entry with each such addition starting from the total that these sheets have."""
    for overflow in footprint.overflows:
        total = _total(footprint.changes, overflow)
        row = sheets.row(total) if total else None
        if total and row:
            more_room = (total.before or {})[overflow.field] - row[overflow.field]
            moved = [_with_more_room(change, overflow, more_room) for change in footprint.changes]
            footprint = replace(footprint, changes=tuple(moved))
    return footprint


def _with_more_room(change: Change, overflow: Overflow, more_room: int) -> Change:
    if change.row == overflow.row and change.before and overflow.field in change.before:
        return replace(change, before=change.before | {overflow.field: change.before[overflow.field] - more_room})
    if change.row == overflow.record and change.before is None and change.after:
        counts = {field: change.after[field] + more_room for field in overflow.record_fields}
        return replace(change, after=change.after | counts)
    return change


def fall_short(footprint: Footprint) -> bool:
    """Whether any of them, as restated, is too small to reach its cap, or starts there."""
    for overflow in footprint.overflows:
        total = _total(footprint.changes, overflow)
        if total and not 0 < changes.difference(total, overflow.field) <= overflow.amount:
            return True
    return False


def record_edits(old: Footprint, new: Footprint) -> list[Change]:
    """The edits that bring the records of a standing entry into line with how it has been restated."""
    if not old.overflows:
        return []
    records = {overflow.record for overflow in old.overflows}
    as_made = {change.row: change.after for change in old.changes if change.row in records}
    edits = []
    for change in new.changes:
        if change.row in as_made:
            edit = changes.between(change.table, change.row, as_made[change.row], change.after)
            if edit:
                edits.append(edit)
    return edits
