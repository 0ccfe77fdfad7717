"""Works out which entries must go together, and reverses them.

A campaign is the sum of its standing entries, in order. An undo takes some of them out and may bring others back,
so undoing an undo is the same step with the two lists swapped.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from pydantic import ValidationError
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.store.history import changes, order, putting, treasuries
from bot.store.history.legality import Judge, Sheets
from bot.store.history.rebasing import Legacy
from bot.store.history.resting import Moving
from bot.store.models.campaigns import Campaign
from bot.store.models.journal import Change, Entry, Footprint
from bot.store.tables import OWNED
from rules.errors import Refusal


@dataclass(frozen=True)
class Plan:
    target: Entry
    down: list[Entry] = field(default_factory=list)
    up: list[Entry] = field(default_factory=list)
    # Those of `down` that followed a close which is going, each with the turn that they wait for.
    aside: dict[Entry, int] = field(default_factory=dict)
    # Entries that an earlier undo set aside, for a close that can now never come.
    abandoned: list[Entry] = field(default_factory=list)
    # First cards that stand, since they began other things too. What the target finished waits again.
    unfinished: list[Entry] = field(default_factory=list)
    # Entries that will stand on a different past, with their footprints as they will then be.
    rebased: dict[Entry, Footprint] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)


def _first_cards(session: Session, target: Entry) -> Iterator[tuple[Entry, bool]]:
    """Each entry that began what the target finished, such as the attack that it resisted, and whether that was all."""
    begun = {
        change.row
        for change in target.footprint.changes
        if change.before and change.after and change.table in OWNED
        if change.before.get(OWNED[change.table].declared.finished_by, "") is None
    }
    if not begun:
        return
    earlier = select(Entry).where(Entry.campaign_id == target.campaign_id, Entry.number < target.number)
    with session.scalars(earlier.order_by(Entry.number.desc()).execution_options(yield_per=100)) as found:
        for entry in found:
            new = (each for each in entry.footprint.changes if each.before is None and each.table in OWNED)
            made = {change.row for change in new if OWNED[change.table].declared.finished_by}
            if made & begun:
                yield entry, made <= begun
                if not (begun := begun - made):
                    return


def _pointed_at(session: Session, target: Entry) -> tuple[set[Entry], set[Entry]]:
    """The entries that the GM means to take out, and to bring back."""
    if not target.is_undo:
        return {target, *(entry for entry, whole in _first_cards(session, target) if whole)}, set()
    down = {entry for entry in order.entries(session, target.campaign_id, target.redid) if not entry.undone_by}
    up = {entry for entry in order.entries(session, target.campaign_id, target.undid) if entry.undone_by}
    closing = {order.closed_turn(entry.footprint) for entry in up} - {0}
    up = {entry for entry in up if not entry.footprint.waits_for}
    up.update(entry for turn in closing for entry in order.waiting(session, target.campaign_id, turn))
    if not down and not up:
        raise Refusal(f"What #{target.number} did has since been reversed, so there is nothing to undo.")
    return down, up


class _Replay:
    """Plays the journal on from the first entry that moves, both as it stands and as it would."""

    def __init__(self, target: Entry, as_is: Sheets, held: Counter[int]) -> None:
        self.plan, self.as_is, self.would_be = Plan(target), as_is, as_is.copy()
        self._moved, self._legacy = Moving(), Legacy()
        self._reopened: Entry | None = None
        # The treasuries as they would be, and the entries that come back, restated on them.
        self._held = held
        self._returned: list[Footprint] = []

    def _is_later_play(self, entry: Entry) -> bool:
        """Taking back a redone close leaves alone whatever was done while its turn was open again."""
        target = self.plan.target
        if self._reopened and self._reopened.number in target.redid:
            return entry.number in target.redid or entry.number > target.number
        return self._reopened is not None

    def standing(self, entry: Entry, must_go: bool) -> None:
        footprint, turn = entry.footprint, order.closed_turn(entry.footprint)
        self.as_is.play(footprint)
        later = self._is_later_play(entry) and not entry.final
        if not (must_go or (later and footprint.changes)) and self._can_stand(entry):
            self._held.update(treasuries.moved(footprint))
            return
        self._moved.add(footprint, forward=False)
        self._legacy.leave(footprint)
        self.plan.down.append(entry)
        if turn:
            self._reopened = entry
            if first := next((each for each in self.plan.up if order.closed_turn(each.footprint) == turn), None):
                raise Refusal(
                    f"The turn that #{first.number} closed has been closed again. Undo #{entry.number} first."
                )
        elif later and self._reopened:
            self.plan.aside[entry] = order.closed_turn(self._reopened.footprint)

    def _can_stand(self, entry: Entry) -> bool:
        if treasuries.balanced(entry.footprint, self._held) != entry.footprint:
            return False
        played = self._legacy.rebase(entry.footprint, self.would_be)
        had, has = ([each for each in one.changes if each.inherited] for one in (entry.footprint, played))
        moved = self._moved.settled([each for each in (*had, *has) if (each in had) != (each in has)])
        broken = self.would_be.broken(played)
        if moved.supports(played) or (broken and broken - self.as_is.broken(entry.footprint)):
            self.would_be.take_back()
            return False
        self._moved = moved
        if played != entry.footprint:
            self.plan.rebased[entry] = played
        return True

    def returning(self, entry: Entry, shifted: list[tuple[Entry, bool, int]]) -> None:
        footprint = treasuries.balanced(entry.footprint, self._held)
        self._held.update(treasuries.moved(footprint))
        self._returned.append(footprint)
        played = self.plan.rebased[entry] = self._legacy.rebase(footprint, self.would_be)
        _check_foundation(entry, shifted, self.plan, self.would_be)
        self._moved.add(played, forward=True)
        self.plan.up.append(entry)

    def finish(self) -> Plan:
        back = (changes.inverse(change) for each in self.plan.down[::-1] for change in each.footprint.changes[::-1])
        forward = (change for each in self._returned for change in each.changes)
        self.plan.changes.extend(self.as_is.changes_to(self.would_be))
        self.plan.changes.extend(each for each in chain(back, forward) if each.table not in self.as_is.tables)
        return self.plan


def plan(session: Session, target: Entry, judge: Judge) -> Plan:
    """The target, and every later entry that rests on it."""
    campaign = session.get_one(Campaign, target.campaign_id)
    down, up = _pointed_at(session, target)
    start = min(entry.place[0] for entry in down | up)
    sheets, held = Sheets.now(session, campaign, judge), treasuries.now(session, campaign.id)
    for entry in order.since(session, campaign.id, start, backwards=True):
        if entry.stands:
            sheets.rewind(entry.footprint)
            held.subtract(treasuries.moved(entry.footprint))
    replay = _Replay(target, sheets, held)
    shifts = {number: _shifted(session, campaign.id, number) for number in {each.undone_by or 0 for each in up}}
    for entry in order.since(session, campaign.id, start):
        if entry.stands:
            replay.standing(entry, must_go=entry in down)
        elif entry in up:
            replay.returning(entry, shifts[entry.undone_by or 0])
    if stuck := next((entry for entry in replay.plan.down if entry.final), None):
        raise Refusal(f"#{stuck.number} cannot be undone. Change what it did with the command that made it.")
    found = replay.finish()
    if not target.is_undo:
        found.unfinished.extend(entry for entry, _ in _first_cards(session, target) if entry not in found.down)
    if any(order.opened_first_turn(entry.footprint) for entry in found.down):
        found.aside.clear()
        found.abandoned.extend(each for each in order.undone(session, campaign.id) if each.footprint.waits_for)
    return found


def _shifted(session: Session, campaign_id: int, number: int) -> list[tuple[Entry, bool, int]]:
    """Each entry moved by this undo or a later one: whether it stood until then, and the last undo to move it."""
    stood: dict[int, bool] = {}
    moved_by: dict[int, int] = {}
    for undo in order.since(session, campaign_id, number):
        for moved in chain(undo.undid, undo.redid):
            stood.setdefault(moved, moved in undo.undid)
            moved_by[moved] = undo.number
    return [(each, stood[each.number], moved_by[each.number]) for each in order.entries(session, campaign_id, stood)]


def _check_foundation(entry: Entry, shifted: list[tuple[Entry, bool, int]], plan: Plan, sheets: Sheets) -> None:
    """An entry can only come back if the earlier ones that matter to it are as they were when it went."""
    spoiled = {who for who, _ in sheets.broken(entry.footprint)}
    for earlier, stood, undo in shifted:
        ahead = earlier.place < entry.place
        will_stand = ahead and (earlier in plan.up or (earlier.stands and earlier not in plan.down))
        # One that a close has brought back may have been ahead of it then, and be behind it now.
        was_ahead = ahead or (
            earlier.number < entry.number and entry.place[0] < (entry.undone_by or 0) < earlier.place[0]
        )
        if not was_ahead or will_stand == stood:
            continue
        moved = Moving()
        moved.add(earlier.footprint, forward=will_stand)
        touched = {who for who, _ in sheets.touched(earlier.footprint)} | moved.edited
        if moved.supports(entry.footprint) or touched & spoiled:
            how = f"clashes with #{earlier.number}, which #{undo} brought back"
            how = how if will_stand else f"rests on #{earlier.number}, which #{undo} undid"
            raise Refusal(f"#{entry.number} {how}. Undo #{undo} first.")


def carry_out(session: Session, campaign: Campaign, plan: Plan, number: int) -> None:
    try:
        for change in plan.changes:
            putting.put(session, campaign, change)
        putting.check_references(session, campaign.id, plan.changes)
    except (putting.Mismatch, ValidationError):
        raise Refusal(
            f"#{plan.target.number} no longer fits the campaign as it stands, so nothing was changed."
        ) from None
    for entry in plan.down:
        entry.undone_by, entry.footprint = number, replace(entry.footprint, waits_for=plan.aside.get(entry, 0))
    for entry in plan.abandoned:
        entry.footprint = replace(entry.footprint, waits_for=0)
    for entry, footprint in plan.rebased.items():
        entry.undone_by, entry.footprint = None, replace(footprint, waits_for=0)
    if plan.target.is_undo:
        plan.target.undone_by = number
