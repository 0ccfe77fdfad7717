"""Works out the ending of a temporary effect: the opposite effect, which takes it back when its turns are up.

An ending's `wears_off` names the number or thing that it is about.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import assert_never

from bot.services.economy import holdings
from bot.services.effects import belongings
from bot.services.places import findings, geography
from bot.services.spine.action import Action
from bot.services.spine.context import Context, named
from bot.services.table import house_rules, items
from bot.store.models.characters import Character
from bot.store.models.domains import Holding
from bot.store.models.effects import Results
from rules import names
from rules.changes import NumberChange
from rules.effects.values import (
    AdvanceProject,
    ChangeNumbers,
    Claim,
    Effect,
    GainHolding,
    GainItem,
    GainTrait,
    LearnSpell,
    LoseHolding,
    LoseItem,
    PutEvent,
    Remind,
    Reveal,
    RollTable,
    Words,
)
from rules.errors import Refusal
from rules.realm.combat import Weapon

# Applies an effect once, to the character at hand.
Applier = Callable[[Action, Effect], Results]


def apply_for_now(act: Action, character: Character, effect: Effect, once: Applier) -> tuple[Results, list[Effect]]:
    """What the effect changed, and the endings that will take that back."""
    if not isinstance(effect, ChangeNumbers):
        ending = _opposite(act, character, effect)
        return once(act, effect), [ending]
    results: Results = []
    endings: list[Effect] = []
    # One at a time, to learn how far each really moved, since it may have stopped at a bound.
    for name, change in effect.changes:
        moved = once(act, replace(effect, changes=((name, change),)))
        results += moved
        endings.append(_moving_back(name, moved))
    return results, endings


def _moving_back(typed: str, moved: Results) -> ChangeNumbers:
    """The ending that moves a number back by as much as it really moved.

    The number that was asked for comes first among each character's results.
    """
    numbers = [each for _, each in moved if each.kind in ("number", "house")]
    name = numbers[0].name
    if name == "Tax" and numbers[0].kind == "number":
        raise Refusal("The player sets the tax at will, so it cannot be held for a time.")
    amounts = {(each.old or 0) - each.new for each in numbers if each.name == name}
    if len(amounts) > 1:
        raise Refusal(f"That would move {name} by different amounts in the group. Name each, or give a condition.")
    # A house number may have been typed in another form, which a skill or a role could take in the meantime.
    called = name if numbers[0].kind == "house" else typed
    return ChangeNumbers(((called, NumberChange("add", amounts.pop())),), wears_off=name)


def _holding(ctx: Context, character: Character, name: str) -> Holding | None:
    return named(holdings.of(ctx, character), name)


def _back_to(old: int, change: NumberChange | None) -> NumberChange | None:
    return NumberChange("add", old - change.apply("That", old)) if change else None


def _opposite(ctx: Context, character: Character, effect: Effect) -> Effect:
    """What would take back an effect that is about to apply."""
    match effect:
        case GainItem(name, quantity):
            return LoseItem(name, quantity, wears_off=belongings.stack_name(ctx, character, name))
        case LoseItem():
            return _regain(ctx, character, effect)
        case LearnSpell(name):
            if belongings.knows_spell(ctx, character, name):
                raise Refusal(f"{character.name} already knows {name}, and would forget it.")
            return LoseItem(f"spell {name}", wears_off=f"the spell {name}")
        case GainHolding(name, income, upkeep):
            subject, held = f"the holding {name}", _holding(ctx, character, name)
            more = holdings.how_many_more(ctx, effect)
            if held is None or (more and not (income or upkeep)):
                return LoseHolding(name, quantity=more, wears_off=subject)
            if more:
                raise Refusal("For a time, either add to a holding's number or change its figures, and not both.")
            return GainHolding(name, _back_to(held.income, income), _back_to(held.upkeep, upkeep), wears_off=subject)
        case LoseHolding(name):
            held = _holding(ctx, character, name) or Holding(domain_id=0, name=name)
            income, upkeep = NumberChange("set", held.income), NumberChange("set", held.upkeep)
            lost = min(held.quantity, effect.quantity or 1) if held.quantity > 1 or effect.quantity else 0
            is_counted = lost or names.key(name) in house_rules.page(ctx).holdings
            return GainHolding(
                held.name, income, upkeep, quantity=(lost or 1) if is_counted else 0, wears_off=f"the holding {name}"
            )
        case Claim(name):
            former = findings.holder_of(ctx, geography.find(ctx, name))
            return Claim(name, returns_to=former.id if former else 0, wears_off=f"the place {name}")
        case (
            ChangeNumbers() | GainTrait() | Reveal() | AdvanceProject() | RollTable() | Words() | PutEvent() | Remind()
        ):
            raise Refusal("That cannot be taken back after a time.")
        case _:
            assert_never(effect)


def _regain(ctx: Context, character: Character, lost: LoseItem) -> Effect:
    if trait := belongings.trait_meant(ctx, character, lost.name):
        if trait.ends not in (None, "never"):
            raise Refusal(f"{trait.name} ends by itself, so it cannot be lifted for a time.")
        terms = trait.modifier, trait.stat or None, trait.ends, trait.reroll, trait.ease_in_armor
        return GainTrait(trait.name, *terms, wears_off=trait.name)
    spell = belongings.spell_in(lost.name)
    if belongings.knows_spell(ctx, character, spell):
        return LearnSpell(spell, wears_off=f"the spell {spell}")
    item = items.find(ctx, character, belongings.stack_name(ctx, character, lost.name))
    if item.runes:
        raise Refusal(f"{item.name} would come back without its runes. Hand it to an NPC with /item give instead.")
    back = GainItem(item.name, lost.quantity, item.kind, quality=item.quality, wears_off=item.name)
    if item.kind == "weapon":
        return replace(back, value=str(Weapon(item.value, item.strong)), ranged=item.ranged)
    return back if item.kind == "other" else replace(back, value=str(item.value))


def what_is_left(ctx: Context, character: Character, ending: Effect) -> Effect | None:
    """As much of an ending as still applies: arrows may have been shot since, or a holding lost."""
    match ending:
        case LoseItem(name, quantity) if not belongings.knows_spell(ctx, character, belongings.spell_in(name)):
            stack = items.carried(ctx, character, belongings.stack_name(ctx, character, name))
            if stack is None:
                # It may have been handed on, so the GM is told.
                raise Refusal(f"{character.name} no longer has it.")
            return replace(ending, quantity=min(quantity, stack.quantity))
        case LoseHolding(name):
            return ending if _holding(ctx, character, name) else None
        case GainHolding(name, income):
            was_lost_for_a_time = income is not None and income.kind == "set"
            return ending if was_lost_for_a_time or _holding(ctx, character, name) else None
        case Claim(name):
            return ending if findings.holder_of(ctx, geography.find(ctx, name)) is character else None
        case _:
            return ending
