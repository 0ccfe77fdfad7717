"""Plans an undo, by working out which entries must go together, and carries it out.

A campaign is the sum of its standing entries, in order. An undo takes some of them out and may bring others back,
so undoing an undo is the same step with the two lists swapped.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from pydantic import ValidationError
from sqlalchemy.orm import Session

from bot.store import coin
from bot.store.history import changes, order, overflows, treasuries
from bot.store.history.bulk_edits import BulkEdits
from bot.store.history.dependencies import UndoScope
from bot.store.history.legality import BOUND, ReplayedRows, SheetJudge
from bot.store.history.order import EntryData
from bot.store.history.rebase import SharedChanges
from bot.store.history.row_writer import JournalMismatch, RowWriter
from bot.store.models.campaigns import Campaign
from bot.store.models.domains import LedgerLine
from bot.store.models.journal import Change, Entry, Footprint
from bot.store.tables import OWNED
from rules.errors import Refusal

MAX_ENTRIES = 500

# The tables that a replay keeps its own count of: the ledger, and whatever is on a sheet.
_COUNTED = {LedgerLine.__tablename__, *(model.__tablename__ for model in BOUND)}


@dataclass(frozen=True)
class UndoPlan:
    """The entries that an undo takes out and brings back, and the changes to rows that this comes to."""

    target: EntryData
    # The entries to take out, and those to bring back.
    down: list[EntryData] = field(default_factory=list)
    up: list[EntryData] = field(default_factory=list)
    # Those of `down` that followed a close which is going, each with the turn that they wait for.
    aside: dict[EntryData, int] = field(default_factory=dict)
    # Entries that an earlier undo set aside, for a close that can now never come.
    abandoned: list[EntryData] = field(default_factory=list)
    # First cards that stand, since they began other things too. What the target finished waits again.
    unfinished: list[EntryData] = field(default_factory=list)
    # Entries that will stand on a different past, with their footprints as they will then be.
    rebased: dict[EntryData, Footprint] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)


@dataclass(frozen=True)
class _Shifted:
    """An entry that has been taken out or brought back by some undo, or by those after it."""

    entry: EntryData
    # Whether it stood before the first of them, and the number of the last to move it.
    stood: bool
    last_undo: int


def _rows_finished(footprint: Footprint) -> set[int]:
    """The rows that were waiting until this entry finished them, such as an attack that it resisted."""
    finished = set()
    for change in footprint.changes:
        if change.before and change.after and change.table in OWNED:
            column = OWNED[change.table].declared.finished_by
            if column in change.before and change.before[column] is None:
                finished.add(change.row)
    return finished


def _rows_begun(footprint: Footprint) -> set[int]:
    """The rows that this entry made, of the kinds that a later one may finish."""
    made = [change for change in footprint.changes if change.before is None and change.table in OWNED]
    return {change.row for change in made if OWNED[change.table].declared.finished_by}


def _first_cards(session: Session, campaign_id: int, targets: Sequence[EntryData]) -> Iterator[tuple[EntryData, bool]]:
    """Each entry that began what a target finished, and whether that was all that it began."""
    sought = {row for target in targets for row in _rows_finished(target.footprint)}
    if not sought:
        return
    latest = max(target.number for target in targets)
    for entry in order.numbered(session, campaign_id, range(latest - 1, 0, -1)):
        begun = _rows_begun(entry.footprint)
        if begun & sought:
            yield entry, begun <= sought
            sought -= begun
            if not sought:
                return


def _entries_meant(
    session: Session, campaign_id: int, picked: Sequence[EntryData]
) -> tuple[set[EntryData], set[EntryData]]:
    """The entries that the GM means to take out, and to bring back. An undo is only ever picked alone."""
    target = picked[0]
    if not target.is_undo:
        first_cards = [entry for entry, began_no_more in _first_cards(session, campaign_id, picked) if began_no_more]
        return {*picked, *first_cards}, set()
    down = {entry for entry in order.entries(session, campaign_id, target.redid) if not entry.undone_by}
    still_undone = [entry for entry in order.entries(session, campaign_id, target.undid) if entry.undone_by]
    # What is set aside comes back only with a close of its turn.
    up = {entry for entry in still_undone if not entry.footprint.waits_for}
    for turn in {order.closed_turn(entry.footprint) for entry in still_undone}:
        if turn:
            up.update(order.waiting(session, campaign_id, turn))
    if not down and not up:
        raise Refusal(f"What #{target.number} did has since been reversed, so there is nothing to undo.")
    return down, up


class _Replay:
    """Plays the journal on from the first entry that moves, both as it stands and as it would after the undo.

    Sheets and treasuries are the same in both until an entry moves that changed them, and are only kept from there on.
    """

    def __init__(self, session: Session, campaign: Campaign, judge: SheetJudge, target: EntryData) -> None:
        self._session, self._campaign = session, campaign
        self.plan = UndoPlan(target)
        self.as_is = ReplayedRows(campaign, judge, {})
        self.would_be = ReplayedRows(campaign, judge, {})
        self._scope = UndoScope()
        self._shared = SharedChanges()
        # The latest close that is going.
        self._reopened: EntryData | None = None
        # The treasuries as they would be, and the entries that come back, restated on them.
        self._held = Counter[int]()
        self._returned: list[Footprint] = []
        # Edits to rows that standing entries made, where those entries have been restated.
        self._record_edits: list[Change] = []
        # Whether sheets and treasuries are being kept yet.
        self._counting = False

    def _count_from(self, entry: EntryData) -> None:
        """If this is the first to move a sheet or a treasury, work out how they stood just before it."""
        if self._counting or not any(change.table in _COUNTED for change in entry.footprint.changes):
            return
        session, campaign = self._session, self._campaign
        sheets = ReplayedRows.now(session, campaign, self.as_is.judge)
        held = coin.sums(session, campaign.id)
        for later in order.since(session, campaign, entry.place[0], backwards=True):
            if later.stands and later.place >= entry.place:
                sheets.rewind(later.footprint)
                held.subtract(treasuries.moved(later.footprint))
        self._counting = True
        self.as_is = sheets
        self.would_be = sheets.copy()
        self._held = held
        if entry.stands:
            self.as_is.play(entry.footprint)

    def _is_later_play(self, entry: EntryData) -> bool:
        """Whether the entry was played after a close that is going.

        Taking back a redone close leaves alone whatever was done while its turn was open again.
        """
        target = self.plan.target
        if self._reopened and self._reopened.number in target.redid:
            return entry.number in target.redid or entry.number > target.number
        return self._reopened is not None

    def standing(self, entry: EntryData, must_go: bool) -> None:
        """Play an entry that stands now, and take it out if it must go or can no longer stand."""
        self.as_is.play(entry.footprint)
        follows_a_close = self._is_later_play(entry) and not entry.final
        if follows_a_close and entry.footprint.changes:
            must_go = True
        if must_go or not self._can_stand(entry):
            self._take_out(entry, follows_a_close)
        elif self._counting:
            self._held.update(treasuries.moved(entry.footprint))

    def _take_out(self, entry: EntryData, follows_a_close: bool) -> None:
        self._count_from(entry)
        self._scope.add(entry.footprint, forward=False)
        self._shared.leave(entry.footprint)
        self.plan.down.append(entry)
        if len(self.plan.down) > MAX_ENTRIES:
            raise Refusal(
                f"Too many later entries rest on #{self.plan.target.number}: one undo takes {MAX_ENTRIES} at most. "
                "Set things right with /gm set, or undo a later entry first."
            )
        if turn := order.closed_turn(entry.footprint):
            self._reopened = entry
            for returning in self.plan.up:
                if order.closed_turn(returning.footprint) == turn:
                    raise Refusal(
                        f"The turn that #{returning.number} closed has been closed again. Undo #{entry.number} first."
                    )
        elif follows_a_close and self._reopened:
            self.plan.aside[entry] = order.closed_turn(self._reopened.footprint)

    def _can_stand(self, entry: EntryData) -> bool:
        """Whether the entry holds without those that are going. If it does, it is restated on its new past."""
        footprint = entry.footprint
        if not self._counting:
            return not self._scope.supports(footprint)
        if treasuries.balanced(footprint, self._held) != footprint:
            return False
        played = self._shared.rebase(footprint, self.would_be)
        scope = self._scope.settled(_inheritance_changed(footprint, played))
        broken = self.would_be.broken(played)
        if broken:
            broken -= self.as_is.broken(footprint)
        if broken or scope.supports(played) or overflows.fall_short(played):
            self.would_be.take_back()
            return False
        self._scope = scope
        if played != footprint:
            self.plan.rebased[entry] = played
        if edits := overflows.record_edits(footprint, played):
            self._record_edits += edits
            self._scope.add(Footprint(tuple(edits)), forward=True)
        return True

    def returning(self, entry: EntryData, shifted: Sequence[_Shifted]) -> None:
        """Play an entry that the undo brings back, or refuse if it no longer fits."""
        self._count_from(entry)
        footprint = treasuries.balanced(entry.footprint, self._held)
        self._held.update(treasuries.moved(footprint))
        played = self._shared.rebase(footprint, self.would_be)
        self.plan.rebased[entry] = played
        self._returned.append(played)
        _check_foundation(entry, shifted, self.plan, self.would_be)
        if overflows.fall_short(played):
            raise Refusal(f"#{entry.number} would no longer do what it did, so it cannot come back. Play it again.")
        self._scope.add(played, forward=True)
        self.plan.up.append(entry)

    def finish(self) -> UndoPlan:
        """Fill in the plan's changes. Sheets go straight to their new state, and other rows go change by change."""
        in_order: list[Change] = []
        for entry in reversed(self.plan.down):
            in_order += map(changes.inverse, reversed(entry.footprint.changes))
        in_order += self._record_edits
        for footprint in self._returned:
            in_order += footprint.changes
        self.plan.changes.extend(self.as_is.changes_to(self.would_be))
        self.plan.changes.extend(change for change in in_order if change.table not in self.as_is.tables)
        return self.plan


def _inheritance_changed(old: Footprint, new: Footprint) -> list[Change]:
    """The inherited changes that an entry has lost or gained by being restated."""
    lost = [change for change in old.changes if change.inherited and change not in new.changes]
    gained = [change for change in new.changes if change.inherited and change not in old.changes]
    return lost + gained


def plan(
    session: Session, campaign: Campaign, target: EntryData, judge: SheetJudge, along_with: Iterable[EntryData] = ()
) -> UndoPlan:
    """Plan to undo the target, the standing entries `along_with` it, and every later entry that rests on them."""
    picked = [target, *along_with]
    down, up = _entries_meant(session, campaign.id, picked)
    start = min(entry.place[0] for entry in down | up)
    undos = {entry.undone_by or 0 for entry in up}
    shifted_since = {number: _shifted(session, campaign.id, number) for number in undos}
    replay = _Replay(session, campaign, judge, target)
    for entry in order.since(session, campaign, start):
        if entry.stands:
            replay.standing(entry, must_go=entry in down)
        elif entry in up:
            replay.returning(entry, shifted_since[entry.undone_by or 0])
    for entry in replay.plan.down:
        if entry.final:
            raise Refusal(f"#{entry.number} cannot be undone. Change what it did with the command that made it.")
    found = replay.finish()
    if not target.is_undo:
        for entry, _ in _first_cards(session, campaign.id, picked):
            if entry not in found.down:
                found.unfinished.append(entry)
    if any(order.opened_first_turn(entry.footprint) for entry in found.down):
        found.aside.clear()
        found.abandoned.extend(order.waiting(session, campaign.id))
    return found


def _shifted(session: Session, campaign_id: int, number: int) -> list[_Shifted]:
    """Each entry that was moved by the undo with this number, or by a later one."""
    stood: dict[int, bool] = {}
    moved_by: dict[int, int] = {}
    for undo in order.undos(session, campaign_id, number):
        for moved in chain(undo.undid, undo.redid):
            stood.setdefault(moved, moved in undo.undid)
            moved_by[moved] = undo.number
    entries = order.entries(session, campaign_id, stood)
    return [_Shifted(entry, stood[entry.number], moved_by[entry.number]) for entry in entries]


def _check_foundation(entry: EntryData, shifted: Sequence[_Shifted], plan: UndoPlan, sheets: ReplayedRows) -> None:
    """Refuse to bring an entry back unless the earlier ones that matter to it are as they were when it went."""
    spoiled = {who for who, _ in sheets.broken(entry.footprint)}
    going = set(plan.down)
    coming_back = set(plan.up)
    for each in shifted:
        earlier, undo = each.entry, each.last_undo
        is_ahead = earlier.place < entry.place
        stays = earlier.stands and earlier not in going
        will_stand = is_ahead and (stays or earlier in coming_back)
        # One that a close has brought back may have been ahead of it then, and be behind it now.
        fell_behind = earlier.number < entry.number and entry.place[0] < (entry.undone_by or 0) < earlier.place[0]
        if not (is_ahead or fell_behind) or will_stand == each.stood:
            continue
        scope = UndoScope()
        scope.add(earlier.footprint, forward=will_stand)
        touched = {who for who, _ in sheets.touched(earlier.footprint)} | scope.edited
        if scope.supports(entry.footprint) or touched & spoiled:
            if will_stand:
                how = f"clashes with #{earlier.number}, which #{undo} brought back"
            else:
                how = f"rests on #{earlier.number}, which #{undo} undid"
            raise Refusal(f"#{entry.number} {how}. Undo #{undo} first.")


def carry_out(session: Session, campaign: Campaign, plan: UndoPlan, number: int) -> None:
    """Change the rows as planned, and mark the entries that the undo with this number has moved."""
    try:
        writer = RowWriter(session, campaign, plan.changes)
        for change in plan.changes:
            writer.put(change)
        writer.check_references(plan.changes)
    except (JournalMismatch, ValidationError):
        raise Refusal(
            f"#{plan.target.number} no longer fits the campaign as it stands, so nothing was changed."
        ) from None
    rewrites = BulkEdits(campaign.id)
    for entry in plan.down:
        rewrites.set(Entry, (entry.number,), undone_by=number)
    if plan.target.is_undo:
        rewrites.set(Entry, (plan.target.number,), undone_by=number)
    waits_for = plan.aside | dict.fromkeys(plan.abandoned, 0)
    for entry, turn in waits_for.items():
        rewrites.set(Entry, (entry.number,), footprint=replace(entry.footprint, waits_for=turn))
    for entry, footprint in plan.rebased.items():
        rewrites.set(Entry, (entry.number,), undone_by=None, footprint=replace(footprint, waits_for=0))
    rewrites.write(session)
