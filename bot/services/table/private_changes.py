"""Gives a sheet's numbers as the other players know them, without the changes that were made in private.

An item or a spell is a row with an audience of its own. A number has none, so the journal is asked who heard of each
change to it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import select

from bot.services.spine.context import Context, R
from bot.store.history import changes, edit_filter
from bot.store.history.bulk_edits import batches
from bot.store.models.abilities import Ability
from bot.store.models.audiences import GMS, PUBLIC
from bot.store.models.base import Row
from bot.store.models.items import Item
from bot.store.models.journal import Change, Entry, EventRow

# A card that changes a number shows its new value. For these it shows only the amount that was added.
_TOLD_AS_AN_AMOUNT = {"points"}
_COLUMNS: dict[type[Row], Sequence[str]] = {
    Ability: ("ranks",),
    Item: ("name", "value", "strong", "ranged", "quality", "worn", "quantity"),
}


class PublicCopies:
    """Copies of some rows as they were before any private change that is still a secret.

    Finding those changes reads the journal, so ask for all of a sheet's rows at once. `numbers` are the columns that
    are wanted of a character.
    """

    def __init__(self, ctx: Context, rows: Sequence[Row], *numbers: str) -> None:
        self._copies: dict[int, Any] = {row.id: changes.replica(row) for row in rows}
        columns = {row.id: _COLUMNS.get(type(row), numbers) for row in rows}
        told: set[tuple[int, str]] = set()
        for change, was_public in _changes_newest_first(ctx, rows, sorted(set().union(*columns.values()))):
            for field in change.after or ():
                if field.partition(".")[0] not in columns[change.row] or (change.row, field) in told:
                    continue
                if not was_public:
                    _take_back(self._copies[change.row], change, field)
                elif not (field in _TOLD_AS_AN_AMOUNT and field in change.added):
                    told.add((change.row, field))

    def of(self, row: R) -> R:
        copy: R = self._copies[row.id]
        return copy


def _take_back(copy: Row, change: Change, field: str) -> None:
    """Reverse the change to one field of the copy.

    A mapping's field is named as in `skills.Climb`, and was None if the mapping lacked it.
    """
    column, _, key = field.partition(".")
    before = (change.before or {})[field]
    if field in _TOLD_AS_AN_AMOUNT:
        setattr(copy, column, getattr(copy, column) - changes.difference(change, field))
    elif key:
        setattr(copy, column, _with_value(getattr(copy, column), key, before))
    else:
        setattr(copy, column, before)


def _with_value(mapping: Mapping[str, Any], key: str, value: Any) -> dict[str, Any]:
    changed = {**mapping, key: value}
    if value is None:
        del changed[key]
    return changed


def _changes_newest_first(ctx: Context, rows: Sequence[Row], columns: Sequence[str]) -> Iterator[tuple[Change, bool]]:
    """The standing edits of these rows that may touch the columns, and whether each was made in the open.

    There are none unless one was private. Most entries are public, so that is asked first, of the private ones alone.
    """
    if not rows:
        return
    ours = ctx.campaign.id
    ids = {row.id for row in rows}
    query = select(Entry.number, Entry.footprint, Entry.undid, Entry.redid).where(
        Entry.campaign_id == ours, Entry.undone_by.is_(None), edit_filter.edits(ctx.session, sorted(ids), columns)
    )
    private = select(EventRow.entry).where(EventRow.campaign_id == ours, EventRow.audience != PUBLIC)
    found = list(ctx.session.execute(query.where(Entry.number.in_(private))))
    if found:
        found += ctx.session.execute(query.where(Entry.number.not_in(private)))
    entries = [each for each in found if not (each.undid or each.redid)]
    # An entry that a close has brought back has a later place in the order of play than its number gives it.
    entries.sort(key=lambda each: each.footprint.place or (each.number, 0), reverse=True)
    public = _public_entries(ctx, [each.number for each in entries])
    for entry in entries:
        for change in entry.footprint.changes:
            if change.row in ids and change.before and change.after:
                yield change, entry.number in public


def _public_entries(ctx: Context, numbers: Sequence[int]) -> set[int]:
    """Those that the table heard whole. A close, which tells each player something of their own, is not one."""
    heard: dict[int, set[int]] = defaultdict(set)
    ours = select(EventRow.entry, EventRow.audience).where(EventRow.campaign_id == ctx.campaign.id)
    for batch in batches(numbers):
        for number, audience in ctx.session.execute(ours.where(EventRow.entry.in_(batch))):
            heard[number].add(audience)
    # The GMs may have a copy of a public event, with a hidden NPC's numbers in it.
    return {number for number, audiences in heard.items() if audiences - {GMS} == {PUBLIC}}
