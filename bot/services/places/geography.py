"""Finds, makes and links places as they truly are. Nothing here checks rights or tells anyone."""

from collections.abc import Iterable, Sequence

from bot.services.spine.action import Action
from bot.services.spine.context import Context, check_limit, named
from bot.store.models.places import Place, Road
from rules import names
from rules.errors import Refusal
from rules.places import place_names

MAX_PLACES = 1000
MAX_LINKS = 30
MAX_TRUTH = 4000


class Survey:
    """Every place and link, loaded once, so that a region of hundreds takes two queries."""

    def __init__(self, act: Action) -> None:
        self._act = act
        self.places = {names.key(each.name): each for each in act.all(Place)}
        self._by_id = {each.id: each for each in self.places.values()}
        self._roads: dict[int, dict[int, Road]] = {each: {} for each in self._by_id}
        for road in act.all(Road):
            self._join(road)

    def _join(self, road: Road) -> None:
        self._roads[road.from_id][road.to_id] = self._roads[road.to_id][road.from_id] = road

    def named(self, name: str) -> Place | None:
        return self.places.get(names.key(name))

    def make(self, name: str) -> Place:
        check_limit(list(self.places.values()), MAX_PLACES, "places in a campaign")
        place = self._act.add(Place(name=place_names.name(name)))
        self.places[names.key(name)] = self._by_id[place.id] = place
        self._roads[place.id] = {}
        return place

    def beside(self, place: Place) -> list[Place]:
        return _by_name(self._by_id[each] for each in self._roads[place.id])

    def listed(self, typed: str) -> list[Place]:
        """The last two may have “and” between them."""
        parts = place_names.listed(typed)
        if parts and not self.named(parts[-1]):
            before, _, last = f" {parts.pop()}".rpartition(" and ")
            parts += [each for each in (before, last) if each.strip()]
        return [self._need(each) for each in parts]

    def _need(self, name: str) -> Place:
        if place := self.named(name):
            return place
        raise names.unknown("place", name, (each.name for each in self.places.values()), "Add it before linking to it.")

    def link(self, place: Place, others: Sequence[Place]) -> None:
        for other in others:
            if other is place:
                raise Refusal(f"{place.name} cannot link to itself.")
            if other.id not in self._roads[place.id]:
                for end in (place, other):
                    check_limit(list(self._roads[end.id].values()), MAX_LINKS, f"links at {end.name}")
                self._join(self._act.add(Road(from_id=place.id, to_id=other.id)))

    def unlink(self, place: Place, others: Sequence[Place]) -> None:
        for other in others:
            del self._roads[other.id][place.id]
        self._act.remove(*(self._roads[place.id].pop(other.id) for other in others))


def _by_name(places: Iterable[Place]) -> list[Place]:
    """The order in which they were made is the GM's business."""
    return sorted(places, key=lambda each: names.key(each.name))


def beside(ctx: Context, place: Place) -> list[Place]:
    """The places that are linked to this one, found without a whole survey."""
    roads = [*ctx.all(Road, from_id=place.id), *ctx.all(Road, to_id=place.id)]
    ends = {end for road in roads for end in (road.from_id, road.to_id)} - {place.id}
    return _by_name(ctx.query(Place, Place.id.in_(ends)))


def called(ctx: Context, name: str) -> Place | None:
    """The place of that name, if there is one.

    Most names are typed exactly, which spares loading every place for each effect.
    """
    return ctx.first(Place, name=name) or named(ctx.all(Place), name)


def find(ctx: Context, name: str) -> Place:
    """The place of that name, or a refusal.

    For a GM only, since its refusal suggests any place.
    """
    return ctx.use(called(ctx, name) or ctx.pick(Place, name, ctx.all(Place), "/map lists them."))


def check_free(ctx: Context, name: str, but: Place) -> None:
    if (taken := called(ctx, name)) and taken is not but:
        raise Refusal(f"There is already a place called {taken.name}.")
