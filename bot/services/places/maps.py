"""/map: the places that a reader knows, and one of them in full. A player's is made from their atlas alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.places import atlas
from bot.services.places.atlas import Atlas, KnownPlace
from bot.services.spine.context import Context, Ref
from bot.services.spine.view_models import ViewModel, fingerprint
from bot.services.table import roster
from bot.store.models.characters import Character
from bot.store.models.places import Finding, Place
from rules import names
from rules.errors import Refusal
from rules.places import place_names


class MapView(ViewModel):
    """The whole map of one character, or of the GMs."""

    # 0 and no name for the GMs' own map.
    character_id: int
    who: str
    atlas: Atlas


class PlaceView(ViewModel):
    """One place in full as a reader knows it, with its neighbors."""

    character_id: int
    who: str
    place: KnownPlace
    beside: Sequence[KnownPlace]
    # For a GM: the characters who have been there or heard of it.
    known_to: Sequence[tuple[int, str]] = ()


class GazetteerEntry(ViewModel):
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


def whole(ctx: Context, ref: Ref | None = None) -> MapView:
    if ctx.is_gm and not ref:
        return MapView(0, "", atlas.whole(ctx))
    character = roster.mine(ctx, ref or None)
    return MapView(character.id, character.name, atlas.known_to(ctx, [character]))


def one(ctx: Context, ref: Ref | None, place: Ref) -> PlaceView:
    view = whole(ctx, ref)
    found = pick(view.atlas, place)
    knowing = () if view.character_id else _knowing(ctx, found.name)
    return PlaceView(view.character_id, view.who, found, view.atlas.beside(found), knowing)


def gazetteer(known: Atlas) -> list[GazetteerEntry]:
    return [GazetteerEntry(place, [each.name for each in known.beside(place)]) for place in known.places]


def _knowing(ctx: Context, name: str) -> list[tuple[int, str]]:
    ids = {each.character_id for place in ctx.all(Place, name=name) for each in ctx.all(Finding, place_id=place.id)}
    return [(each.id, each.name) for each in ctx.query(Character, Character.id.in_(ids))]


def beliefs(ctx: Context, character: Character, text: str) -> list[Belief]:
    """For a GM: each place that the text names."""
    if not (named := place_names.mentioned(text, (each.name for each in ctx.all(Place)))):
        return []
    truths = {each.name: each for each in atlas.whole(ctx).places}
    believed = {each.name: each for each in atlas.known_to(ctx, [character]).places}
    return [Belief(truths[name], believed.get(name)) for name in named]


def suggest(ctx: Context, character: str | None = None) -> list[str]:
    return [each.name for each in whole(ctx, character).atlas.places]


def suggest_shared(ctx: Context, teller: str | None = None) -> list[str]:
    return suggest(ctx, teller)


def suggest_all(ctx: Context) -> list[str]:
    return [each.name for each in atlas.whole(ctx).places]
