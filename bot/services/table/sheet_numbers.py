"""Shared steps for setting the numbers on a sheet in either game: new values, limits, fate dice and undo."""

from collections.abc import Container, Iterable, Mapping

from bot.services.spine.action import Action
from bot.store.models.base import Row
from bot.store.models.characters import Character
from rules import names
from rules.changes import Changes, Clamper
from rules.errors import Refusal, within
from rules.fate import Fate

FATE = {"fate": "Fate", "max fate": "Max fate", "maximum fate": "Max fate"}
FATE_TOTALS = {"Fate": "fate_ready", "Max fate": "fate_most"}
MAX_FATE = 20


def fate(character: Character) -> dict[str, int]:
    return {"Fate": character.fate_ready, "Max fate": character.fate_most}


def wanted(given: Changes, now: Mapping[str, int], new: bool, rates: Container[str] = ()) -> dict[str, int]:
    """What each number is to become. A `new` sheet has only defaults, which are nothing to add to."""
    values = {}
    for name, change in given.items():
        old = None if new else now[name]
        values[name] = change.apply(name, old, rate=name in rates)
    return values


def limited(
    character: Character,
    asked: Changes,
    given: Mapping[str, int],
    bounds: Mapping[str, tuple[int, int]],
    stops: Clamper,
) -> dict[str, int]:
    """What each number is to become, once any effect has stopped at the game's `bounds`, or at those of fate."""
    bounds = {**bounds, "Max fate": (0, MAX_FATE)}
    values = dict(given)
    for name in values.keys() & bounds.keys():
        values[name] = stops.limit(name, asked[name], values[name], *bounds[name])
    if "Fate" in values:
        most = values.get("Max fate", character.fate_most)
        values["Fate"] = stops.limit("Fate", asked["Fate"], values["Fate"], 0, most)
    return values


def declare_for_undo(act: Action, row: Row, asked: Changes, totals: Mapping[str, str]) -> None:
    """Tell undo which of these add and which set. `totals` gives each name's field, with a minus if it counts down."""
    for name in asked.keys() & totals.keys():
        change = asked[name]
        counts_down = totals[name].startswith("-")
        field = totals[name].removeprefix("-")
        if change.kind != "add":
            act.sets(row, field)
        elif not change.percent:
            act.adds(row, field, -change.amount if counts_down else change.amount)


def set_fate(character: Character, given: Mapping[str, int]) -> None:
    if not given.keys() & FATE.values():
        return
    if not character.is_pc:
        raise Refusal("Only PCs have fate dice.")
    most = within("Max fate", given.get("Max fate", character.fate_most), 0, MAX_FATE)
    ready = given.get("Fate", min(character.fate_ready, most))
    if not 0 <= ready <= most:
        raise Refusal(f"Fate must be from 0 to {most}. To go higher, set “max fate” as well.")
    character.set_fate(Fate(ready, most))


def refuse_extras(rest: Iterable[str], known: Iterable[str], gms: Mapping[str, str], example: str) -> None:
    """Refuse whatever a player typed that is not one of the stats that they choose."""
    for name in rest:
        if proper := gms.get(names.key(name)):
            raise Refusal(f"Only the GM sets {proper}, with /gm set.")
        raise names.unknown("stat", name, known, f"Write them like this: {example}.")
