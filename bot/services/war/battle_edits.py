"""Lets the GM edit a battle: put named modifiers on its wings, and change any number on a unit."""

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
from rules.war.orders import WingModifier
from rules.war.troops import PROFILE_LIMITS, SIDES, WINGS, WOUNDS_A_MAN, TroopProfile, Unit

MAX_EDGES = 30


class BattleEditDraft(ViewModel):
    """What the GM's form for editing a battle opens with."""

    battle_id: int
    mark: int
    edges: Sequence[WingModifier]
    # Each unit under the label that edits it.
    labels: Sequence[str]


def _labeled(battle: Battle, commanders: Mapping[int, str]) -> dict[str, int]:
    """Map a label such as `Bob levy left` to each unit's index. A second like it there is `Bob levy left 2`."""
    seen = Counter[str]()
    labels = {}
    for index, unit in enumerate(battle.units):
        # In the form, a colon ends the label.
        label = f"{commanders[unit.commander]} {unit.role}".replace(":", "")
        if battle.round != 1:
            label += f" {unit.position}"
        seen[label] += 1
        if seen[label] > 1:
            label += f" {seen[label]}"
        labels[label] = index
    return labels


def draft(ctx: Context, battle_id: int) -> BattleEditDraft:
    ctx.need_gm("edit a battle")
    battle = battlefield.need(ctx, battle_id)
    labels = _labeled(battle, armies.names_of(armies.load(ctx, battle)))
    return BattleEditDraft(battle.id, fingerprint(battle.units, battle.edges), battle.edges, list(labels))


def _edges(text: str) -> Iterator[WingModifier]:
    """Read lines such as `defenders left: Palisade +20`. A side with no wing means all of its wings."""
    fronts = {f"{side} {wing}": (side, [wing]) for side in SIDES for wing in WINGS}
    fronts |= {side: (side, list(WINGS)) for side in SIDES}
    for label, rest in army_reader.labeled(text, "defenders left: Palisade +20"):
        side, wings = names.pick("wing", label, fronts, "Write a side, or a side and a wing, such as defenders left.")
        for name, amount in stats.bonuses(rest).items():
            within("A modifier", amount, -sheet_rolls.MAX_MODIFIER, sheet_rolls.MAX_MODIFIER)
            for wing in wings:
                yield WingModifier(side, wing, names.name(name), amount)


def _numbers(unit: Unit) -> dict[str, int]:
    """List by name the numbers that the GM can edit. `fled` and `shoots` are 0 or 1."""
    numbers = {"men": unit.men, "fallen": unit.fallen, "fled": int(unit.fled)}
    for name in PROFILE_LIMITS:
        numbers[name] = getattr(unit.profile, name)
    numbers["shoots"] = int(unit.profile.shoots)
    return numbers


def _edited(unit: Unit, typed: str) -> Unit:
    """Apply changes such as `morale +10, left` to a unit. A wing's name moves it there."""
    wing = None
    other_parts = []
    for part in typed.split(", "):
        named = battlefield.wing_named(part.strip())
        if not named:
            other_parts.append(part.strip())
        elif wing is None:
            wing = named
    rest = ", ".join(other_parts)
    typed_changes = stats.read(rest) if rest else {}
    numbers = _numbers(unit)
    for name, change in typed_changes.items():
        key = names.pick("number on a unit", name, {each: each for each in numbers}, f"It has {names.listed(numbers)}.")
        numbers[key] = change.apply(key, numbers[key])
    men = within("Men", numbers.pop("men"), 1, army_reader.MAX_MEN)
    fallen = within("Fallen", numbers.pop("fallen"), 0, men)
    fled = bool(within("Fled", numbers.pop("fled"), 0, 1))
    shoots = bool(within("Shoots", numbers.pop("shoots"), 0, 1))
    if unit.position == "reserve" and (wing or fled or fallen):
        raise Refusal("Men in reserve have not fought. Change their number or their profile, or send them in first.")
    wounds = unit.wounds if (fallen, men) == (unit.fallen, unit.men) else fallen * WOUNDS_A_MAN
    profile = TroopProfile(**numbers, shoots=shoots)
    return replace(unit, men=men, wounds=wounds, fled=fled, profile=profile, position=wing or unit.position)


def _edit_unit(act: Action, battle: Battle, label: str, index: int, typed: str) -> None:
    old = battle.units[index]
    commander = act.get(Commander, old.commander)
    new = _edited(old, typed)
    if new.men > old.men:
        domain = act.peek(Domain, commander.domain_id)
        if domain:
            battle_start.check_free(act, commander.name, domain, Counter({old.role: new.men - old.men}))
    units = list(battle.units)
    units[index] = new
    battle.units = tuple(units)
    differences = [str(change) for change in changes.between(_numbers(old), _numbers(new))]
    if new.position != old.position:
        differences.append(f"to the {new.position}")
    if differences:
        act.tell(f"{label}: {', '.join(differences)}.", PREPARATION)


def edit(act: Action, battle_id: int, mark: int, *, modifiers: str = "", units: str = "") -> None:
    if draft(act, battle_id).mark != mark:
        raise Refusal("The battle has moved on since you opened that form, so nothing was changed.")
    battle = battlefield.need(act, battle_id)
    before = battle.units
    labels = _labeled(battle, armies.names_of(armies.load(act, battle)))
    edges = tuple(_edges(modifiers))
    within("The number of modifiers, counting each wing's,", len(edges), 0, MAX_EDGES)
    first_label = next(iter(labels))
    for label, typed in army_reader.labeled(units, f"{first_label}: morale +10"):
        if typed:
            _edit_unit(act, battle, label, names.pick("unit", label, labels), typed)
    if battle.units == before and edges == battle.edges:
        raise Refusal("That leaves the battle as it was.")
    if edges != battle.edges:
        battle.edges = edges
        act.tell(f"“{battle.name}” now has {names.count(len(edges), 'modifier')} on its wings.", PREPARATION)
    new_victor = victor(battle.units, battle.round - 1)
    if new_victor != victor(before, battle.round - 1):
        battle.victor = new_victor or ""
    act.whisper(boards.details(act, battle.id))
