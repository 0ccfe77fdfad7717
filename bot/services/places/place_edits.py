"""The GM makes, edits, renames and removes places."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, TypeVar

from bot.services.economy import domains
from bot.services.economy.expenses import MAX_LINES
from bot.services.places import findings, geography, maps, waiting_effects
from bot.services.places.geography import MAX_TRUTH, Survey
from bot.services.spine.action import Action
from bot.services.spine.boxes import Text, Tick
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PREPARATION, Secret
from bot.services.table import roster, sheet_numbers
from bot.store.models.characters import Character
from bot.store.models.effects import Results
from bot.store.models.places import Finding, Place
from rules import changes, names, new_names, stats
from rules.changes import ChangeResult
from rules.economy.month import MAX_COIN
from rules.errors import Refusal, within
from rules.places import place_names

DetailName = TypeVar("DetailName", bound=str)


@dataclass(frozen=True)
class PlaceFacts:
    """How a place stands, to compare before and after a change."""

    truth: str
    terrain: str
    links: str
    owner: str
    # Its population, and each of its resources.
    numbers: dict[str, int]


def _resources(place: Place, typed: str) -> dict[str, int]:
    """A bare number is the place's resources in general. Otherwise each has its name, and 0 removes it."""
    if place_names.is_nothing(typed):
        return {}
    worth = dict(place.resources)
    known = {names.key(name): name for name in ("Resources", *place.resources)}
    is_bare = not any(map(str.isalpha, typed.lower().rstrip("k")))
    for name, change in stats.read(f"Resources {typed}" if is_bare else typed).items():
        proper = known.get(names.key(name)) or names.name(name)
        old = worth.get(proper, None if change.kind == "dash" else 0)
        worth[proper] = within(proper, change.apply(proper, old), 0, MAX_COIN)
    if len(worth) > MAX_LINES:
        raise Refusal(f"The limit is {MAX_LINES} resources in a place.")
    return {name: each for name, each in worth.items() if each}


def write(act: Action, survey: Survey, place: Place, detail: str, typed: str) -> Results:
    """Sets one detail. Links are only added."""
    blank = place_names.is_nothing(typed)
    match detail:
        case "truth":
            place.truth = "" if blank else names.prose(typed, MAX_TRUTH, "A place's truth")
        case "terrain":
            place.terrain = "" if blank else names.name(typed, "A terrain")
        case "links":
            survey.link(place, survey.listed(typed))
        case "population":
            change = stats.change("0" if blank else typed, "Population")
            place.population = within("Population", change.apply("Population", place.population), 0, domains.MAX_PEOPLE)
            sheet_numbers.declare_for_undo(act, place, {detail: change}, {detail: detail})
        case "resources":
            place.resources = _resources(place, typed)
        case _:
            return findings.pass_to(act, place, None if blank else _owner(act, typed))
    return []


def _owner(ctx: Context, name: str) -> Character:
    try:
        return roster.find(ctx, name)
    except Refusal as refusal:
        raise Refusal(f"{refusal} An owner is a PC, or an NPC from /npc add.") from None


def owner_last(details: Mapping[DetailName, str]) -> list[tuple[DetailName, str]]:
    """The details with the owner last, so that a new owner learns of the place as it now is."""
    return sorted(details.items(), key=lambda each: each[0] == "owner")


class SetPlace(Request, route="place-details", opener="edit-place", redraws=True, gm="make or edit a place"):
    """Makes, edits, renames or removes a place. A detail that is None stays as it is."""

    # Its name, or its `maps.mark`.
    name: Ref = 0
    truth: Annotated[str | None, Text("The truth", about="Only GMs ever see it.", long=True, merges=True)] = None
    links: Annotated[str | None, Text("Links", example="Oakford, Greyhill")] = None
    terrain: Annotated[str | None, Text("Terrain", example="marsh", about="Whoever explores it learns this.")] = None
    owner: Annotated[str | None, Text("Owner", about="A PC or an NPC, or empty for nobody.")] = None
    population: Annotated[str | None, Text("Population", about="Or a change, such as +50.", extra=True)] = None
    resources: Annotated[str | None, Text("Resources", about="Such as Iron 400. 0 removes one.", extra=True)] = None
    rename: Annotated[str | None, Text("A new name", limit=names.MAX_NAME, extra=True)] = None
    remove: Annotated[bool, Tick("Take it off every map", extra=True)] = False

    def _as_it_stands(self, ctx: Context) -> tuple[str, dict[str, str]]:
        """The place's name and its details, as the form opens with them."""
        view = maps.one(ctx, None, self.name)
        place = view.place
        people, resources = place.numbers or (0, ())
        details = {"truth": place.truth, "terrain": place.terrain, "owner": place.owner, "population": str(people)}
        details["links"] = ", ".join(each.name for each in view.beside)
        details["resources"] = ", ".join(f"{name} {amount}" for name, amount in resources)
        return place.name, details

    def form(self, ctx: Context) -> Form:
        name, details = self._as_it_stands(ctx)
        for detail, text in details.items():
            self.take(detail, text)
        form = Form(self, name)
        form.change("population", check=lambda text: place_names.is_nothing(text) or stats.change(text, "Population"))
        form.change("owner", check=lambda text: place_names.is_nothing(text) or _owner(ctx, text))
        return form

    def carry_out(self, act: Action) -> None:
        # A box that was left alone is not read again, since an owner's name may by now be someone else's.
        name, old = (self.name, {}) if isinstance(self.name, str) else self._as_it_stands(act.as_a_reader())
        given = {key: str(text) for key, text in self.values.items() if key not in ("rename", "remove")}
        details = {key: text for key, text in given.items() if text != old.get(key)}
        if self.remove and (details or self.rename):
            raise Refusal("Either remove the place or change it. To remove it, give only its name.")
        if self.remove:
            remove(act, name)
        elif self.rename:
            rename(act, name, self.rename)
            if details:
                set_place(act, self.rename, details, renamed=True)
        else:
            set_place(act, name, details)


def set_place(act: Action, name: str, details: Mapping[str, str], renamed: bool = False) -> None:
    """Makes the place if it is new. Any links replace those that it had."""
    survey = Survey(act)
    held = survey.named(name)
    others = [each.name for each in survey.places.values()]
    place = act.use(held) if held else survey.make(name)
    before = facts_of(act, survey, place)
    holder = findings.holder_of(act, place)
    if "links" in details:
        kept = survey.listed(details["links"])
        survey.unlink(place, [each for each in survey.beside(place) if each not in kept])
    results: Results = []
    for detail, typed in owner_last(details):
        results += write(act, survey, place, detail, typed)
    said = differences(before, facts_of(act, survey, place))
    if renamed and not said:
        return
    if held and not said:
        raise Refusal(f"That leaves {place.name} as it was.")
    act.tell(f"{place.name}: {'; '.join(said)}." if held else f"New place: {place.name}.", PREPARATION)
    if holder and not results:
        tell_holder(act, holder, place, before)
    findings.tell(act, results)
    if not held and (near := new_names.near_miss(name, others)):
        act.advise(f"⚠ There is also {near}. If you meant that, /undo takes this one back.")
    act.whisper(maps.one(act, None, place.name))


def _numbers(place: Place) -> dict[str, int]:
    return {"Population": place.population, **place.resources}


def facts_of(ctx: Context, survey: Survey, place: Place) -> PlaceFacts:
    holder = findings.holder_of(ctx, place)
    links = ", ".join(each.name for each in survey.beside(place))
    return PlaceFacts(place.truth, place.terrain, links, holder.name if holder else "", _numbers(place))


def _moved(before: dict[str, int], after: dict[str, int]) -> list[ChangeResult]:
    return changes.between(dict.fromkeys(after, 0) | before, after)


def differences(before: PlaceFacts, after: PlaceFacts) -> list[str]:
    said = ["truth changed"] if before.truth != after.truth else []
    for fact, old, new in (
        ("terrain", before.terrain, after.terrain),
        ("links", before.links, after.links),
        ("owner", before.owner, after.owner),
    ):
        if old != new:
            said.append(f"{fact} {old or 'none'} → {new or 'none'}")
    return said + [str(each) for each in _moved(before.numbers, after.numbers)]


def tell_holder(act: Action, holder: Character, place: Place, before: PlaceFacts) -> None:
    """Tells them of any change to its people or resources."""
    moved = _moved(before.numbers, _numbers(place))
    if not moved:
        return
    domains.check_books(act, holder)
    act.relies_on(place, "domain_id")
    if holder.member_id:
        news = Secret(holder.member_id, "News of your domain")
        act.tell(f"{place.name}, in {holder.name}'s domain: {changes.listed(moved)}.", news, quiet=True)


def rename(act: Action, name: str, to: str) -> None:
    place = geography.find(act, name)
    new = place_names.name(to)
    geography.check_free(act, new, but=place)
    if new == place.name:
        raise Refusal(f"It is already called {new}.")
    waiting_effects.rename(act, place.name, new)
    act.tell(f"{place.name} is now {new}, on the map of everyone who knows it.", PREPARATION)
    place.name = new


def remove(act: Action, name: str) -> None:
    place = geography.find(act, name)
    survey = Survey(act)
    results = findings.pass_to(act, place, None)
    survey.unlink(place, survey.beside(place))
    act.remove(*act.all(Finding, place_id=place.id))
    act.remove(place)
    act.tell(f"{place.name} is gone from every map, with all that was found there. /undo brings it back.", PREPARATION)
    for effect in waiting_effects.drop(act, place.name):
        act.tell(f"Cancelled with it: {effect}.", PREPARATION)
    findings.tell(act, results)
