"""Works out which entries must go together, and reverses them.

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
from bot.store.history import changes, order, overflows, signs, treasuries
from bot.store.history.bulk_edits import Rewrites
from bot.store.history.dependencies import UndoScope
from bot.store.history.legality import BOUND, Judge, Sheets
from bot.store.history.order import EntryData
from bot.store.history.rebase import SharedChanges
from bot.store.history.row_writer import Mismatch, RowWriter
from bot.store.models.campaigns import Campaign
from bot.store.models.domains import LedgerLine
from bot.store.models.journal import Change, Entry, Footprint
from bot.store.tables import OWNED
from rules.errors import Refusal

MAX_ENTRIES = 500

# What a replay keeps count of.
_COUNTED = {LedgerLine.__tablename__, *(model.__tablename__ for model in BOUND)}
_OF_COUNTED = signs.of_tables(sorted(_COUNTED))


@dataclass(frozen=True)
class UndoPlan:
    target: EntryData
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


def _first_cards(session: Session, campaign_id: int, targets: Sequence[EntryData]) -> Iterator[tuple[EntryData, bool]]:
    """Each entry that began what a target finished, such as the attack that it resisted, and whether that was all."""
    begun = {
        change.row
        for target in targets
        for change in target.footprint.changes
        if change.before and change.after and change.table in OWNED
        if change.before.get(OWNED[change.table].declared.finished_by, "") is None
    }
    if not begun:
        return
    sign, earlier = signs.of_rows(begun), range(max(target.number for target in targets) - 1, 0, -1)
    for entry in order.numbered(session, campaign_id, earlier, lambda _, text: sign.search(text)):
        new = (each for each in entry.footprint.changes if each.before is None and each.table in OWNED)
        made = {change.row for change in new if OWNED[change.table].declared.finished_by}
        if made & begun:
            yield entry, made <= begun
            if not (begun := begun - made):
                return


def _pointed_at(
    session: Session, campaign_id: int, picked: Sequence[EntryData]
) -> tuple[set[EntryData], set[EntryData]]:
    """The entries that the GM means to take out, and to bring back. An undo is only ever picked alone."""
    target = picked[0]
    if not target.is_undo:
        return {*picked, *(entry for entry, whole in _first_cards(session, campaign_id, picked) if whole)}, set()
    down = {entry for entry in order.entries(session, campaign_id, target.redid) if not entry.undone_by}
    up = {entry for entry in order.entries(session, campaign_id, target.undid) if entry.undone_by}
    closing = {order.closed_turn(entry.footprint) for entry in up} - {0}
    up = {entry for entry in up if not entry.footprint.waits_for}
    up.update(entry for turn in closing for entry in order.waiting(session, campaign_id, turn))
    if not down and not up:
        raise Refusal(f"What #{target.number} did has since been reversed, so there is nothing to undo.")
    return down, up


class _Replay:
    """Plays the journal on from the first entry that moves, both as it stands and as it would.

    The two differ only by what has moved, so most entries cannot matter, and are not even parsed. Sheets and
    treasuries are the same in both until an entry moves that changed them, and are only kept from there on.
    """

    def __init__(self, session: Session, campaign: Campaign, judge: Judge, target: EntryData) -> None:
        self._session, self._campaign = session, campaign
        self.plan, self.as_is, self.would_be = (
            UndoPlan(target),
            Sheets(campaign, judge, {}),
            Sheets(campaign, judge, {}),
        )
        self._moved, self._legacy = UndoScope(), SharedChanges()
        self._reopened: EntryData | None = None
        # The treasuries as they would be, and the entries that come back, restated on them.
        self._held = Counter[int]()
        self._returned: list[Footprint] = []
        # Edits to rows that standing entries made, where those entries have been restated.
        self._record_edits: list[Change] = []
        self._counting = False
        self._signs: list[signs.Sign] = []

    def may_matter(self, stored: str) -> bool:
        for sign in self._signs:  # noqa: SIM110 - a generator for each entry would double the cost
            if sign.search(stored):
                return True
        return False

    def _watch(self) -> None:
        counted = [_OF_COUNTED] if self._counting else []
        self._signs = [signs.ANYTHING] if self._reopened else [*counted, *self._moved.telltales()]

    def _count_from(self, entry: EntryData) -> None:
        """If this is the first to move a sheet or a treasury, work out how they stood just before it."""
        if self._counting or not any(change.table in _COUNTED for change in entry.footprint.changes):
            return
        session, campaign = self._session, self._campaign
        sheets, held = Sheets.now(session, campaign, self.as_is.judge), coin.sums(session, campaign.id)
        for later in order.since(session, campaign, entry.place[0], lambda _, text: _OF_COUNTED.search(text), True):
            if later.stands and later.place >= entry.place:
                sheets.rewind(later.footprint)
                held.subtract(treasuries.moved(later.footprint))
        self._counting, self.as_is, self.would_be, self._held = True, sheets, sheets.copy(), held
        if entry.stands:
            self.as_is.play(entry.footprint)

    def _is_later_play(self, entry: EntryData) -> bool:
        """Taking back a redone close leaves alone whatever was done while its turn was open again."""
        target = self.plan.target
        if self._reopened and self._reopened.number in target.redid:
            return entry.number in target.redid or entry.number > target.number
        return self._reopened is not None

    def standing(self, entry: EntryData, must_go: bool) -> None:
        footprint, turn = entry.footprint, order.closed_turn(entry.footprint)
        self.as_is.play(footprint)
        later = self._is_later_play(entry) and not entry.final
        if not (must_go or (later and footprint.changes)) and self._can_stand(entry):
            self._held.update(treasuries.moved(footprint))
            return
        self._count_from(entry)
        self._moved.add(footprint, forward=False)
        self._legacy.leave(footprint)
        self.plan.down.append(entry)
        if len(self.plan.down) > MAX_ENTRIES:
            raise Refusal(
                f"Too many later entries rest on #{self.plan.target.number}: one undo takes {MAX_ENTRIES} at most. "
                "Set things right with /gm set, or undo a later entry first."
            )
        if turn:
            self._reopened = entry
            if first := next((each for each in self.plan.up if order.closed_turn(each.footprint) == turn), None):
                raise Refusal(
                    f"The turn that #{first.number} closed has been closed again. Undo #{entry.number} first."
                )
        elif later and self._reopened:
            self.plan.aside[entry] = order.closed_turn(self._reopened.footprint)
        self._watch()

    def _can_stand(self, entry: EntryData) -> bool:
        if not self._counting:
            return not self._moved.supports(entry.footprint)
        if treasuries.balanced(entry.footprint, self._held) != entry.footprint:
            return False
        played = self._legacy.rebase(entry.footprint, self.would_be)
        had, has = ([each for each in one.changes if each.inherited] for one in (entry.footprint, played))
        moved = self._moved.settled([each for each in (*had, *has) if (each in had) != (each in has)])
        broken = self.would_be.broken(played)
        newly_broken = broken and broken - self.as_is.broken(entry.footprint)
        if moved.supports(played) or newly_broken or overflows.fall_short(played):
            self.would_be.take_back()
            return False
        if moved is not self._moved:
            self._moved = moved
            self._watch()
        if played != entry.footprint:
            self.plan.rebased[entry] = played
        if edits := overflows.record_edits(entry.footprint, played):
            self._record_edits += edits
            self._moved.add(Footprint(tuple(edits)), forward=True)
            self._watch()
        return True

    def returning(self, entry: EntryData, shifted: list[tuple[EntryData, bool, int]]) -> None:
        self._count_from(entry)
        footprint = treasuries.balanced(entry.footprint, self._held)
        self._held.update(treasuries.moved(footprint))
        played = self.plan.rebased[entry] = self._legacy.rebase(footprint, self.would_be)
        self._returned.append(played)
        _check_foundation(entry, shifted, self.plan, self.would_be)
        if overflows.fall_short(played):
            raise Refusal(f"#{entry.number} would no longer do what it did, so it cannot come back. Play it again.")
        self._moved.add(played, forward=True)
        self.plan.up.append(entry)
        self._watch()

    def finish(self) -> UndoPlan:
        back = (changes.inverse(change) for each in self.plan.down[::-1] for change in each.footprint.changes[::-1])
        forward = (change for each in self._returned for change in each.changes)
        self.plan.changes.extend(self.as_is.changes_to(self.would_be))
        in_order = chain(back, self._record_edits, forward)
        self.plan.changes.extend(each for each in in_order if each.table not in self.as_is.tables)
        return self.plan


def plan(
    session: Session, campaign: Campaign, target: EntryData, judge: Judge, along_with: Iterable[EntryData] = ()
) -> UndoPlan:
    """The target, any standing entries that are to go along with it, and every later entry that rests on them."""
    picked = [target, *along_with]
    down, up = _pointed_at(session, campaign.id, picked)
    start, named = min(entry.place[0] for entry in down | up), {entry.number for entry in down | up}
    replay = _Replay(session, campaign, judge, target)
    shifts = {number: _shifted(session, campaign.id, number) for number in {each.undone_by or 0 for each in up}}
    for entry in order.since(session, campaign, start, lambda n, text: n in named or replay.may_matter(text)):
        if entry.stands:
            replay.standing(entry, must_go=entry in down)
        elif entry in up:
            replay.returning(entry, shifts[entry.undone_by or 0])
    if stuck := next((entry for entry in replay.plan.down if entry.final), None):
        raise Refusal(f"#{stuck.number} cannot be undone. Change what it did with the command that made it.")
    found = replay.finish()
    if not target.is_undo:
        found.unfinished.extend(
            entry for entry, _ in _first_cards(session, campaign.id, picked) if entry not in found.down
        )
    if any(order.opened_first_turn(entry.footprint) for entry in found.down):
        found.aside.clear()
        found.abandoned.extend(order.waiting(session, campaign.id))
    return found


def _shifted(session: Session, campaign_id: int, number: int) -> list[tuple[EntryData, bool, int]]:
    """Each entry moved by this undo or a later one: whether it stood until then, and the last undo to move it."""
    stood: dict[int, bool] = {}
    moved_by: dict[int, int] = {}
    for undo in order.undos(session, campaign_id, number):
        for moved in chain(undo.undid, undo.redid):
            stood.setdefault(moved, moved in undo.undid)
            moved_by[moved] = undo.number
    return [(each, stood[each.number], moved_by[each.number]) for each in order.entries(session, campaign_id, stood)]


def _check_foundation(
    entry: EntryData, shifted: list[tuple[EntryData, bool, int]], plan: UndoPlan, sheets: Sheets
) -> None:
    """An entry can only come back if the earlier ones that matter to it are as they were when it went."""
    spoiled = {who for who, _ in sheets.broken(entry.footprint)}
    going, back = ({each.number for each in entries} for entries in (plan.down, plan.up))
    for earlier, stood, undo in shifted:
        ahead = earlier.place < entry.place
        will_stand = ahead and (earlier.number in back or (earlier.stands and earlier.number not in going))
        # One that a close has brought back may have been ahead of it then, and be behind it now.
        was_ahead = ahead or (
            earlier.number < entry.number and entry.place[0] < (entry.undone_by or 0) < earlier.place[0]
        )
        if not was_ahead or will_stand == stood:
            continue
        moved = UndoScope()
        moved.add(earlier.footprint, forward=will_stand)
        touched = {who for who, _ in sheets.touched(earlier.footprint)} | moved.edited
        if moved.supports(entry.footprint) or touched & spoiled:
            how = f"clashes with #{earlier.number}, which #{undo} brought back"
            how = how if will_stand else f"rests on #{earlier.number}, which #{undo} undid"
            raise Refusal(f"#{entry.number} {how}. Undo #{undo} first.")


def carry_out(session: Session, campaign: Campaign, plan: UndoPlan, number: int) -> None:
    try:
        putter = RowWriter(session, campaign, plan.changes)
        for change in plan.changes:
            putter.put(change)
        putter.check_references(plan.changes)
    except (Mismatch, ValidationError):
        raise Refusal(
            f"#{plan.target.number} no longer fits the campaign as it stands, so nothing was changed."
        ) from None
    rewrites = Rewrites(campaign.id)
    for entry in [*plan.down, plan.target] if plan.target.is_undo else plan.down:
        rewrites.set(Entry, (entry.number,), undone_by=number)
    for entry, turn in (plan.aside | dict.fromkeys(plan.abandoned, 0)).items():
        rewrites.set(Entry, (entry.number,), footprint=replace(entry.footprint, waits_for=turn))
    for entry, footprint in plan.rebased.items():
        rewrites.set(Entry, (entry.number,), undone_by=None, footprint=replace(footprint, waits_for=0))
    rewrites.write(session)
