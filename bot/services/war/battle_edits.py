"""Lets the GM edit a battle: put named modifiers on its wings, and change any number on a unit."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from typing import Annotated

from bot.services.spine.action import Action
from bot.services.spine.boxes import Lines, Text
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PREPARATION
from bot.services.table import battlefield
from bot.services.table.common_boxes import MAX_MODIFIER
from bot.services.war import armies, battle_start, boards
from bot.store.models.battles import Battle, Commander
from bot.store.models.domains import Domain
from rules import changes, names, stats
from rules.errors import Refusal, within
from rules.war import army_reader
from rules.war.battle import victor
from rules.war.orders import WingModifier
from rules.war.troops import SIDES, WINGS, WOUNDS_A_MAN, TroopProfile, Unit

MAX_EDGES = 30
_EXAMPLE = "defenders left: Palisade +20"
_ABOUT_UNITS = "After a colon: men, fallen, skill, damage, guard or morale and a number, fled 0, or a wing"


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


def _edges(text: str) -> Iterator[WingModifier]:
    """Read lines such as `defenders left: Palisade +20`. A side with no wing means all of its wings."""
    fronts = {f"{side} {wing}": (side, [wing]) for side in SIDES for wing in WINGS}
    fronts |= {side: (side, list(WINGS)) for side in SIDES}
    for label, rest in army_reader.labeled(text, _EXAMPLE):
        side, wings = names.pick("wing", label, fronts, "Write a side, or a side and a wing, such as defenders left.")
        for name, amount in stats.bonuses(rest).items():
            within("A modifier", amount, -MAX_MODIFIER, MAX_MODIFIER)
            for wing in wings:
                yield WingModifier(side, wing, names.name(name), amount)


def _numbers(unit: Unit) -> dict[str, int]:
    """List by name the numbers that the GM can edit. `fled` and `shoots` are 0 or 1."""
    numbers = {"men": unit.men, "fallen": unit.fallen, "fled": unit.fled, **asdict(unit.profile)}
    return {name: int(value) for name, value in numbers.items()}


def _edited(unit: Unit, typed: str) -> Unit:
    """Apply changes such as `morale +10, left` to a unit. A wing's name moves it there."""
    parts = [part.strip() for part in typed.split(", ")]
    wing = next(filter(None, map(battlefield.wing_named, parts)), None)
    rest = ", ".join(part for part in parts if not battlefield.wing_named(part))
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


def _edits(labels: Mapping[str, int], text: str) -> Iterator[tuple[str, int, str]]:
    """Each line that changes a unit: its label, the unit's index, and what follows the colon."""
    for label, typed in army_reader.labeled(text, f"{next(iter(labels))}: morale +10"):
        if typed:
            yield label, names.pick("unit", label, labels), typed


class EditBattle(Request, route="battle-edited", opener="edit-battle", gm="edit a battle"):
    """Replaces a battle's modifiers, and changes its units."""

    battle: int = 0
    modifiers: Annotated[str, Text("Modifiers", example=_EXAMPLE, about="Each lasts until deleted", long=True)] = ""
    units: Annotated[str, Lines("Units", about=_ABOUT_UNITS)] = ""

    def _find(self, ctx: Context) -> tuple[Battle, dict[str, int]]:
        battle = battlefield.need(ctx, self.battle)
        return battle, _labeled(battle, armies.names_of(armies.load(ctx, battle)))

    def form(self, ctx: Context) -> Form:
        battle, labels = self._find(ctx)
        self.modifiers = "\n".join(f"{each.side} {each.wing}: {each.name} {each.amount:+}" for each in battle.edges)
        self.units = "\n".join(f"{label}:" for label in labels)
        form = Form(self, "Edit the battle", depends_on=battle.units)
        form.change("modifiers", check=lambda text: list(_edges(text)))
        form.change("units", check=lambda text: [_edited(battle.units[at], to) for _, at, to in _edits(labels, text)])
        return form

    def carry_out(self, act: Action) -> None:
        battle, labels = self._find(act)
        before = battle.units
        edges = tuple(_edges(self.modifiers))
        within("The number of modifiers, counting each wing's,", len(edges), 0, MAX_EDGES)
        for label, index, typed in _edits(labels, self.units):
            _edit_unit(act, battle, label, index, typed)
        if battle.units == before and edges == battle.edges:
            raise Refusal("That leaves the battle as it was.")
        if edges != battle.edges:
            battle.edges = edges
            act.tell(f"“{battle.name}” now has {names.count(len(edges), 'modifier')} on its wings.", PREPARATION)
        new_victor = victor(battle.units, battle.round - 1)
        if new_victor != victor(before, battle.round - 1):
            battle.victor = new_victor or ""
        act.whisper(boards.details(act, battle.id))
