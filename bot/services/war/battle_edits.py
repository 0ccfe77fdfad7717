"""The GM's last word: named modifiers on wings, and any number on a unit."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import PREPARATION
from bot.services.spine.view_models import ViewModel, fingerprint
from bot.services.table import battlefield, sheet_rolls
from bot.services.war import armies, battle_start, boards
from bot.store.models.battles import Battle, Commander
from bot.store.models.domains import Domain
from rules import changes, names, stats
from rules.errors import Refusal, within
from rules.war import army_reader
from rules.war.battle import victor
from rules.war.orders import Edge
from rules.war.troops import PROFILE_LIMITS, SIDES, WINGS, WOUNDS_A_MAN, Profile, Unit

MAX_EDGES = 30


class BattleDraft(ViewModel):
    battle_id: int
    mark: int
    edges: Sequence[Edge]
    # Each unit under the label that edits it.
    labels: Sequence[str]


def _labeled(battle: Battle, commanders: Mapping[int, str]) -> dict[str, int]:
    """`Bob levy left`. A unit that has come round to join its kind is `Bob levy left 2`."""
    seen, labels = Counter[str](), {}
    for at, unit in enumerate(battle.units):
        label = f"{commanders[unit.commander].replace(':', '')} {unit.role.replace(':', '')}"
        label += "" if battle.round == 1 else f" {unit.position}"
        seen[label] += 1
        labels[label if seen[label] == 1 else f"{label} {seen[label]}"] = at
    return labels


def draft(ctx: Context, battle_id: int) -> BattleDraft:
    ctx.need_gm("edit a battle")
    battle = battlefield.need(ctx, battle_id)
    labels = _labeled(battle, armies.names_of(armies.of(ctx, battle)))
    return BattleDraft(battle.id, fingerprint(battle.units, battle.edges), battle.edges, list(labels))


def _edges(text: str) -> Iterator[Edge]:
    fronts = {f"{side} {wing}": (side, [wing]) for side in SIDES for wing in WINGS}
    fronts |= {side: (side, list(WINGS)) for side in SIDES}
    for label, rest in army_reader.labeled(text, "defenders left: Palisade +20"):
        side, wings = names.pick("wing", label, fronts, "Write a side, or a side and a wing, such as defenders left.")
        for name, amount in stats.bonuses(rest).items():
            within("A modifier", amount, -sheet_rolls.MAX_MODIFIER, sheet_rolls.MAX_MODIFIER)
            yield from (Edge(side, wing, names.name(name), amount) for wing in wings)


def _numbers(unit: Unit) -> dict[str, int]:
    profile = {name: getattr(unit.profile, name) for name in (*PROFILE_LIMITS, "shoots")}
    return {name: int(n) for name, n in {"men": unit.men, "fallen": unit.fallen, "fled": unit.fled, **profile}.items()}


def _edited(unit: Unit, typed: str) -> Unit:
    """A wing's name moves it there."""
    parts = [part.strip() for part in typed.split(", ")]
    wing = next(filter(None, map(battlefield.wing_named, parts)), None)
    rest = ", ".join(part for part in parts if not battlefield.wing_named(part))
    numbers = _numbers(unit)
    for name, change in stats.read(rest).items() if rest else ():
        key = names.pick("number on a unit", name, {each: each for each in numbers}, f"It has {names.listed(numbers)}.")
        numbers[key] = change.apply(key, numbers[key])
    men = within("Men", numbers.pop("men"), 1, army_reader.MAX_MEN)
    fallen = within("Fallen", numbers.pop("fallen"), 0, men)
    fled, shoots = (bool(within(name.title(), numbers.pop(name), 0, 1)) for name in ("fled", "shoots"))
    if unit.position == "reserve" and (wing or fled or fallen):
        raise Refusal("Men in reserve have not fought. Change their number or their profile, or send them in first.")
    wounds = unit.wounds if (fallen, men) == (unit.fallen, unit.men) else fallen * WOUNDS_A_MAN
    profile = Profile(**numbers, shoots=shoots)
    return replace(unit, men=men, wounds=wounds, fled=fled, profile=profile, position=wing or unit.position)


def _edit_unit(act: Action, battle: Battle, label: str, at: int, typed: str) -> None:
    old, commander = battle.units[at], act.get(Commander, battle.units[at].commander)
    new = _edited(old, typed)
    if new.men > old.men and (domain := act.peek(Domain, commander.domain_id)):
        battle_start.check_free(act, commander.name, domain, Counter({old.role: new.men - old.men}))
    battle.units = (*battle.units[:at], new, *battle.units[at + 1 :])
    moved = [f"to the {new.position}"] if new.position != old.position else []
    if said := [*map(str, changes.between(_numbers(old), _numbers(new))), *moved]:
        act.tell(f"{label}: {', '.join(said)}.", PREPARATION)


def edit(act: Action, battle_id: int, mark: int, *, modifiers: str = "", units: str = "") -> None:
    if draft(act, battle_id).mark != mark:
        raise Refusal("The battle has moved on since you opened that form, so nothing was changed.")
    battle = battlefield.need(act, battle_id)
    before, labels = battle.units, _labeled(battle, armies.names_of(armies.of(act, battle)))
    edges = tuple(_edges(modifiers))
    within("The number of modifiers, counting each wing's,", len(edges), 0, MAX_EDGES)
    for label, typed in army_reader.labeled(units, f"{next(iter(labels))}: morale +10"):
        if typed:
            _edit_unit(act, battle, label, names.pick("unit", label, labels), typed)
    if (battle.units, edges) == (before, battle.edges):
        raise Refusal("That leaves the battle as it was.")
    if edges != battle.edges:
        battle.edges = edges
        act.tell(f"“{battle.name}” now has {names.count(len(edges), 'modifier')} on its wings.", PREPARATION)
    if (now := victor(battle.units, battle.round - 1)) != victor(before, battle.round - 1):
        battle.victor = now or ""
    act.whisper(boards.details(act, battle.id))
