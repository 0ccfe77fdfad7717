"""The journal as each reader may see it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import JSON, ColumnElement, Text, bindparam, cast, func, select, true, type_coerce

from bot.services.history import differences
from bot.services.spine.caller import Person
from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel, read
from bot.store.history import order
from bot.store.models.audiences import PUBLIC
from bot.store.models.campaigns import Member
from bot.store.models.journal import Entry, EventRow
from rules import fairness
from rules.errors import Refusal

PAGE = 7
FAIRNESS_ENTRIES = 20_000
# On PostgreSQL the event loop waits while one batch is worked on.
BATCH = 100
# An event as it is stored, which is JSON.
STORED = type_coerce(EventRow.event, Text)
# Built once, since a chronicle asks hundreds of times.
_EVENTS = (
    select(EventRow.entry, EventRow.audience, STORED)
    .where(EventRow.campaign_id == bindparam("ours"), EventRow.entry.in_(bindparam("numbers", expanding=True)))
    .order_by(EventRow.entry, EventRow.position)
)
_HEADS = select(Entry.number, Entry.at, Entry.member_id, Entry.undone_by, Entry.scene_id).where(
    Entry.campaign_id == bindparam("ours"), Entry.number.in_(bindparam("numbers", expanding=True))
)


@dataclass(frozen=True)
class Record:
    """One entry, with only the events that the reader may see."""

    number: int
    at: datetime
    member_id: int
    undone_by: int | None
    scene_id: int | None
    events: Sequence[ViewModel]
    private: bool
    audiences: frozenset[int]
    # Undone only until a turn closes again.
    aside: bool

    @property
    def leading_events(self) -> list[ViewModel]:
        """The first and those of its kind. An entry that did the same to several characters has one for each."""
        return [event for event in self.events if type(event) is type(self.events[0])]


class LogPage(ViewModel):
    records: Sequence[tuple[Record, int | None]]
    # Where the next page starts, or 0 on the last.
    before: int
    member_id: int
    is_first: bool


class LogEntry(ViewModel):
    record: Record
    user_id: int | None
    changes: Sequence[differences.Difference]
    undoable: bool


class Fairness(ViewModel):
    user_id: int | None
    tallies: Sequence[fairness.Tally]


def audiences(ctx: Context) -> list[int] | None:
    """The audiences that the reader is in, or None for a GM, who is in all."""
    return None if ctx.is_gm else ctx.audiences


def records(ctx: Context, numbers: Sequence[int], seen_by: Sequence[int] | None) -> list[Record]:
    """These entries, in this order. `seen_by` is the audiences to keep, or None for all."""
    ours = ctx.campaign.id
    events: dict[int, list[tuple[int, ViewModel]]] = defaultdict(list)
    for number, audience, stored in ctx.session.execute(_EVENTS, {"ours": ours, "numbers": list(numbers)}):
        if seen_by is None or audience in seen_by:
            event = read(stored)
            # The GM gets a hidden NPC's roll in full, in place of the masked one just before it.
            if events[number] and event != events[number][-1][1] == event.masked():
                audience = events[number].pop()[0]
            events[number].append((audience, event))
    found = {row[0]: row for row in ctx.session.execute(_HEADS, {"ours": ours, "numbers": list(events)})}
    heard = {number: frozenset(to for to, _ in told) for number, told in events.items()}
    undone = order.entries(ctx.session, ours, gone) if (gone := [n for n, row in found.items() if row[3]]) else []
    aside = {each.number for each in undone if each.footprint.waits_for}
    return [
        Record(
            *found[number],
            [event for _, event in events[number]],
            PUBLIC not in heard[number],
            heard[number],
            number in aside,
        )
        for number in numbers
        if number in found
    ]


def spans(ctx: Context, doing: str) -> Iterator[range]:
    """Every entry's number, in batches."""
    last = ctx.campaign.last_entry
    for start in range(1, last + 1, BATCH):
        ctx.caller.progress.report(doing, start - 1, last)
        yield range(start, start + BATCH)


def whole(ctx: Context, seen_by: Sequence[int] | None) -> Iterator[Record]:
    for span in spans(ctx, "Reading the log"):
        yield from records(ctx, span, seen_by)


def visible(ctx: Context, span: range) -> tuple[ColumnElement[bool], ...]:
    """The tests for the events of these entries that the reader may see."""
    seen = audiences(ctx)
    heard = true() if seen is None else EventRow.audience.in_(seen)
    return EventRow.campaign_id == ctx.campaign.id, EventRow.entry.between(span[0], span[-1]), heard


def revisions(ctx: Context, kind: type[ViewModel]) -> dict[tuple[str, ...], list[int]]:
    """For each thing of which the reader has several standing versions: what they share, and their entries."""
    # PostgreSQL takes nothing from JSON that has an escaped NUL anywhere, as an imported event may.
    text = func.replace(STORED, "\\u0000", "\\u0020")
    event = type_coerce(cast(text, Text().with_variant(JSON(), "postgresql")), JSON)
    name = kind.stored_as[0]
    shared = [event["data", field].as_string().label(field) for field in kind.versions_share]
    query = select(func.aggregate_strings(cast(EventRow.entry, Text), " "), *shared)
    query = query.where(*visible(ctx, range(ctx.campaign.last_entry + 1)))
    query = query.where(STORED.contains(f'"{name}"'), event["kind"].as_string() == name)
    undone = select(Entry.number).where(Entry.campaign_id == ctx.campaign.id, Entry.undone_by.is_not(None))
    query = query.where(EventRow.entry.not_in(undone)).group_by(*kind.versions_share).having(func.count() > 1)
    found = ctx.session.execute(query)
    return {tuple(map(str, values)): list(map(int, numbers.split())) for numbers, *values in found}


def member_of(ctx: Context, person: Person | None) -> int:
    if person is None:
        return 0
    if member := ctx.first(Member, user_id=person.user_id):
        return member.id
    raise Refusal("That person has done nothing in this campaign yet.")


def _newest(ctx: Context, before: int, member_id: int, size: int) -> list[int]:
    """The next page's entry numbers and one more. Each query walks one index backwards and stops early."""
    ours, seen = ctx.campaign.id, audiences(ctx)
    if seen is None or member_id:
        query = (
            select(Entry.number).where(Entry.campaign_id == ours, Entry.number < before).order_by(Entry.number.desc())
        )
        if member_id:
            query = query.where(Entry.member_id == member_id)
        if seen is not None:
            visible = (EventRow.campaign_id == ours, EventRow.entry == Entry.number, EventRow.audience.in_(seen))
            query = query.where(select(EventRow.entry).where(*visible).exists())
        return list(ctx.session.scalars(query.limit(size + 1)))
    numbers: set[int] = set()
    for audience in seen:
        theirs = select(EventRow.entry).where(
            EventRow.campaign_id == ours, EventRow.audience == audience, EventRow.entry < before
        )
        numbers.update(ctx.session.scalars(theirs.distinct().order_by(EventRow.entry.desc()).limit(size + 1)))
    return sorted(numbers, reverse=True)[: size + 1]


def page(ctx: Context, before: int = 0, member_id: int = 0, size: int = PAGE) -> LogPage:
    numbers = _newest(ctx, before or ctx.campaign.last_entry + 1, member_id, size)
    ctx.load(Member)
    shown = [(each, ctx.user_id(each.member_id)) for each in records(ctx, numbers[:size], audiences(ctx))]
    return LogPage(shown, numbers[size - 1] if len(numbers) > size else 0, member_id, not before)


def entry(ctx: Context, number: int) -> LogEntry:
    found = records(ctx, [number], audiences(ctx))
    if not found:
        raise Refusal(f"There is no entry #{number} for you to see. /log lists them.")
    whole_entry = ctx.session.get(Entry, (ctx.campaign.id, number)) if ctx.is_gm else None
    changes = differences.made(ctx, whole_entry.footprint.changes) if whole_entry else ()
    undoable = bool(whole_entry and not whole_entry.final and not whole_entry.undone_by)
    return LogEntry(found[0], ctx.user_id(found[0].member_id), changes, undoable)


def dice(ctx: Context, member_id: int) -> Fairness:
    """Only dice thrown in the open are counted, undone ones included."""
    query = select(Entry.faces).where(Entry.campaign_id == ctx.campaign.id)
    query = query.where(Entry.member_id == member_id) if member_id else query
    thrown: Counter[tuple[int, int]] = Counter()
    recent = query.order_by(Entry.number.desc()).limit(FAIRNESS_ENTRIES).subquery()
    for faces, times in ctx.session.execute(select(recent.c.faces, func.count()).group_by(recent.c.faces)):
        for face in faces:
            thrown[face] += times
    return Fairness(ctx.user_id(member_id), fairness.tally(thrown))


def browse(ctx: Context, number: int | None, player: Person | None, faces: bool) -> ViewModel:
    if number is not None:
        return entry(ctx, number)
    return dice(ctx, member_of(ctx, player)) if faces else page(ctx, 0, member_of(ctx, player))
