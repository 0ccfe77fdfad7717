"""Works out which entries must go together, and reverses them.

A campaign is the sum of its standing entries, in order. An undo takes some of them out and may bring others back,
so undoing an undo is the same step with the two lists swapped.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.store import changes
from bot.store.campaigns import Campaign
from bot.store.journal import Entry, Footprint, Need
from rules.errors import Refusal


@dataclass(frozen=True)
class Plan:
    target: Entry
    down: list[Entry]
    up: list[Entry]


def _violated(need: Need, value: Any) -> bool:
    return need.at_least is None or not isinstance(value, int) or value < need.at_least


@dataclass
class _Ground:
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

    def bears(self, later: Footprint) -> bool:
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


def plan(session: Session, target: Entry) -> Plan:
    """The target, and every later entry that rests on it."""
    down, up = [target], []
    if target.is_undo:
        down = [entry for entry in entries(session, target.campaign_id, target.redid) if not entry.undone_by]
        up = [entry for entry in entries(session, target.campaign_id, target.undid) if entry.undone_by]
    moving = {entry.number: entry for entry in (*down, *up)}
    if not moving:
        raise Refusal(f"What #{target.number} did has since been reversed, so there is nothing to undo.")
    ground = _Ground()
    later = select(Entry).where(Entry.campaign_id == target.campaign_id, Entry.number >= min(moving))
    down = []
    for entry in session.scalars(later.order_by(Entry.number).execution_options(yield_per=1000)):
        standing = not entry.undone_by and not entry.is_undo
        if entry.number in moving or (standing and ground.bears(entry.footprint)):
            ground.add(entry.footprint, forward=not standing)
            if standing:
                down.append(entry)
    if stuck := next((entry for entry in down if entry.final), None):
        raise Refusal(f"#{stuck.number} cannot be undone. Change what it did with the command that made it.")
    return Plan(target, down, up)


def carry_out(session: Session, campaign: Campaign, plan: Plan, number: int) -> None:
    try:
        for entry in reversed(plan.down):
            for change in reversed(entry.footprint.changes):
                changes.put(session, campaign, change, forward=False)
            entry.undone_by = number
        for entry in plan.up:
            _check_foundation(session, entry)
            for change in entry.footprint.changes:
                changes.put(session, campaign, change, forward=True)
            entry.undone_by = None
    except changes.Mismatch:
        raise Refusal(f"#{entry.number} no longer fits the campaign as it stands, so nothing was changed.") from None
    if plan.target.is_undo:
        plan.target.undone_by = number


def _check_foundation(session: Session, entry: Entry) -> None:
    """An entry cannot come back while one that it rested on is undone."""
    undone = select(Entry).where(
        Entry.campaign_id == entry.campaign_id, Entry.number < entry.number, Entry.undone_by > entry.number
    )
    for earlier in session.scalars(undone):
        ground = _Ground()
        ground.add(earlier.footprint, forward=False)
        if not earlier.is_undo and ground.bears(entry.footprint):
            raise Refusal(
                f"#{entry.number} rests on #{earlier.number}, which #{earlier.undone_by} undid. "
                f"Undo #{earlier.undone_by} first."
            )
