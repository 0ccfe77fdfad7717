"""Applies a spell's healing, changed numbers and conditions to its targets, and takes them back.

Each is kept as a difference, so taking it back spares later play.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Self

from bot.services.games.realm import sheet as sheets
from bot.services.games.realm import spell_effects
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel
from bot.services.table import traits
from bot.services.table.armor import as_on_the_sheet
from bot.services.table.traits import TraitTerms
from bot.store.models.characters import Character, State
from bot.store.models.spells import Casting, Enchantment
from bot.store.models.traits import Trait
from rules import changes, names
from rules.changes import ChangeResult, NumberChange
from rules.effects.values import GainTrait
from rules.realm import magic, sheet

# Their fate is settled by a choice or by the scene's end, and no spell comes between.
BEYOND_HELP = ("dying", "knocked out", "dead")


class SpellEffectsChanged(ViewModel, kind="enchanted"):
    """The event of a spell changing a character's numbers or conditions, as it takes hold or ends."""

    is_story = True

    who: str
    changed: tuple[ChangeResult, ...]
    # Each condition's name, and the same with what it does.
    gained: tuple[tuple[str, str], ...] = ()
    lost: tuple[str, ...] = ()
    # If it has changed.
    state: State | None = None
    ending: bool = False
    hidden: bool = False

    def masked(self) -> Self:
        if not self.hidden:
            return self
        names_only = tuple((name, name) for name, _ in self.gained)
        return replace(self, changed=(), gained=names_only)


def _move(act: Action, target: Character, typed: str, amount: int) -> tuple[str, int]:
    """Move a number as far as its limits allow. Gives its name on this sheet, and how far it went."""
    now = sheets.numbers(target)
    name = next((each for each in now if names.key(each) == names.key(typed)), None)
    if name is None:
        return typed, 0
    most = now["Max wounds"] if name == "Wounds" else spell_effects.MOST.get(name, 100)
    may_be_0 = name in ("Wounds", "Armor", "Power") or (name in sheet.STATS and not target.is_pc)
    moved = magic.moved_within(now[name], amount, 0 if may_be_0 else 1, most)
    if moved:
        sheets.set_numbers(act, target, {name: NumberChange("add", moved)}, False)
    if name == "Wounds" and moved != amount:
        act.relies_on(target, "wounds_lost")
    return name, moved


def _already_under(ctx: Context, casting: Casting, target: Character) -> bool:
    """Whether another lasting casting of the same spell has moved the target's numbers."""
    for other in ctx.all(Casting, lasts=True):
        if other is casting or other.spell_id != casting.spell_id:
            continue
        if any(each.character_id == target.id and each.moved for each in other.enchantments):
            return True
    return False


def _lay_on(act: Action, casting: Casting, was: Enchantment) -> Enchantment:
    """Applies the spell to one target, and gives the record of what it changed."""
    target = act.get(Character, was.character_id)
    before = sheets.numbers(target)
    state = target.state
    hits = target.hits_at_zero
    numbers = dict(casting.does.numbers)
    healing = numbers.pop("Wounds", 0)
    moved = []
    if not _already_under(act, casting, target):
        for typed, amount in numbers.items():
            name, difference = _move(act, target, typed, amount)
            if difference:
                moved.append((name, difference))
    if healing and not was.healed and target.state not in BEYOND_HELP:
        _, healed = _move(act, target, "Wounds", healing)
        was = replace(was, healed=healed, hits_at_zero=hits)
    given = []
    for condition in casting.does.conditions:
        if traits.borne(act, target, condition.name):
            continue
        given.append(traits.give(act, target, condition.name, _terms(target, condition)).trait)
    gained = tuple((each.name, traits.describe(each, "realm")) for each in given)
    act.record(replace(_changes_since(act, target, before, state), gained=gained))
    return replace(was, moved=tuple(moved), trait_ids=tuple(each.id for each in given))


def _terms(target: Character, condition: GainTrait) -> TraitTerms:
    """The condition's terms, with a skill spelled as the target's sheet has it."""
    terms = spell_effects.terms(condition)
    spellings = {names.key(skill): skill for skill in target.skills}
    return replace(terms, stat=spellings.get(names.key(terms.stat), terms.stat))


def _changes_since(act: Action, target: Character, before: Mapping[str, int], state: State) -> SpellEffectsChanged:
    """The event for what has changed on the target since these numbers and this state."""
    moved = [each for each in changes.between(before, sheets.numbers(target)) if each.name != "Hits"]
    changed = tuple(as_on_the_sheet(act, target, moved, private=act.may_name(target, None)))
    return SpellEffectsChanged(
        target.name, changed, state=None if target.state == state else target.state, hidden=target.hidden
    )


def apply_effects(act: Action, casting: Casting) -> None:
    """Applies the spell's effects, other than damage, to each of its targets."""
    if casting.does.unworked:
        casting.does = spell_effects.worked_out(act, casting.does, act.get(Character, casting.caster_id))
    casting.enchantments = tuple(_lay_on(act, casting, each) for each in casting.enchantments)


def _lift_from(act: Action, laid: Enchantment, healing_too: bool) -> Enchantment:
    target = act.get(Character, laid.character_id)
    before = sheets.numbers(target)
    state = target.state
    if laid.healed and healing_too:
        _, taken_back = _move(act, target, "Wounds", -laid.healed)
        if taken_back and not sheets.wounds(target):
            target.hits_at_zero = laid.hits_at_zero
        laid = replace(laid, healed=0)
    for name, amount in reversed(laid.moved):
        _move(act, target, name, -amount)
    conditions = [each for each in act.all(Trait, character_id=target.id) if each.id in laid.trait_ids]
    lost = tuple(traits.name_of(act, target, each) for each in conditions)
    act.remove(*conditions)
    shown = replace(_changes_since(act, target, before, state), lost=lost, ending=True)
    if shown.changed or lost or target.hidden:
        act.record(shown)
    return replace(laid, moved=(), trait_ids=())


def remove_effects(act: Action, casting: Casting, *, healing_too: bool) -> None:
    """Takes those effects back from each target."""
    casting.enchantments = tuple(_lift_from(act, each, healing_too) for each in casting.enchantments)


def armor(ctx: Context, character: Character) -> int:
    """How much of the sheet's armor is a spell's, which has no weight."""
    in_force = [each for casting in ctx.all(Casting, lasts=True) for each in casting.enchantments]
    return sum(dict(each.moved).get("Armor", 0) for each in in_force if each.character_id == character.id)
