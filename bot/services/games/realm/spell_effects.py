"""Reads and describes a spell's effects other than damage: healing, changed numbers and conditions."""

from collections.abc import Iterable
from dataclasses import replace

from bot.services.economy.number_reader import NumberReader, check_is_known
from bot.services.games.realm import checks
from bot.services.games.realm import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.table import traits
from bot.services.table.common_boxes import MAX_MODIFIER
from bot.services.table.traits import TraitTerms
from bot.store.models.characters import Character
from bot.store.models.spells import SpellEffects
from rules import names, new_names, stats
from rules.changes import NumberChange
from rules.effects import amounts
from rules.effects.effect_reader import read_for_one
from rules.effects.normal_form import spelled
from rules.effects.values import ChangeNumbers, Effect, GainTrait
from rules.effects.vocabulary import Vocabulary
from rules.errors import Refusal, within
from rules.realm import sheet

MAX_EFFECTS = 12
# The numbers that a spell can move besides stats and skills, and the most that each can be.
MOST = {"Wounds": sheets.MAX_WOUNDS, "Max wounds": sheets.MAX_WOUNDS, "Armor": 99, "Power": sheet.MAX_POWER}
_ADVICE = "A spell can heal, move a number or give a condition: “wounds +4”, “armor +2”, “condition Slowed: -10”."
_VOCABULARY = Vocabulary(numbers=("wounds", "WS"), arms=True)


def read(text: str) -> SpellEffects:
    """Reads the effects that the GM typed for a spell."""
    if names.key(text) in ("none", "nothing"):
        return SpellEffects()
    effects = list(map(_checked, read_for_one(text, _VOCABULARY)))
    does = _joined(SpellEffects(), (each for each in effects if each.is_plain))
    does = replace(does, unworked=tuple(each for each in effects if not each.is_plain))
    if len(does.numbers) + len(does.conditions) + len(does.unworked) > MAX_EFFECTS:
        raise Refusal(f"The limit is {MAX_EFFECTS} effects in a spell.")
    return does


def _checked(effect: Effect) -> ChangeNumbers | GainTrait:
    """The effect with each number and stat under its proper name, if it is one that a spell can have."""
    if isinstance(effect, ChangeNumbers) and effect.turns:
        raise Refusal("A number that a spell moves stays so until the spell ends. Only a condition takes turns.")
    if isinstance(effect, ChangeNumbers) and not effect.reason:
        proper = {typed: _number(typed) for typed, _ in effect.changes}
        changes = [(proper[typed], NumberChange("add", _amount(proper[typed], it))) for typed, it in effect.changes]
        formulas = tuple((proper[typed], formula) for typed, formula in effect.formulas)
        return replace(effect, changes=tuple(changes), formulas=formulas)
    if isinstance(effect, GainTrait) and effect.ends:
        within("A modifier", effect.modifier, -MAX_MODIFIER, MAX_MODIFIER)
        new_names.read(effect.name, "condition", _ADVICE)
        return replace(effect, stat=effect.stat and _stat(effect.stat))
    raise Refusal(f"A spell cannot do “{spelled(effect)[:60]}”. {_ADVICE}")


def _joined(does: SpellEffects, more: Iterable[Effect]) -> SpellEffects:
    """These effects and more, with each number once. Healing comes last, so that it fills a maximum that was raised."""
    numbers = dict(does.numbers)
    conditions = {names.key(each.name): each for each in does.conditions}
    for effect in more:
        if isinstance(effect, GainTrait):
            conditions[names.key(effect.name)] = replace(
                effect, modifier=max(-MAX_MODIFIER, min(MAX_MODIFIER, effect.modifier))
            )
        elif isinstance(effect, ChangeNumbers):
            for name, change in effect.changes:
                # A formula that comes to less than nothing heals nothing, and does not wound.
                numbers[name] = numbers.get(name, 0) + (max(0, change.amount) if name == "Wounds" else change.amount)
    healing_last = sorted(numbers.items(), key=lambda each: each[0] == "Wounds")
    return SpellEffects(tuple(healing_last), tuple(conditions.values()))


def worked_out(act: Action, does: SpellEffects, wizard: Character) -> SpellEffects:
    """The effects with their formulas and conditions worked out from the wizard's numbers."""
    lookup = NumberReader(act, wizard).lookup
    return _joined(does, amounts.work_out_together(does.unworked, lookup, act.dice))


def check_names(ctx: Context, does: SpellEffects) -> None:
    """Refuses a formula that names a number which not every wizard has."""
    anyone = Character(name="", is_pc=True, created=ctx.now)
    anyone.id = 0
    sheets.begin(anyone)
    reader = NumberReader(ctx, anyone)
    for effect in does.unworked:
        for name in amounts.names_in(effect):
            check_is_known(reader.lookup, name)


def numbers_moved(does: SpellEffects) -> list[str]:
    """The names of the numbers that the spell may move."""
    unworked = [name for each in does.unworked if isinstance(each, ChangeNumbers) for name, _ in each.changes]
    return [*dict(does.numbers), *unworked]


def _skill(typed: str) -> str | None:
    skill = stats.after("skill", typed)
    return skill and stats.label(skill, "a skill")


def _number(typed: str) -> str:
    name = sheets.proper_name(typed)
    if name in (*sheet.STATS, *MOST):
        return name
    if name:
        raise Refusal(f"A spell cannot change {name}. {_ADVICE}")
    skill = _skill(typed)
    if skill and not sheets.proper_name(skill):
        return skill
    advice = f"For a skill, write “skill {typed[:40]} +10”."
    raise names.unknown("number that a spell can change", typed, [*sheet.STATS, *MOST], advice)


def _amount(name: str, change: NumberChange) -> int:
    if change.kind != "add" or not change.amount or (change.percent and name in MOST):
        raise Refusal(f"A spell moves {name} by an amount, so that it can be taken back. Give one with a sign, as +2.")
    if name == "Wounds" and change.amount < 0:
        raise Refusal("For a spell that wounds, use the damage option, which reckons with armor and Heroic Fortitude.")
    most = MOST.get(name, 100)
    return within(f"The change to {name}", change.amount, -most, most)


def _stat(typed: str) -> str:
    """Reads the stat or skill that a condition bears on.

    There is no sheet to look at yet, so a skill is marked with the word, and a slip is never taken for one.
    """
    if found := sheet.ALIASES.get(stats.bare(typed)) or _skill(typed):
        return found
    known = {name: name for name in checks.suggest_trait_stats(None)}
    return names.pick("stat", typed, known, f"For a skill, write “skill {typed[:40]}”.")


def must_last(does: SpellEffects) -> bool:
    """Whether the spell has to be a lasting one, because it moves a number.

    Healing is done at once and a condition has its own end, but nothing else would ever move a number back.
    """
    return any(name != "Wounds" for name in numbers_moved(does))


def terms(condition: GainTrait) -> TraitTerms:
    return traits.terms_in(condition, condition.stat or "")


def describe(does: SpellEffects) -> list[str]:
    numbers = (f"{name} {names.signed(amount)}" for name, amount in does.numbers)
    return [
        *numbers,
        *(traits.worded(each.name, terms(each), "realm") for each in does.conditions),
        *map(spelled, does.unworked),
    ]
