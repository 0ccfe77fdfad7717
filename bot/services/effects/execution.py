"""Applies one effect that has nothing left to work out. Nothing here checks rights or tells anyone."""

from collections.abc import Iterator
from dataclasses import replace
from typing import assert_never

from bot.services.economy import domains, holdings, projects
from bot.services.effects import belongings, endings, numbers
from bot.services.effects.numbers import as_applied
from bot.services.games.registry import game, magic_of
from bot.services.house.all_rolls import rolls_of
from bot.services.places import findings, geography
from bot.services.spine.action import Action
from bot.services.table import gm_plans, house_rules, items, questions, roster, traits
from bot.store.models.characters import Character
from bot.store.models.effects import AppliedChange, Effects, ProjectCompletion, Results, TargetedEffect
from bot.store.models.projects import Project
from rules import names
from rules.changes import ChangeResult
from rules.effects.numbers import OTHER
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
from rules.house import page_checks
from rules.new_names import Quoted


def apply(act: Action, character: Character, effect: Effect, turn: int | None) -> Results:
    """Applies the effect once, and gives what it changed. With a `turn`, any coin is in that month's accounts."""
    left = endings.what_is_left(act, character, effect) if effect.wears_off else effect
    return _apply_once(act, character, left, turn) if left else []


def _apply_once(act: Action, character: Character, effect: Effect, turn: int | None) -> Results:
    match effect:
        case ChangeNumbers():
            return numbers.apply(act, character, effect, turn)
        case GainItem() | LoseItem() | LearnSpell() | GainTrait():
            results: Results = []
            is_a_condition = isinstance(effect, GainTrait) and effect.ends
            for each in roster.group_of(act, character, lasting=not is_a_condition):
                with roster.naming_in_refusals(each, character):
                    results.append((each.id, _on_the_sheet(act, each, effect)))
            return results
        case AdvanceProject():
            return [(character.id, each) for each in _on_a_project(act, character, effect)]
        case GainHolding() | LoseHolding():
            return [(character.id, each) for each in _on_the_domain(act, character, effect)]
        case Reveal(name, words):
            place = Quoted(name) if effect.quoted else name
            return [(character.id, findings.reveal(act, character, place, words, turn))]
        case Claim(name) if effect.wears_off:
            former = act.peek(Character, effect.returns_to or None)
            return findings.pass_to(act, geography.find(act, name), former, turn)
        case Claim(name):
            return findings.claim(act, character, name, turn)
        case Words(words):
            return [(character.id, AppliedChange("words", words, None, 0))]
        case PutEvent() | Remind():
            return [(character.id, AppliedChange("arranged", _arrange(act, character, effect), None, 0))]
        case RollTable():
            raise TypeError("A roll is made by `applying`, which has the dice")
        case _:
            assert_never(effect)


def _arrange(act: Action, character: Character, effect: PutEvent | Remind) -> str:
    """Keeps a plan or an event for a later turn, and says so."""
    now = gm_plans.turn_now(act)
    if isinstance(effect, Remind):
        return gm_plans.keep(act, character, now + effect.after, effect.words)
    event = page_checks.find_event(house_rules.page(act), effect.name)
    house_rules.rely_on(act)
    if not questions.has(act, character.id, now + 1, event.text):
        questions.add(act, character, now + 1, event.text, questions.options_of(event))
    if not questions.can_be_asked(character):
        return f"The event {event.name} will wait under Plans, since nobody is playing {character.name}"
    return f"The event {event.name} will be put to {character.name} in turn {now + 1}"


def _on_the_sheet(
    act: Action, character: Character, effect: GainItem | LoseItem | LearnSpell | GainTrait
) -> AppliedChange:
    match effect:
        case GainItem(name, quantity, kind, value, quality, ranged):
            name = belongings.stack_name(act, character, name)
            got = items.gain(act, character, name, quantity, items.ItemSpec(kind, value, quality, ranged))
            gained = _stacked(items.describe(got.item, runes=False, quantity=1), got)
            is_plain = got.item.kind == "other" and not got.old and act.features.arms
            return replace(gained, words="plain gear") if is_plain else gained
        case LoseItem():
            return _lose(act, character, effect)
        case LearnSpell(name):
            spell, knew = magic_of(act).teach(act, character, name)
            return AppliedChange("thing", f"the spell {spell}", int(knew), 1)
        case GainTrait(name, _, stat):
            old = traits.borne(act, character, name)
            if effect.turns and old and old.ends in (None, "never"):
                raise Refusal(f"{character.name} has {old.name} for good, and would lose it. Give this another name.")
            terms = traits.terms_in(effect, rolls_of(act).trait_stat(character, stat) if stat else "")
            given = traits.give(act, character, name, terms)
            described = traits.describe(given.trait, act.campaign.system)
            is_idle = not (terms.modifier or terms.reroll or terms.ease_in_armor)
            return AppliedChange(
                "thing", described, int(given.old == terms), 1, "it changes no roll" if is_idle else ""
            )


def _lose(act: Action, character: Character, effect: LoseItem) -> AppliedChange:
    """An item of that name, or failing that a talent, a condition, a spell or lingering harm."""
    name = effect.name
    if trait := belongings.trait_meant(act, character, name):
        act.remove(trait)
        return AppliedChange("thing", trait.name, 1, 0)
    if not belongings.carries(act, character, name):
        spell = belongings.spell_in(name)
        if belongings.knows_spell(act, character, spell):
            return AppliedChange("thing", f"the spell {magic_of(act).unlearn(act, character, spell)}", 1, 0)
        fights = game(act).fights
        if fights and (harm := fights.cure(act, character, name)):
            return AppliedChange("thing", harm, 1, 0)
        belongings.check_is_gear(act, character, effect)
    left = items.lose(act, character, belongings.stack_name(act, character, name), effect.quantity)
    return _stacked(left.item.name, left)


def _stacked(name: str, stack: items.StackChange) -> AppliedChange:
    return AppliedChange("thing" if stack.old + stack.new == 1 else "number", name, stack.old, stack.new)


def set_completion(act: Action, project: Project, effects: Effects) -> None:
    """Replaces what the project does when it is finished."""
    act.remove(*act.all(ProjectCompletion, project_id=project.id))
    if effects:
        act.add(ProjectCompletion(project_id=project.id, effects=effects))


def _on_a_project(act: Action, character: Character, effect: AdvanceProject) -> list[AppliedChange]:
    known = act.all(Project, character_id=character.id)
    moved = projects.change(act, character, effect.name, effect.progress, effect.total, effect.cost)
    if effect.done:
        set_completion(
            act, projects.find(act, character, effect.name), tuple(TargetedEffect((), each) for each in effect.done)
        )
    if new := next((each for each in act.all(Project, character_id=character.id) if each not in known), None):
        cost = f", {new.cost:,} a month" if new.cost else ""
        return [AppliedChange("thing", f"the project {new.name} ({new.progress:,}/{new.total:,}{cost})", 0, 1)]
    return list(map(as_applied, moved))


def _on_the_domain(act: Action, character: Character, effect: GainHolding | LoseHolding) -> Iterator[AppliedChange]:
    if isinstance(effect, LoseHolding):
        lost = holdings.lose(act, domains.find(act, character.id)[1], effect.name, effect.quantity or 1)
        yield _held(lost)
        return
    yield from numbers.found_if_landless(act, character)
    domain = domains.find(act, character.id)[1]
    kind = house_rules.page(act).holdings.get(names.key(effect.name))
    more = holdings.how_many_more(act, effect)
    holding, is_new, changed = holdings.gain(
        act, domain, kind.name if kind else effect.name, effect.income, effect.upkeep, more
    )
    if (is_new or more or not changed) and holding.name != OTHER:
        gained = _held(ChangeResult(holding.name, 0 if is_new else holding.quantity - more, holding.quantity))
        is_idle = not (kind or holding.income or holding.upkeep)
        yield replace(gained, words="no income or upkeep") if is_idle else gained
    yield from map(as_applied, changed)
    if holding.income or holding.upkeep:
        domains.check_books(act, character)


def _held(count: ChangeResult) -> AppliedChange:
    """A holding that is gained or lost. Where there are several, it says how many there were and are."""
    if max(count.old or 0, count.new) > 1:
        return AppliedChange("number", f"{count.name} held", count.old, count.new)
    return AppliedChange("thing", f"the holding {count.name}", count.old, count.new)
