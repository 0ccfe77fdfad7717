"""Gathers what goes into the chronicle: the story by turn and scene, the sheets, the ledgers and the map.

Each edition has only what its reader may see.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sqlalchemy import select

from bot.services.economy import ledger
from bot.services.history import log
from bot.services.history.undo import Undone
from bot.services.months.reports import ReportView
from bot.services.months.turns import TurnOpened
from bot.services.places import atlas, maps
from bot.services.play import characters
from bot.services.spine.context import Context
from bot.services.spine.view_models import KINDS, ViewModel
from bot.store.history import order
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.notes import GmNotes
from bot.store.models.scenes import Scene

Edition = Literal["public", "player", "gm"]
Places = Mapping[int, tuple[int, int]]


@dataclass(eq=False)
class Chapter:
    """A top-level section of the chronicle, such as one turn."""

    title: str


@dataclass(eq=False)
class Passage:
    """A section of a chapter: one scene or, with no title, what happened between scenes."""

    chapter: Chapter
    title: str


@dataclass(frozen=True)
class Chronicle:
    """The contents of one edition of a campaign's chronicle.

    Its iterators read as they go, so they must be used up before the transaction ends.
    """

    name: str
    system: str
    edition: Edition
    # In the order of play, in which scenes that ran side by side take turns.
    story: Iterator[tuple[Passage, log.Record]]
    sheets: Iterator[ViewModel]
    # Each domain's holder, with its totals.
    ledgers: Iterator[tuple[str, Sequence[ledger.TurnTotal]]]
    atlas: atlas.Atlas
    gazetteer: Sequence[maps.GazetteerEntry]


def chronicle(ctx: Context, edition: Edition) -> Chronicle:
    if edition == "gm":
        ctx.need_gm("have the GM's edition")
    else:
        # A lesser edition is read as a player or an onlooker would, so that a GM can share it.
        ctx = ctx.as_a_player(ctx.peek(Member, ctx.member_id) if edition == "player" else None)
    theirs = {each.id: each for each in ctx.all(Character) if ctx.runs(each)}
    domains = (each for each in ctx.all(Domain) if each.character_id in theirs)
    known = atlas.for_reader(ctx)
    return Chronicle(
        ctx.campaign.name,
        ctx.campaign.system,
        edition,
        _story(ctx),
        _sheets(ctx, [each for each in theirs.values() if not each.template_id]),
        ((theirs[each.character_id].name, ledger.totals(ctx, each)) for each in domains),
        known,
        maps.gazetteer(known),
    )


def _sheets(ctx: Context, theirs: Sequence[Character]) -> Iterator[ViewModel]:
    # Of other people's characters, a player can see only what /party shows.
    yield characters.party(ctx)
    ctx.load(GmNotes)
    for each in ctx.caller.progress.through("Writing the sheets", theirs, len(theirs)):
        yield characters.sheet(ctx, each.id)


def _version_key(event: ViewModel) -> object:
    """What all versions of an edited post or a corrected report share, or None if the event cannot be revised."""
    if shared := event.versions_share:
        return type(event), tuple(str(getattr(event, field)) for field in shared)
    return None


def _revisions(ctx: Context, moved: Places) -> dict[object, int]:
    """The entry that holds the latest version of each thing that has several."""
    ctx.caller.progress.report("Looking for edits")

    def lateness(number: int) -> tuple[int, float]:
        # A close has the last word over the corrections that it brought back, since it records their reports again.
        return moved.get(number, (number, math.inf))

    return {
        (kind, shared): max(numbers, key=lateness)
        for kind in KINDS.values()
        if kind.versions_share
        for shared, numbers in log.revisions(ctx, kind).items()
    }


def _as_played(ctx: Context, moved: Places) -> Iterator[list[int]]:
    """Every entry's number, in batches. Those that a close brought back follow that close."""
    following = defaultdict(list)
    for number, (close, _) in moved.items():
        following[close].append(number)
    for span in log.spans(ctx, "Writing the story"):
        batch = []
        for number in span:
            if number not in moved:
                batch.append(number)
            batch += following.get(number, ())
        yield batch


def _latest_versions(
    ctx: Context, records: Sequence[log.Record], pending: dict[object, int]
) -> dict[object, ViewModel]:
    """The latest version of each revised thing that first appears in these records. Each is taken out of `pending`."""
    due = {}
    for record in records:
        for event in record.events:
            key = _version_key(event)
            if key in pending:
                due[key] = pending.pop(key)
    if not due:
        return {}
    versions = {}
    for edit in log.records(ctx, sorted(set(due.values())), log.audiences(ctx)):
        for event in edit.events:
            key = _version_key(event)
            if due.get(key) == edit.number:
                versions[key] = event
    return versions


def _standing(ctx: Context) -> Iterator[log.Record]:
    """What was not undone, with each edited post or corrected report in the place of its first version."""
    moved = order.moved(ctx.session, ctx.campaign.id)
    pending = _revisions(ctx, moved)
    revised = set(pending)
    for span in _as_played(ctx, moved):
        records = [each for each in log.records(ctx, span, log.audiences(ctx)) if not each.undone_by]
        versions = _latest_versions(ctx, records, pending)
        for record in records:
            kept = []
            for event in record.events:
                key = _version_key(event)
                # The first version gives way to the latest, and every later one is left out.
                shown = versions.pop(key, None) if key in revised else event
                if shown and not isinstance(shown, Undone):
                    kept.append(shown)
            if kept:
                yield record if kept == record.events else replace(record, events=kept)


def _apart(record: log.Record) -> list[log.Record]:
    """Split an entry that has reports, as a close does, into one record for each event."""
    if not any(isinstance(event, ReportView) for event in record.events):
        return [record]
    return [replace(record, events=[event]) for event in record.events]


def _story(ctx: Context) -> Iterator[tuple[Passage, log.Record]]:
    """Each standing entry with the passage that it belongs in. Opening a turn begins a chapter."""
    named = select(Scene.id, Scene.name).where(Scene.campaign_id == ctx.campaign.id)
    titles: dict[int | None, str] = dict(ctx.session.execute(named).all())
    chapter = Chapter("Beginnings")
    scenes: dict[int | None, Passage] = {}
    between: Passage | None = None
    for record in _standing(ctx):
        opened = [f"Turn {event.number}" for event in record.events if isinstance(event, TurnOpened)]
        if record.scene_id in titles and not opened:
            if record.scene_id not in scenes:
                scenes[record.scene_id] = Passage(chapter, titles[record.scene_id])
                between = None
            yield scenes[record.scene_id], record
            continue
        if events := [event for event in record.events if not isinstance(event, TurnOpened)]:
            between = between or Passage(chapter, "")
            for piece in _apart(replace(record, events=events) if opened else record):
                yield between, piece
        for title in opened:
            if title != chapter.title:
                chapter = Chapter(title)
                scenes = {}
                between = None
