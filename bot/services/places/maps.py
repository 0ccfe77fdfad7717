"""/map: the places that a reader knows, and one of them in full. A player's is made from their atlas alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.places import atlas
from bot.services.places.atlas import Atlas, KnownPlace
from bot.services.spine.seat import Ref, Seat
from bot.services.spine.shown import Shown, fingerprint
from bot.services.table import roster
from bot.store.models.characters import Character
from bot.store.models.places import Finding, Place
from rules import names
from rules.errors import Refusal
from rules.places import naming


class MapView(Shown):
    # 0 and no name for the GMs' own map.
    character_id: int
    who: str
    atlas: Atlas


class PlaceView(Shown):
    character_id: int
    who: str
    place: KnownPlace
    beside: Sequence[KnownPlace]
    # For a GM: the characters who have been there or heard of it.
    known_to: Sequence[tuple[int, str]] = ()


class Listed(Shown):
    """A place in the chronicle's gazetteer."""

    place: KnownPlace
    beside: Sequence[str]


@dataclass(frozen=True)
class Belief:
    """A place as it is, and as one character has it, if they have heard of it."""

    truth: KnownPlace
    believed: KnownPlace | None


def mark(name: str) -> int:
    """What a button carries in place of an id, which would tell how many places lie between those that are known."""
    return fingerprint(names.key(name))


def pick(known: Atlas, ref: Ref) -> KnownPlace:
    """A place that is not on this map is refused just as one that does not exist."""
    if isinstance(ref, str):
        return names.pick("known place", ref, {each.name: each for each in known.places}, "/map lists them.")
    if found := next((each for each in known.places if mark(each.name) == ref), None):
        return found
    raise Refusal("That place is not on this map, or has been renamed. /map lists them.")


def whole(seat: Seat, ref: Ref | None = None) -> MapView:
    if seat.is_gm and not ref:
        return MapView(0, "", atlas.whole(seat))
    character = roster.mine(seat, ref or None)
    return MapView(character.id, character.name, atlas.known_to(seat, [character]))


def one(seat: Seat, ref: Ref | None, place: Ref) -> PlaceView:
    view = whole(seat, ref)
    found = pick(view.atlas, place)
    knowing = () if view.character_id else _knowing(seat, found.name)
    return PlaceView(view.character_id, view.who, found, view.atlas.beside(found), knowing)


def gazetteer(known: Atlas) -> list[Listed]:
    return [Listed(place, [each.name for each in known.beside(place)]) for place in known.places]


def _knowing(seat: Seat, name: str) -> list[tuple[int, str]]:
    ids = {each.character_id for place in seat.all(Place, name=name) for each in seat.all(Finding, place_id=place.id)}
    return [(each.id, each.name) for each in seat.query(Character, Character.id.in_(ids))]


def beliefs(seat: Seat, character: Character, text: str) -> list[Belief]:
    """For a GM: each place that the text names."""
    if not (named := naming.mentioned(text, (each.name for each in seat.all(Place)))):
        return []
    truths = {each.name: each for each in atlas.whole(seat).places}
    believed = {each.name: each for each in atlas.known_to(seat, [character]).places}
    return [Belief(truths[name], believed.get(name)) for name in named]


def suggest(seat: Seat, character: str | None = None) -> list[str]:
    return [each.name for each in whole(seat, character).atlas.places]


def suggest_shared(seat: Seat, teller: str | None = None) -> list[str]:
    return suggest(seat, teller)


def suggest_all(seat: Seat) -> list[str]:
    return [each.name for each in atlas.whole(seat).places]
