"""Brings back the entries that were set aside when a close was undone, on top of the month as it has now closed."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select, union_all
from sqlalchemy.orm import Session

from bot.store import coin
from bot.store.history import changes, treasuries
from bot.store.history.bulk_edits import BulkEdits
from bot.store.history.dependencies import UndoScope
from bot.store.history.legality import ReplayedRows, SheetJudge
from bot.store.history.order import EntryData
from bot.store.history.rebase import added_to
from bot.store.history.row_writer import JournalMismatch, RowWriter
from bot.store.models.base import Base
from bot.store.models.campaigns import Campaign
from bot.store.models.declared import GMS_ONLY
from bot.store.models.journal import Change, Entry, Footprint, Need
from bot.store.tables import OWNED, ROWS


class Resumption:
    """Replays the set-aside entries after a close. `back` then has those that fitted, and `lost` the rest."""

    def __init__(
        self, session: Session, campaign: Campaign, judge: SheetJudge, close: int, waiting: Sequence[EntryData]
    ) -> None:
        self._session, self._campaign = session, campaign
        self._close = close
        self._waiting = waiting
        self._sheets = ReplayedRows.now(session, campaign, judge)
        ids = union_all(*(select(model.id).where(model.campaign_id == campaign.id) for model in ROWS))
        self._rows: set[int] = set(session.scalars(ids))
        self._writer = RowWriter(session, campaign, (change for each in waiting for change in each.footprint.changes))
        self._claims: dict[str, set[str]] = {}
        self._dropped = UndoScope()
        self.back: list[EntryData] = []
        self.lost: list[EntryData] = []

    def run(self) -> None:
        """Bring each entry back whole if it fits, and otherwise leave it undone."""
        rewrites = BulkEdits(self._campaign.id)
        for entry in self._waiting:
            footprint = replace(entry.footprint, waits_for=0)
            try:
                played = self._fitted(footprint)
                self._make(played)
            except JournalMismatch:
                self._dropped.add(footprint, forward=False)
                self.lost.append(entry)
                rewrites.set(Entry, (entry.number,), footprint=footprint)
            else:
                self.back.append(entry)
                played = replace(played, place=(self._close, len(self.back)))
                rewrites.set(Entry, (entry.number,), undone_by=None, footprint=played)
        rewrites.write(self._session)

    def _fitted(self, footprint: Footprint) -> Footprint:
        """The entry restated on the rows as they now are. Raises Mismatch if it does not fit them."""
        made = {change.row for change in footprint.changes if change.before is None}
        already_there = made & self._rows
        missing = set(footprint.uses) - self._rows - made
        if self._dropped.supports(footprint) or already_there or missing:
            raise JournalMismatch
        sheets = self._sheets.copy()
        restated = []
        if footprint.balances:
            footprint = treasuries.balanced(footprint, coin.sums(self._session, self._campaign.id))
        for change in footprint.changes:
            restated.append(change if change.before is None else self._restated(change, sheets))
            sheets.apply(restated[-1])
        played = replace(footprint, changes=tuple(each for each in restated if each.before != each.after))
        # A rule that the GM had already overruled is not this entry's doing.
        if sheets.broken(played) - self._sheets.broken(played):
            raise JournalMismatch
        if not all(map(self._is_met, footprint.needs)):
            raise JournalMismatch
        return played

    def _is_met(self, need: Need) -> bool:
        if need.exactly is not None:
            row = self._writer.get(need.table, need.row)
            return row is not None and changes.checksum(row, need.field) == need.exactly
        held = (rows[need.row] for rows in self._sheets.tables.values() if need.row in rows)
        return not need.at_least or all((changes.value_in(row, need.field) or 0) >= need.at_least for row in held)

    def _restated(self, change: Change, sheets: ReplayedRows) -> Change:
        found = self._writer.get(change.table, change.row)
        row = sheets.row(change)
        if not row:
            if found is None:
                raise JournalMismatch
            row = changes.values_of(found)
        if change.after is None:
            # Using up the last of a stack must not take with it those that the correction added.
            if row.get("quantity") != (change.before or {}).get("quantity"):
                raise JournalMismatch
            return replace(change, before=row)
        before = {field: changes.value_in(row, field) for field in change.after}
        declared = OWNED[change.table].declared if change.table in OWNED else GMS_ONLY
        restated = added_to(change, row)
        after = dict(restated.after or {})
        for field, old in (change.before or {}).items():
            if field in declared.appended and after[field][: len(old)] == old:
                after[field] = before[field] + after[field][len(old) :]
                continue
            # A value that was worked out from the old one would wipe out the correction.
            derived = field.partition(".")[0] in declared.totals or isinstance(old, list)
            if derived and before[field] != old and field not in (*change.added, *change.stated):
                raise JournalMismatch
        return replace(restated, before=before, after=after)

    def _held(self, table: str) -> set[str]:
        """The claims that the table's rows hold, such as their names."""
        if table not in self._claims:
            model = OWNED[table]
            rows = self._session.scalars(select(model).where(model.campaign_id == self._campaign.id))
            self._claims[table] = {claim for row in rows for claim in row.claims()}
        return self._claims[table]

    def _claims_of(self, footprint: Footprint) -> list[tuple[str, str]]:
        """The claims now held by the rows whose claims this entry changes, each with its table."""
        claims = []
        for table, row_id in {(each.table, each.row) for each in footprint.changes if each.claims}:
            row = self._writer.get(table, row_id)
            if row:
                claims += [(table, claim) for claim in row.claims()]
        return claims

    def _made(self, footprint: Footprint) -> list[Base]:
        rows = [self._writer.get(each.table, each.row) for each in footprint.changes if each.before is None]
        return [row for row in rows if row]

    def _make(self, played: Footprint) -> None:
        """Apply the entry's changes. If they clash with what is there, take them back and raise Mismatch."""
        held = {each.table: self._held(each.table) for each in played.changes if each.claims}
        old = self._claims_of(played)
        for change in played.changes:
            self._writer.put(change)
        new = self._claims_of(played)
        try:
            if any(claim in held[table] for table, claim in set(new) - set(old)):
                raise JournalMismatch
            self._writer.check_references(played.changes)
            if not all(row.fits(self._session) for row in self._made(played)):
                raise JournalMismatch
        except JournalMismatch:
            for change in reversed(played.changes):
                self._writer.put(changes.inverse(change))
            raise
        for table, claim in old:
            held[table].discard(claim)
        for table, claim in new:
            held[table].add(claim)
        self._sheets.play(played)
        # The rows that it made come into the set, and those that it deleted leave it.
        self._rows ^= {each.row for each in played.changes if each.before is None or each.after is None}
