"""The GM makes, edits, renames and removes places."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.services.economy import domains
from bot.services.economy.accounting import MAX_COIN
from bot.services.economy.expenses import MAX_LINES
from bot.services.places import findings, geography, maps
from bot.services.places.atlas import KnownPlace
from bot.services.places.geography import MAX_TRUTH, Survey
from bot.services.spine.action import Action
from bot.services.spine.concerns import PREPARATION, Secret
from bot.services.spine.seat import Ref, Seat
from bot.services.spine.shown import Hint, Shown, fingerprint
from bot.services.table import current_turn, roster, sheet_numbers
from bot.store.models.characters import Character
from bot.store.models.effects import Aimed, Completion, Results, Scheduled
from bot.store.models.places import Finding, Place
from bot.store.models.turns import Order
from rules import changes, names, stats
from rules.changes import Changed
from rules.effects.values import Claim, Reveal
from rules.errors import Refusal, on_line, within
from rules.places import naming, region


class PlaceDraft(Shown):
    place: KnownPlace
    links: tuple[str, ...]

    @property
    def mark(self) -> int:
        return fingerprint(self.place.truth, self.place.terrain, self.place.owner, self.links)


class RegionDraft(Shown):
    pass


def _resources(place: Place, typed: str) -> dict[str, int]:
    """A bare number is the place's resources in general. Otherwise each has its name, and 0 removes it."""
    if naming.is_nothing(typed):
        return {}
    worth, known = dict(place.resources), {names.key(name): name for name in ("Resources", *place.resources)}
    is_bare = not any(map(str.isalpha, typed.lower().rstrip("k")))
    for name, change in stats.read(f"Resources {typed}" if is_bare else typed).items():
        proper = known.get(names.key(name)) or names.name(name)
        old = worth.get(proper, None if change.kind == "dash" else 0)
        worth[proper] = within(proper, change.apply(proper, old), 0, MAX_COIN)
    if len(worth) > MAX_LINES:
        raise Refusal(f"The limit is {MAX_LINES} resources in a place.")
    return {name: each for name, each in worth.items() if each}


def _write(act: Action, survey: Survey, place: Place, detail: str, typed: str) -> Results:
    """Sets one detail. Links are only added."""
    blank = naming.is_nothing(typed)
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
            sheet_numbers.mark(act, place, {detail: change}, {detail: detail})
        case "resources":
            place.resources = _resources(place, typed)
        case _:
            return findings.pass_to(act, place, None if blank else _owner(act, typed))
    return []


def _owner(seat: Seat, name: str) -> Character:
    try:
        return roster.find(seat, name)
    except Refusal as refusal:
        raise Refusal(f"{refusal} An owner is a PC, or an NPC from /npc add.") from None


def _owner_last(details: Mapping[str, str]) -> list[tuple[str, str]]:
    """So that a new owner learns of the place as it now is."""
    return sorted(details.items(), key=lambda each: each[0] == "owner")


def _numbers(place: Place) -> dict[str, int]:
    return {"Population": place.population, **place.resources}


def change(act: Action, name: str, details: Mapping[str, str], new_name: str | None, removing: bool) -> None:
    act.need_gm("make or edit a place")
    if removing and (details or new_name is not None):
        raise Refusal("Either remove the place or change it. To remove it, give only its name.")
    if removing:
        remove(act, name)
    elif new_name is None:
        set_place(act, name, details)
    else:
        rename(act, name, new_name)
        if details:
            set_place(act, new_name, details, renamed=True)


def set_place(act: Action, name: str, details: Mapping[str, str], renamed: bool = False) -> None:
    """Makes the place if it is new. Any links replace those that it had."""
    act.need_gm("make or edit a place")
    survey = Survey(act)
    held, others = survey.named(name), [each.name for each in survey.places.values()]
    place = act.use(held) if held else survey.make(name)
    before, numbers, holder = _facts(act, survey, place), _numbers(place), findings.holder_of(act, place)
    if "links" in details:
        kept = survey.listed(details["links"])
        survey.unlink(place, [each for each in survey.beside(place) if each not in kept])
    results = [each for detail, typed in _owner_last(details) for each in _write(act, survey, place, detail, typed)]
    now = _numbers(place)
    moved = changes.between(dict.fromkeys(now, 0) | numbers, now)
    said = [*_differences(before, _facts(act, survey, place)), *map(str, moved)]
    if renamed and not said:
        return
    if held and not said:
        raise Refusal(f"That leaves {place.name} as it was.")
    act.tell(f"{place.name}: {'; '.join(said)}." if held else f"New place: {place.name}.", PREPARATION)
    if holder and moved and not results:
        _tell_holder(act, holder, place, moved)
    findings.tell(act, results)
    if not held and (near := naming.near_miss(name, others)):
        act.whisper(Hint(f"⚠ There is also {near}. If you meant that, /undo takes this one back."))
    act.whisper(maps.one(act, None, place.name))


def _facts(seat: Seat, survey: Survey, place: Place) -> dict[str, str]:
    holder = findings.holder_of(seat, place)
    links = ", ".join(each.name for each in survey.beside(place))
    return {"truth": place.truth, "terrain": place.terrain, "links": links, "owner": holder.name if holder else ""}


def _differences(before: Mapping[str, str], after: Mapping[str, str]) -> Iterator[str]:
    for fact in (each for each in before if before[each] != after[each]):
        yield "truth rewritten" if fact == "truth" else f"{fact} {before[fact] or 'none'} → {after[fact] or 'none'}"


def _tell_holder(act: Action, holder: Character, place: Place, moved: list[Changed]) -> None:
    domains.check_books(act, holder)
    act.relies_on(place, "domain_id")
    if holder.member_id:
        news = Secret(holder.member_id, "News of your domain")
        act.tell(f"{place.name}, in {holder.name}'s domain: {changes.listed(moved)}.", news, quiet=True)


def draft(seat: Seat, ref: Ref) -> PlaceDraft:
    seat.need_gm("edit a place")
    view = maps.one(seat, None, ref)
    return PlaceDraft(view.place, tuple(each.name for each in view.beside))


def submit(act: Action, place: int, mark: int, **details: str) -> None:
    current = draft(act, place)
    if current.mark != mark:
        raise Refusal(f"{current.place.name} has changed since you opened the form, so this was not saved.")
    # An owner's name may since have been taken by someone else, so one that was left alone is not looked up again.
    if details.get("owner") == current.place.owner:
        del details["owner"]
    set_place(act, current.place.name, details)


def region_draft(seat: Seat) -> RegionDraft:
    seat.need_gm("add places")
    return RegionDraft()


def paste(act: Action, *, text: str) -> None:
    """All of the region or none of it. A link may name a place further down, or one that is already on the map."""
    act.need_gm("add places")
    survey, entries, made, results = Survey(act), region.read(text), [], []
    for entry in entries:
        with on_line(entry.line):
            if taken := survey.named(entry.name):
                raise Refusal(f"There is already a place called {taken.name}. /place set edits it.")
            made.append(survey.make(entry.name))
    for entry, place in zip(entries, made, strict=True):
        for detail, typed in _owner_last(entry.details):
            with on_line(entry.lines[detail]):
                results += _write(act, survey, place, detail, typed)
    act.tell(f"{names.count(len(made), 'new place')}: {', '.join(each.name for each in made)}.", PREPARATION)
    findings.tell(act, results)
    if titles := region.titles(text):
        act.whisper(Hint(f"Passed over as a title, and not made a place: {names.listed(titles)}."))
    act.whisper(
        Hint("/map shows how they were read. Whoever explores a place learns its terrain, but never its truth.")
    )


def rename(act: Action, name: str, to: str) -> None:
    act.need_gm("rename a place")
    place, new = geography.find(act, name), naming.name(to)
    geography.check_free(act, new, but=place)
    if new == place.name:
        raise Refusal(f"It is already called {new}.")
    _rename_in_effects(act, place.name, new)
    act.tell(f"{place.name} is now {new}, on the map of everyone who knows it.", PREPARATION)
    place.name = new


def _rename_in_effects(act: Action, old: str, new: str) -> None:
    """Or a reveal that is still to come would make the old name a new place."""

    def renamed(aimed: Aimed) -> Aimed:
        effect = aimed.effect
        if isinstance(effect, Reveal | Claim) and names.key(effect.name) == names.key(old):
            return replace(aimed, effect=replace(effect, name=new))
        return aimed

    turn = current_turn.current(act)
    for order in act.all(Order, turn_id=turn.id) if turn else ():
        order.sealed = tuple(map(renamed, order.sealed))
    waiting: list[Scheduled | Completion] = [*act.all(Scheduled), *act.all(Completion)]
    for row in waiting:
        row.effects = tuple(map(renamed, row.effects))


def remove(act: Action, name: str) -> None:
    act.need_gm("remove a place")
    place, survey = geography.find(act, name), Survey(act)
    results = findings.pass_to(act, place, None)
    survey.unlink(place, survey.beside(place))
    act.remove(*act.all(Finding, place_id=place.id))
    act.remove(place)
    act.tell(f"{place.name} is gone from every map, with all that was found there. /undo brings it back.", PREPARATION)
    findings.tell(act, results)
