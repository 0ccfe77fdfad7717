"""Reads the journal for `/log`, with only the events that each reader may see."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import JSON, ColumnElement, Text, bindparam, cast, func, select, true, type_coerce

from bot.services.history import differences
from bot.services.posts import say
from bot.services.posts.posts import CharacterPost
from bot.services.spine.caller import Person
from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel, read
from bot.store.history import order
from bot.store.models.audiences import PUBLIC
from bot.store.models.campaigns import Member
from bot.store.models.journal import Entry, EventRow
from bot.store.models.posts import Post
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
    """One page of the log or of a search, with the Discord user who made each entry."""

    records: Sequence[tuple[Record, int | None]]
    # Where the next page starts, or 0 on the last.
    before: int
    member_id: int
    is_first: bool


class LogEntry(ViewModel):
    """One entry in full and, for a GM, what it changed."""

    record: Record
    user_id: int | None
    changes: Sequence[differences.Difference]
    undoable: bool
    # The post in it, if the reader may delete that.
    post_id: int


class Fairness(ViewModel):
    """How often each face has come up, for one person's dice or everyone's."""

    user_id: int | None
    tallies: Sequence[fairness.Tally]


def audiences(ctx: Context) -> list[int] | None:
    """The audiences that the reader is in, or None for a GM, who is in all."""
    return None if ctx.is_gm else ctx.audiences


def _events_seen(
    ctx: Context, numbers: Sequence[int], seen_by: Sequence[int] | None
) -> dict[int, list[tuple[int, ViewModel]]]:
    """By entry, each event for one of these audiences, with its audience."""
    events: dict[int, list[tuple[int, ViewModel]]] = defaultdict(list)
    for number, audience, stored in ctx.session.execute(_EVENTS, {"ours": ctx.campaign.id, "numbers": list(numbers)}):
        if seen_by is not None and audience not in seen_by:
            continue
        event = read(stored)
        earlier = events[number]
        if earlier:
            previous_audience, previous = earlier[-1]
            # The GM gets a hidden NPC's roll in full, in place of the masked one just before it.
            if previous != event and previous == event.masked():
                earlier.pop()
                audience = previous_audience
        earlier.append((audience, event))
    return events


def _set_aside(ctx: Context, undone: Sequence[int]) -> set[int]:
    """Those of these undone entries that come back when a turn closes again."""
    if not undone:
        return set()
    entries = order.entries(ctx.session, ctx.campaign.id, undone)
    return {each.number for each in entries if each.footprint.waits_for}


def records(ctx: Context, numbers: Sequence[int], seen_by: Sequence[int] | None) -> list[Record]:
    """These entries, in this order. `seen_by` is the audiences to keep, or None for all."""
    events = _events_seen(ctx, numbers, seen_by)
    rows = ctx.session.execute(_HEADS, {"ours": ctx.campaign.id, "numbers": list(events)})
    heads = {row.number: row for row in rows}
    aside = _set_aside(ctx, [number for number, head in heads.items() if head.undone_by])
    found = []
    for number in numbers:
        if number not in heads:
            continue
        _, at, member_id, undone_by, scene_id = heads[number]
        heard_by = frozenset(audience for audience, _ in events[number])
        record = Record(
            number=number,
            at=at,
            member_id=member_id,
            undone_by=undone_by,
            scene_id=scene_id,
            events=[event for _, event in events[number]],
            private=PUBLIC not in heard_by,
            audiences=heard_by,
            aside=number in aside,
        )
        found.append(record)
    return found


def with_users(ctx: Context, found: Sequence[Record]) -> list[tuple[Record, int | None]]:
    """Each record with the Discord user who made it."""
    ctx.load(Member)
    return [(record, ctx.user_id(record.member_id)) for record in found]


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
    """The SQL conditions for the events of these entries that the reader may see."""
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
    """The member id to filter the log by, or 0 for everyone."""
    if person is None:
        return 0
    if member := ctx.first(Member, user_id=person.user_id):
        return member.id
    raise Refusal("That person has done nothing in this campaign yet.")


def _newest(ctx: Context, before: int, member_id: int) -> list[int]:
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
        return list(ctx.session.scalars(query.limit(PAGE + 1)))
    numbers: set[int] = set()
    for audience in seen:
        theirs = select(EventRow.entry).where(
            EventRow.campaign_id == ours, EventRow.audience == audience, EventRow.entry < before
        )
        numbers.update(ctx.session.scalars(theirs.distinct().order_by(EventRow.entry.desc()).limit(PAGE + 1)))
    return sorted(numbers, reverse=True)[: PAGE + 1]


def page(ctx: Context, before: int = 0, member_id: int = 0) -> LogPage:
    numbers = _newest(ctx, before or ctx.campaign.last_entry + 1, member_id)
    shown = with_users(ctx, records(ctx, numbers[:PAGE], audiences(ctx)))
    next_before = numbers[PAGE - 1] if len(numbers) > PAGE else 0
    return LogPage(shown, next_before, member_id, is_first=not before)


def entry(ctx: Context, number: int) -> LogEntry:
    found = records(ctx, [number], audiences(ctx))
    if not found:
        raise Refusal(f"There is no entry #{number} for you to see. /log lists them.")
    whole_entry = ctx.session.get(Entry, (ctx.campaign.id, number)) if ctx.is_gm else None
    changes = differences.made(ctx, whole_entry.footprint.changes) if whole_entry else ()
    undoable = bool(whole_entry and not whole_entry.final and not whole_entry.undone_by)
    posted = (each for each in found[0].events if isinstance(each, CharacterPost) and each.text)
    post = next((ctx.peek(Post, each.post_id) for each in posted), None)
    post_id = post.id if post and say.may_delete(ctx, post) else 0
    return LogEntry(found[0], ctx.user_id(found[0].member_id), changes, undoable, post_id)


def dice(ctx: Context, member_id: int) -> Fairness:
    """Tally the faces of recent dice. Only those thrown in the open are counted, undone ones included."""
    query = select(Entry.faces).where(Entry.campaign_id == ctx.campaign.id)
    if member_id:
        query = query.where(Entry.member_id == member_id)
    thrown: Counter[tuple[int, int]] = Counter()
    recent = query.order_by(Entry.number.desc()).limit(FAIRNESS_ENTRIES).subquery()
    for faces, times in ctx.session.execute(select(recent.c.faces, func.count()).group_by(recent.c.faces)):
        for face in faces:
            thrown[face] += times
    return Fairness(ctx.user_id(member_id), fairness.tally(thrown))


def browse(ctx: Context, number: int | None, player: Person | None, faces: bool) -> ViewModel:
    """What `/log` shows: one entry, the dice's fairness, or the newest page."""
    if number is not None:
        return entry(ctx, number)
    member_id = member_of(ctx, player)
    if faces:
        return dice(ctx, member_id)
    return page(ctx, 0, member_id)
