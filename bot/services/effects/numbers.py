"""Finds whether a number is on the sheet, the domain or the payroll, and hands it to the service for that."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from bot.services.economy import accounting, domains
from bot.services.games.registry import game
from bot.services.play import characters
from bot.services.spine.action import Action
from bot.services.spine.seat import Seat
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.effects import Applied
from rules import names, stats
from rules.changes import Change, Changed
from rules.effects import reading
from rules.effects.values import Numbers
from rules.errors import Refusal

Place = Literal["sheet", "domain", "payroll"]
_MARKED: dict[str, Place] = {"skill": "sheet", "ability": "sheet", "resource": "domain", "staff": "payroll"}
FOUNDED = Applied("thing", "a domain", 0, 1)


class Misnamed(Refusal):
    """A slip in the text itself, which no later month will put right."""


def place_of(seat: Seat, character: Character, name: str) -> Place:
    known: dict[Place, list[str]] = {
        "sheet": game(seat).number_names(seat, character),
        "domain": domains.number_names(seat, seat.first(Domain, character_id=character.id)),
    }
    places = [place for place, there in known.items() if stats.bare(name) in map(stats.bare, there)]
    places += ["payroll"] if accounting.find_role(seat, name) else []
    if len(places) == 1:
        return places[0]
    if marked := next((place for word, place in _MARKED.items() if stats.after(word, name)), None):
        return marked
    own = "skill" if seat.campaign.system == "realm" else "ability"
    words = f"“{own}”, “resource” or “staff”"
    if places:
        raise Misnamed(f"{character.name} has more than one number called {name[:40]}. Put {words} before it.")
    if stats.bare(name) in ("income", "upkeep"):
        raise Misnamed("Income and upkeep belong to a holding. Write it like “holding Castle: upkeep 50”.")
    # Short forms are a near miss of almost anything.
    every = [each for there in known.values() for each in there if len(each) > 3]
    unknown = names.unknown("number", name, [*every, *domains.suggest_roles(seat)])
    advice = f"For a new one, put “{own}” or “resource” before it."
    if own == "ability" and character.is_pc:
        advice = "A new ability starts with /ability propose, and a new resource with the word “resource”."
    raise Misnamed(f"{unknown} {reading.suggestion(name) or advice}")


def as_applied(changed: Changed) -> Applied:
    return Applied("number", changed.name, changed.old, changed.new)


def apply(act: Action, character: Character, effect: Numbers, turn: int | None) -> Iterator[tuple[int, Applied]]:
    asked: dict[Place, dict[str, Change]] = defaultdict(dict)
    for name, change in effect.changes:
        asked[place_of(act, character, name)][name] = change
    if "sheet" in asked:
        for each, changed in characters.change_numbers(act, character, asked["sheet"]).items():
            yield from ((each.id, as_applied(one)) for one in changed)
    # Only a gain founds a domain, so a plague makes none.
    if any(change.kind == "add" and (change.percent or change.amount < 0) for change in asked["domain"].values()):
        domains.find(act, character.id)
    if asked["domain"] and not act.first(Domain, character_id=character.id):
        yield character.id, FOUNDED
    reason = effect.reason or "By the GM's word"
    moved = domains.change_numbers(act, character, asked["domain"], reason, turn) if asked["domain"] else []
    if effect.reason and all(each.name != "Treasury" for each in moved):
        raise Misnamed(f"Only coin takes “for”. Leave out “for {effect.reason}”, or put it after the treasury.")
    for one in moved:
        yield character.id, Applied("coin", reason, one.old, one.new) if one.name == "Treasury" else as_applied(one)
    for name, change in asked["payroll"].items():
        role = name if accounting.find_role(act, name) else stats.after("staff", name) or name
        yield character.id, as_applied(domains.change_staff(act, domains.find(act, character.id)[1], role, change))
    if asked["payroll"] or any(each.name != "Treasury" for each in moved):
        domains.check_books(act, character)
