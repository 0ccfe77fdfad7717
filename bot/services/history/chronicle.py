"""The campaign as a story: turn by turn and scene by scene, in the edition that its reader may have."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.services.economy import ledger
from bot.services.history import log
from bot.services.history.undo import Undone
from bot.services.months.reports import Reported
from bot.services.months.turns import TurnOpened
from bot.services.places import atlas, maps
from bot.services.play import characters
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Shown
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.scenes import Scene

Edition = Literal["public", "player", "gm"]


@dataclass
class Passage:
    """A scene, or with no title, what happened between scenes."""

    title: str
    records: list[log.Record] = field(default_factory=list)


@dataclass
class Chapter:
    title: str
    passages: list[Passage] = field(default_factory=list)


class Chronicle(Shown):
    name: str
    system: str
    edition: Edition
    chapters: Sequence[Chapter]
    sheets: Sequence[Shown]
    ledgers: Sequence[ledger.Ledger]
    atlas: atlas.Atlas
    gazetteer: Sequence[maps.Listed]


def chronicle(seat: Seat, edition: Edition) -> Chronicle:
    if edition == "gm":
        seat.need_gm("have the GM's edition")
    else:
        # A lesser edition is read from a lesser seat, so that a GM can share it.
        seat = seat.as_a_player(seat.peek(Member, seat.member_id) if edition == "player" else None)
    everyone = [each for each in seat.all(Character) if not each.template_id and seat.runs(each)]
    holders = [each.character_id for each in seat.all(Domain) if seat.runs(seat.get(Character, each.character_id))]
    # Of other people's characters, a player can see only what /party shows.
    sheets = [characters.party(seat), *(characters.sheet(seat, each.id) for each in everyone)]
    ledgers = [ledger.ledger(seat, holder) for holder in holders]
    known = atlas.for_reader(seat)
    return Chronicle(
        seat.campaign.name,
        seat.campaign.system,
        edition,
        _chapters(seat),
        sheets,
        ledgers,
        known,
        maps.gazetteer(known),
    )


def _standing(seat: Seat) -> list[log.Record]:
    """What was not undone, with each edited post or corrected report in the place of its first version."""
    records = [each for each in log.whole(seat, log.audiences(seat)) if not each.undone_by]
    latest = {(type(event), event.replaces()): event for each in records for event in each.events if event.replaces()}
    revised = []
    for record in records:
        events = (latest.pop((type(e), e.replaces()), None) if e.replaces() else e for e in record.events)
        revised.append(replace(record, events=[each for each in events if each and not isinstance(each, Undone)]))
    return [record for record in revised if record.events]


def _apart(record: log.Record) -> list[log.Record]:
    """A close holds everyone's reports, and each is a piece of its own."""
    if not any(isinstance(event, Reported) for event in record.events):
        return [record]
    return [replace(record, events=[event]) for event in record.events]


def _chapters(seat: Seat) -> list[Chapter]:
    titles = {scene.id: scene.name for scene in seat.all(Scene)}
    chapters = [Chapter("Beginnings")]
    scenes: dict[int, Passage] = {}
    for record in _standing(seat):
        passages = chapters[-1].passages
        if record.scene_id in titles and not any(isinstance(event, TurnOpened) for event in record.events):
            if record.scene_id not in scenes:
                passages.append(scenes.setdefault(record.scene_id, Passage(titles[record.scene_id])))
            scenes[record.scene_id].records.append(record)
            continue
        if events := [event for event in record.events if not isinstance(event, TurnOpened)]:
            if not passages or passages[-1].title:
                passages.append(Passage(""))
            passages[-1].records += _apart(replace(record, events=events))
        for title in (f"Turn {event.number}" for event in record.events if isinstance(event, TurnOpened)):
            if title != chapters[-1].title:
                chapters.append(Chapter(title))
                scenes = {}
    return [chapter for chapter in chapters if chapter.passages]
