"""Builds a reader's map as a frozen value. A player's is made from their findings alone, so it cannot leak."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.services.spine.context import Context
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.places import Finding, Place, Road


@dataclass(frozen=True)
class PlaceDescription:
    """One description of a place that a character has, with the turn that it dates from. Hearsay has a teller."""

    words: str
    turn: int
    teller: str = ""
    told_in: int = 0


@dataclass(frozen=True)
class KnownPlace:
    """A place as one reader knows it, which may be out of date or untrue."""

    # Its position in the order in which this reader learned of places, from 0. It is no row's id.
    id: int
    name: str
    explored: bool
    # As last known, in the turn `as_of`. Empty for nobody, or if it is unexplored.
    owner: str = ""
    terrain: str = ""
    as_of: int = 0
    findings: tuple[PlaceDescription, ...] = ()
    # Only on the GMs' own map.
    truth: str = ""
    # Population and resources, for a GM and for whoever holds it now.
    numbers: tuple[int, tuple[tuple[str, int], ...]] | None = None
    # Whose word its owner and terrain, or its bare name, rest on. Empty if they were seen at first hand.
    teller: str = ""


@dataclass(frozen=True)
class Atlas:
    """One reader's map: the places that they know, and the links between them."""

    # In the order in which the reader learned of them, so a new one only ever joins the end.
    places: tuple[KnownPlace, ...]
    # Pairs of their ids, the lower first, in the order in which they were learned.
    links: tuple[tuple[int, int], ...]

    def beside(self, place: KnownPlace) -> list[KnownPlace]:
        return [self.places[a if b == place.id else b] for a, b in self.links if place.id in (a, b)]


def for_reader(ctx: Context) -> Atlas:
    """Everything for a GM, all that their characters know for a player, and nothing for an onlooker."""
    return whole(ctx) if ctx.is_gm else known_to(ctx, ctx.all(Character, member_id=ctx.member_id))


def whole(ctx: Context) -> Atlas:
    ctx.need_gm("see the whole map")
    places, held_by = ctx.all(Place), holders(ctx)
    known = (
        KnownPlace(
            index,
            each.name,
            True,
            held_by[each.domain_id].name if each.domain_id else "",
            each.terrain,
            truth=each.truth,
            numbers=_numbers(each),
        )
        for index, each in enumerate(places)
    )
    order = {each.id: index for index, each in enumerate(places)}
    return Atlas(tuple(known), _links(order, ((road.from_id, road.to_id) for road in ctx.all(Road))))


def known_to(ctx: Context, characters: Sequence[Character]) -> Atlas:
    """What these characters know between them. The caller has checked that the reader runs them."""
    ids = {each.id for each in characters}
    names = {each.name for each in characters}
    places = {each.id: each for each in ctx.all(Place)}
    findings = ctx.query(Finding, Finding.character_id.in_(ids))
    order: dict[int, int] = {}
    about: dict[int, list[Finding]] = defaultdict(list)
    for finding in findings:
        about[finding.place_id].append(finding)
        for place_id in (each for each in (finding.place_id, *finding.leads) if each in places):
            order.setdefault(place_id, len(order))
    ours = {domain_id: holder for domain_id, holder in holders(ctx).items() if holder.id in ids}
    return Atlas(
        tuple(_believed(index, places[place_id], about[place_id], ours, names) for place_id, index in order.items()),
        _links(order, ((each.place_id, lead) for each in findings for lead in each.leads)),
    )


def holders(ctx: Context) -> dict[int, Character]:
    """Who holds each domain."""
    domains = ctx.all(Domain)
    held = {each.id: each for each in ctx.query(Character, Character.id.in_({it.character_id for it in domains}))}
    return {each.id: held.get(each.character_id) or ctx.get(Character, each.character_id) for each in domains}


def _numbers(place: Place) -> tuple[int, tuple[tuple[str, int], ...]]:
    return place.population, tuple(place.resources.items())


def _links(order: Mapping[int, int], pairs: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    ends = ((order[a], order[b]) for a, b in pairs if a in order and b in order)
    return tuple(dict.fromkeys((min(each), max(each)) for each in ends))


def _believed(
    index: int, place: Place, findings: Sequence[Finding], ours: Mapping[int, Character], our_names: Collection[str]
) -> KnownPlace:
    """The place as these findings have it."""
    # By when they were seen, so that old hearsay never overrules a newer sight.
    dated = sorted(findings, key=lambda each: (each.turn, each.source))
    latest = next((each for each in reversed(dated) if each.explored), None)
    accounts = tuple(
        dict.fromkeys(
            PlaceDescription(each.words, each.turn, each.teller, each.told_in) for each in dated if each.words
        )
    )
    if latest is None:
        return KnownPlace(index, place.name, False, teller=dated[-1].teller if dated else "")
    holder = ours.get(place.domain_id or 0)
    if holder is None and latest.owner in our_names:
        # They know that it is no longer theirs, even if its loss is dated before they last saw it.
        latest = max((each for each in findings if each.explored), key=lambda each: each.source)
    owner, numbers = (holder.name, _numbers(place)) if holder else (latest.owner, None)
    saw_the_same = any(
        not each.teller and (each.turn, each.owner, each.terrain) == (latest.turn, latest.owner, latest.terrain)
        for each in findings
    )
    teller = "" if holder or saw_the_same else latest.teller
    return KnownPlace(
        index, place.name, True, owner, latest.terrain, latest.turn, accounts, numbers=numbers, teller=teller
    )
