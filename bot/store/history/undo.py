"""Works out which entries must go together, and reverses them.

A campaign is the sum of its standing entries, in order. An undo takes some of them out and may bring others back,
so undoing an undo is the same step with the two lists swapped.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.store.history import changes
from bot.store.history.legality import Judge, Sheets
from bot.store.models.campaigns import Campaign
from bot.store.models.journal import Entry, Footprint, Need
from rules.errors import Refusal


@dataclass(frozen=True)
class Plan:
    target: Entry
    down: list[Entry]
    up: list[Entry]


def _violated(need: Need, value: Any) -> bool:
    return need.at_least is None or not isinstance(value, int) or value < need.at_least


@dataclass
class _Moving:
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

    def supports(self, later: Footprint) -> bool:
        if self.rows.intersection(later.uses):
            return True
        for need in later.needs:
            if (need.row, need.field) in self.fields and _violated(need, self.fields[need.row, need.field]):
                return True
        return any(
            change.row in self.rows
            or (change.after is None and (change.row in self.edited or change.row in self.pointed_at))
            or any((change.row, name) in self.fields for name in change.after or ())
            or any((change.table, claim) in self.claims for claim in change.claims)
            for change in later.changes
        )


def entries(session: Session, campaign_id: int, numbers: Iterable[int]) -> list[Entry]:
    found = select(Entry).where(Entry.campaign_id == campaign_id, Entry.number.in_(numbers))
    return list(session.scalars(found.order_by(Entry.number)))


def _since(session: Session, campaign_id: int, number: int, backwards: bool = False) -> Iterable[Entry]:
    later = select(Entry).where(Entry.campaign_id == campaign_id, Entry.number >= number)
    order = Entry.number.desc() if backwards else Entry.number
    return session.scalars(later.order_by(order).execution_options(yield_per=1000))


def _stands(entry: Entry) -> bool:
    return not entry.undone_by and not entry.is_undo


def plan(session: Session, target: Entry, judge: Judge) -> Plan:
    """The target, and every later entry that rests on it."""
    campaign = session.get_one(Campaign, target.campaign_id)
    down, up = [target], []
    if target.is_undo:
        down = [entry for entry in entries(session, campaign.id, target.redid) if not entry.undone_by]
        up = [entry for entry in entries(session, campaign.id, target.undid) if entry.undone_by]
    moving = {entry.number for entry in (*down, *up)}
    if not moving:
        raise Refusal(f"What #{target.number} did has since been reversed, so there is nothing to undo.")
    as_is = Sheets.now(session, campaign, judge)
    for entry in filter(_stands, _since(session, campaign.id, min(moving), backwards=True)):
        as_is.play(entry.footprint, forward=False)
    moved_so_far, would_be, result = _Moving(), as_is.copy(), Plan(target, [], up)
    shifts = {number: _shifted(session, campaign.id, number) for number in {each.undone_by or 0 for each in up}}
    for entry in _since(session, campaign.id, min(moving)):
        footprint = entry.footprint
        if _stands(entry):
            as_is.play(footprint)
            if entry.number not in moving and not moved_so_far.supports(footprint):
                would_be.play(footprint)
                if not would_be.broken(footprint) - as_is.broken(footprint):
                    continue
                would_be.play(footprint, forward=False)
            moved_so_far.add(footprint, forward=False)
            result.down.append(entry)
        elif entry.number in moving:
            would_be.play(footprint)
            _check_foundation(entry, shifts[entry.undone_by or 0], result, would_be)
            moved_so_far.add(footprint, forward=True)
    if stuck := next((entry for entry in result.down if entry.final), None):
        raise Refusal(f"#{stuck.number} cannot be undone. Change what it did with the command that made it.")
    return result


def _shifted(session: Session, campaign_id: int, number: int) -> list[tuple[Entry, bool, int]]:
    """Each entry moved by this undo or a later one: whether it stood until then, and the last undo to move it."""
    stood: dict[int, bool] = {}
    moved_by: dict[int, int] = {}
    for undo in _since(session, campaign_id, number):
        for moved in chain(undo.undid, undo.redid):
            stood.setdefault(moved, moved in undo.undid)
            moved_by[moved] = undo.number
    return [(each, stood[each.number], moved_by[each.number]) for each in entries(session, campaign_id, stood)]


def _check_foundation(entry: Entry, shifted: list[tuple[Entry, bool, int]], plan: Plan, sheets: Sheets) -> None:
    """An entry can only come back if the earlier ones that matter to it are as they were when it went."""
    spoiled = {who for who, _ in sheets.broken(entry.footprint)}
    for earlier, stood, undo in shifted:
        will_stand = earlier in plan.up or (_stands(earlier) and earlier not in plan.down)
        if earlier.number >= entry.number or will_stand == stood:
            continue
        moved_so_far = _Moving()
        moved_so_far.add(earlier.footprint, forward=will_stand)
        if moved_so_far.supports(entry.footprint) or any(
            who in spoiled for who, _ in sheets.touched(earlier.footprint)
        ):
            how = f"clashes with #{earlier.number}, which #{undo} brought back"
            how = how if will_stand else f"rests on #{earlier.number}, which #{undo} undid"
            raise Refusal(f"#{entry.number} {how}. Undo #{undo} first.")


def carry_out(session: Session, campaign: Campaign, plan: Plan, number: int) -> None:
    try:
        for entry in reversed(plan.down):
            for change in reversed(entry.footprint.changes):
                changes.put(session, campaign, change, forward=False)
            entry.undone_by = number
        for entry in plan.up:
            for change in entry.footprint.changes:
                changes.put(session, campaign, change, forward=True)
            entry.undone_by = None
        moved = [(change, not each.undone_by) for each in (*plan.down, *plan.up) for change in each.footprint.changes]
        changes.check_references(session, campaign.id, moved)
    except changes.Mismatch:
        raise Refusal(f"#{entry.number} no longer fits the campaign as it stands, so nothing was changed.") from None
    if plan.target.is_undo:
        plan.target.undone_by = number
