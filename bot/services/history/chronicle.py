"""Gathers what goes into the chronicle: the cast, the story by turn and scene, the sheets, the ledgers and the map.

Each edition has only what its reader may see.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from sqlalchemy import select

from bot.services.economy import ledger
from bot.services.history import log
from bot.services.months.reports import ReportView
from bot.services.months.turns import TurnOpened
from bot.services.places import atlas, maps
from bot.services.play import characters
from bot.services.posts.posts import CharacterPost
from bot.services.spine.context import Context
from bot.services.spine.view_models import KINDS, Spoiler, ViewModel, load
from bot.services.table import roster
from bot.store.history import order
from bot.store.history.bulk_edits import batches
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.notes import GmNotes
from bot.store.models.scenes import Scene
from rules.house.calendar import turn_title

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
class CastMember:
    """One character in the cast list."""

    name: str
    is_pc: bool
    # What has become of them, if they are no longer in play.
    fate: str


@dataclass(frozen=True)
class Chronicle:
    """The contents of one edition of a campaign's chronicle.

    Its iterators read as they go, so they must be used up before the transaction ends.
    """

    name: str
    system: str
    edition: Edition
    cast: Sequence[CastMember]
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
        _cast(ctx),
        _story(ctx),
        _sheets(ctx, [each for each in theirs.values() if not each.template_id]),
        ((theirs[each.character_id].name, ledger.totals(ctx, each)) for each in domains),
        known,
        maps.gazetteer(known),
    )


def _cast(ctx: Context) -> list[CastMember]:
    """Every PC who has played, and the NPCs whom the reader knows of. A group is named once."""
    pcs = [each for each in ctx.all(Character, is_pc=True) if each.standing != "waiting"]
    npcs = [each for each in roster.visible(ctx) if not each.is_pc]
    known_as = map(roster.group_name, npcs)
    cast = [CastMember(each.name, True, _fate(each)) for each in pcs]
    # What has become of an NPC since they were last seen is the GM's secret.
    return cast + [CastMember(name, False, "") for name in dict.fromkeys(known_as)]


def _fate(pc: Character) -> str:
    if pc.state == "dead":
        return "dead"
    return "retired" if pc.retired else ""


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


def _closes_followed(ctx: Context, moved: Places) -> dict[int, int]:
    """By entry, the later close that it belongs after: one that brought it back, or that closed its month again.

    A post stands when the close before it is undone, but is still part of the month that it was written in.
    """
    followed: dict[int, int] = {}
    for undone in order.undone_closes(ctx.session, ctx.campaign.id):
        turn_id, undo = order.closed_turn(undone.footprint), undone.undone_by or 0
        later = order.numbered(ctx.session, ctx.campaign.id, range(undo + 1, ctx.campaign.last_entry + 1))
        if again := next((each for each in later if order.closed_turn(each.footprint) == turn_id), None):
            followed |= dict.fromkeys(range(undone.number + 1, undo), again.number)
    return followed | {number: close for number, (close, _) in moved.items()}


def _as_played(ctx: Context, moved: Places) -> Iterator[list[int]]:
    """Every entry's number, in batches. Those that belong after a close follow that close."""
    followed = _closes_followed(ctx, moved)
    following = defaultdict(list)
    for number in sorted(followed):
        following[followed[number]].append(number)

    def with_followers(number: int) -> Iterator[int]:
        yield number
        for each in following.get(number, ()):
            yield from with_followers(each)

    for span in log.spans(ctx, "Writing the story"):
        in_order = [each for number in span if number not in followed for each in with_followers(number)]
        yield from map(list, batches(in_order))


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
                if shown:
                    kept.append(shown)
            if kept:
                yield record if kept == record.events else replace(record, events=kept)


def _apart(events: list[ViewModel]) -> list[list[ViewModel]]:
    """An entry's events in the groups that are told together. Each report and each post is told by itself."""
    groups = groupby(events, key=lambda event: id(event) if isinstance(event, ReportView | CharacterPost) else 0)
    return [list(group) for _, group in groups]


def _is_story(event: ViewModel) -> bool:
    return (load(event.event) if isinstance(event, Spoiler) else event).is_story


def _story(ctx: Context) -> Iterator[tuple[Passage, log.Record]]:
    """Each standing entry's part in the story, with the passage that it belongs in.

    Opening a turn begins a chapter. Before the first turn, each scene does.
    """
    named = select(Scene.id, Scene.name).where(Scene.campaign_id == ctx.campaign.id)
    titles: dict[int | None, str] = dict(ctx.session.execute(named).all())
    chapter, has_turns = Chapter("Beginnings"), False
    scenes: dict[int | None, Passage] = {}
    between: Passage | None = None
    for record in _standing(ctx):
        opened = [turn_title(event.number, event.date) for event in record.events if isinstance(event, TurnOpened)]
        told = [event for event in record.events if _is_story(event)]
        if told and record.scene_id in titles and not opened:
            if record.scene_id not in scenes:
                title = titles[record.scene_id]
                chapter = chapter if has_turns else Chapter(title)
                scenes[record.scene_id] = Passage(chapter, title if has_turns else "")
                between = None
            passage = scenes[record.scene_id]
        elif told:
            passage = between = between or Passage(chapter, "")
        for events in _apart(told):
            yield passage, record if events == record.events else replace(record, events=events)
        for title in opened:
            if title != chapter.title or not has_turns:
                chapter, has_turns = Chapter(title), True
                scenes = {}
                between = None
