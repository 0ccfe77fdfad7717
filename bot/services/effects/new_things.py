"""Checks an effect against a character as it is written, so that it makes nothing by accident.

The rule for names is in `rules/new_names.py`. This says which names an effect could make, and which are already there.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from bot.services.economy import holdings, settlements, wage_roles
from bot.services.effects import belongings, numbers, place_lists
from bot.services.effects.occasion import Occasion
from bot.services.games.registry import sheets_of
from bot.services.places import geography
from bot.services.spine.context import Context
from bot.services.table import house_rules, items, roster
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.items import Item
from bot.store.models.places import Place
from bot.store.models.projects import Project
from bot.store.models.traits import Trait
from rules import names, new_names, stats
from rules.changes import NumberChange
from rules.effects import amounts, effect_reader, lands, normal_form, stand_ins
from rules.effects.numbers import OTHER, can_be_counted, is_coin
from rules.effects.values import (
    AdvanceProject,
    ChangeNumbers,
    Claim,
    Effect,
    EffectLine,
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
from rules.house import page_checks
from rules.realm import arms


def _check_name(ctx: Context, what: str, name: str, quoted: bool, known: Iterable[str], keyword: str = "") -> None:
    """A name that is among the known ones makes nothing, and so needs no check."""
    known = list(known)
    if quoted or names.key(name) in map(names.key, known):
        return
    advice = house_rules.vocabulary(ctx).suggestion(keyword or what)
    if what in ("holding", "item", "talent", "condition"):
        advice += f" To take one away, start with “lose{' holding' if what == 'holding' else ''}”."
    new_names.read(name, what, advice, phrase=what == "ability")
    new_names.check_is_new(what, name, known)
    if who := _recipient_in(ctx, name):
        raise Refusal(
            f"I would have called the {what} “{name}”. If it is for {who}, start the line with “{who}:”. "
            f"If all of that is its name, put it in quotes: {new_names.quoted(name)}."
        )


def _recipient_in(ctx: Context, name: str) -> str | None:
    """Mira, in "Rope for Mira"."""
    words = f" {names.key(name)} "
    if " to " not in words and " for " not in words:
        return None
    known = ("everyone", *roster.suggest_known(ctx))
    return next((who for who in known for link in ("to", "for") if f" {link} {names.key(who)} " in words), None)


def _character_called(ctx: Context, typed: str) -> str | None:
    known = ("everyone", *roster.suggest_known(ctx))
    return next((each for each in known if names.key(each) == names.key(typed)), None)


def _check_numbers(ctx: Context, character: Character, effect: ChangeNumbers, counted: tuple[str, ...]) -> None:
    domain = ctx.first(Domain, character_id=character.id)
    for name, _ in effect.changes:
        if (
            name in counted
            and not can_be_counted(name)
            and numbers.place_if_known(ctx, character, name) in ("house", "sheet", "domain")
        ):
            raise effect_reader.unsigned(name)
        if resource := stats.after("resource", name):
            held = settlements.resources(ctx, domain) if domain else {}
            _check_name(ctx, "resource", resource, effect.quoted, held)
        for what in ("skill", "ability"):
            if own := stats.after(what, name):
                _check_name(ctx, what, own, effect.quoted, sheets_of(ctx).number_names(ctx, character))
    other = _character_called(ctx, effect.reason) if effect.reason and not effect.quoted else None
    if other:
        raise Refusal(
            f"That would change only {character.name}'s numbers, with “{other}” as a label. If that is meant, put the "
            f"label in quotes. For a change to {other}'s, write a line that starts with “{other}:”."
        )


def _checked_item(ctx: Context, character: Character, effect: GainItem) -> GainItem:
    """More of a weapon that they carry is said to be a weapon, so that it is read back as one."""
    if stack := items.carried(ctx, character, belongings.stack_name(ctx, character, effect.name)):
        return effect if effect.item_kind or stack.kind == "other" else replace(effect, item_kind=stack.kind)
    carried = (each.name for each in ctx.all(Item, character_id=character.id))
    _check_name(ctx, "item", effect.name, effect.quoted, carried)
    if not effect.quoted and (is_coin(effect.name) or wage_roles.find_role(ctx, effect.name)):
        raise Refusal(
            f"That would be an item called “{effect.name}”. For the number, write “{effect.name} +{effect.quantity}”. "
            "For an item, put its name in quotes."
        )
    likely = arms.likely_kind(effect.name) if ctx.features.arms else None
    if likely and effect.item_kind is None:
        as_arms, as_gear = (normal_form.spelled(replace(effect, item_kind=kind)) for kind in (likely, "other"))
        article = "" if likely == "armor" else "a "
        question = f"Is {effect.name} {article}{likely}?"
        raise Refusal(f"{question} If so, write “{as_arms}”. For plain gear, write “{as_gear}”.")
    return effect


def _checked_loss(ctx: Context, character: Character, effect: LoseItem, counted: tuple[str, ...]) -> Effect:
    """A line such as "lose 5 levies" is a change to a number, unless they carry an item of that name."""
    if effect.name not in counted or belongings.carries(ctx, character, effect.name):
        return effect
    if numbers.place_if_known(ctx, character, effect.name) is None:
        return effect
    formulas = tuple((effect.name, f"-{stand_ins.as_one(formula)}") for _, formula in effect.formulas)
    lost = ((effect.name, NumberChange("add", -effect.quantity)),)
    return ChangeNumbers(lost, turns=effect.turns, formulas=formulas, condition=effect.condition)


def _check_holding(ctx: Context, character: Character, effect: GainHolding) -> None:
    """With no income or upkeep after it, nothing shows that the name has ended, as in "holding Docks burn"."""
    known = [each.name for each in holdings.of(ctx, character)]
    known += (kind.name for kind in house_rules.page(ctx).holdings.values())
    if effect.quoted or effect.name == OTHER or names.key(effect.name) in map(names.key, known):
        return
    _check_name(ctx, "holding", effect.name, False, known)
    first, *others = effect.name.split()
    if not (effect.income or effect.upkeep) and first[0].isupper() and others and others[-1].islower():
        raise Refusal(
            f"I would have made a holding called “{effect.name}”, with no income or upkeep. If that is meant, put its "
            f"name in quotes. To remove a holding, write “lose holding {first}”."
        )


def checked(ctx: Context, character: Character, effect: Effect, counted: tuple[str, ...] = ()) -> Effect:
    """The effect as it is meant for this character, or a refusal. `counted` is as in `EffectLine`."""
    Occasion().check_names(ctx, character, amounts.names_in(effect))
    match effect:
        case ChangeNumbers():
            _check_numbers(ctx, character, effect, counted)
        case GainItem():
            return _checked_item(ctx, character, effect)
        case LoseItem():
            return _checked_loss(ctx, character, effect, counted)
        case GainTrait():
            borne = (each.name for each in ctx.all(Trait, character_id=character.id))
            _check_name(ctx, "condition" if effect.ends else "talent", effect.name, effect.quoted, borne)
        case GainHolding():
            _check_holding(ctx, character, effect)
        case AdvanceProject():
            if effect.total is not None:
                projects = (each.name for each in ctx.all(Project, character_id=character.id))
                _check_name(ctx, "project", effect.name, effect.quoted, projects)
            placed = [part for each in effect.done for part in place_lists.split(ctx, EffectLine(0, (), each))]
            done = [checked(ctx, character, each, counted) for each in lands.rewards(placed)]
            return replace(effect, done=tuple(each for each in done if not isinstance(each, AdvanceProject)))
        case Reveal():
            if geography.called(ctx, effect.name) is None:
                places = (each.name for each in ctx.all(Place))
                _check_name(ctx, "place", effect.name, effect.quoted, places, keyword="reveal")
        case RollTable(name):
            page_checks.find_table(house_rules.page(ctx), name)
        case PutEvent(name):
            page_checks.find_event(house_rules.page(ctx), name)
        case LearnSpell() | LoseHolding() | Claim() | Words() | Remind():
            # These are only words, or can only name what exists.
            pass
        case _:
            assert_never(effect)
    return effect
