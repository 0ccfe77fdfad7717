"""Applies one effect of any kind: works its formulas out, makes its rolls, and starts what lasts some turns."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.services.effects import durations, execution
from bot.services.effects.occasion import Occasion
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import PrivateBusiness
from bot.services.spine.trial import trial
from bot.services.table import house_rules, roster
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.effects import AppliedChange, Results
from rules import names
from rules.effects import amounts, descriptions, kinds, normal_form
from rules.effects.numbers import labelled
from rules.effects.values import AdvanceProject, Arrangement, ChangeNumbers, Effect, RollTable, Words
from rules.errors import Refusal
from rules.house import page_checks
from rules.notation import formulas


class StepKey(NamedTuple):
    """What a step's dice and the verdict on its condition are kept under."""

    # No other step of the character's on this occasion has the same.
    dice: str = ""
    # For “if so”, it is that of the step whose condition is shared.
    verdict: str = ""


@dataclass(frozen=True)
class EffectStep:
    """One effect for one character."""

    character_id: int
    effect: Effect
    key: StepKey
    # In a roll's band, that roll's total.
    result: int | None = None
    # Whether the report has a line for it even if it has no working, as it does for a step of the house rules.
    is_listed: bool = False
    # The pick from the menu that it is part of, if any. The report then says so if its condition fails.
    pick: str = ""


def keys_for(prefix: str, effects: Iterable[Effect]) -> list[StepKey]:
    """A key for each effect's dice. It goes by what the effect is about, so mending a formula rolls nothing again."""
    seen = Counter[str]()
    keys: list[StepKey] = []
    for effect in effects:
        subject = effect.changes[0][0] if isinstance(effect, ChangeNumbers) else getattr(effect, "name", "")
        key = f"{prefix}/{effect.kind} {names.key(subject)}"
        seen[key] += amounts.may_roll(effect)
        own = f"{key} {seen[key]}"
        keys.append(StepKey(own, keys[-1].verdict if keys and effect.shares_a_condition else own))
    return keys


def is_simple(ctx: Context, step: EffectStep) -> bool:
    """Whether the step is one change to one character, which a refusal cannot leave half done."""
    character = ctx.get(Character, step.character_id)
    if not (character.is_pc and page_checks.is_simple(house_rules.page(ctx), step.effect)):
        return False
    may_found_a_domain = isinstance(step.effect, ChangeNumbers) and not house_rules.page(ctx).number(
        step.effect.changes[0][0]
    )
    return not may_found_a_domain or ctx.first(Domain, character_id=character.id) is not None


def apply(act: Action, step: EffectStep, occasion: Occasion) -> Results:
    """Applies the step, and gives what it changed. A refusal may leave it half done: see `batches`."""
    character = act.get(Character, step.character_id)
    act.about(PrivateBusiness(character.member_id))
    effect = step.effect
    if effect.each_turn and effect.turns:
        # It is worked out afresh in each of its turns.
        return durations.start(
            act, character, effect, occasion.turn, lambda act, once: apply(act, replace(step, effect=once), occasion)
        )
    worked = _worked_out(act, character, step, occasion)
    if worked.effect is None:
        title = f"{step.pick}: nothing comes of it" if step.pick else "Nothing comes of it"
        return [_step(character, title, worked.working)] if worked.working else []
    if isinstance(worked.effect, RollTable):
        return _roll(act, character, replace(step, effect=worked.effect), occasion, worked.working)
    results = _apply_plain(act, character, worked.effect, occasion.turn)
    if (worked.working or step.is_listed) and not isinstance(effect, Words | Arrangement):
        return [_step(character, _for_the_report(worked.effect), worked.working), *results]
    return results


def apply_if_it_fits(act: Action, step: EffectStep, occasion: Occasion) -> Results:
    """Applies the step whole, or else changes nothing and gives an `unfit` change that says why."""
    try:
        if not is_simple(act, step):
            with trial(act) as tried:
                apply_to_the_living(tried, step, occasion)
        return apply_to_the_living(act, step, occasion)
    except Refusal as refusal:
        return [(step.character_id, AppliedChange("unfit", descriptions.worded(step.effect), None, 0, str(refusal)))]


def apply_to_the_living(act: Action, step: EffectStep, occasion: Occasion) -> Results:
    """Applies the step, unless it would bring the dead back.

    Setting wounds overrules a death, which an effect written in advance never meant to do.
    """
    character = act.get(Character, step.character_id)
    was_dead = character.state == "dead"
    results = apply(act, step, occasion)
    if was_dead and character.state != "dead":
        raise Refusal(f"{character.name} is dead, and that would bring them back. To do so, use /gm set.")
    return results


def _for_the_report(effect: Effect) -> str:
    """What a project will give is the GMs' secret until it is finished."""
    shown = replace(effect, done=()) if isinstance(effect, AdvanceProject) else effect
    return normal_form.spelled(shown).replace(" -", " −")


def _step(character: Character, what: str, working: str) -> tuple[int, AppliedChange]:
    return character.id, AppliedChange("step", what, None, 0, working, secret=True)


def _worked_out(act: Action, character: Character, step: EffectStep, occasion: Occasion) -> amounts.WorkedEffect:
    effect = step.effect
    if effect.is_plain:
        return amounts.WorkedEffect(effect)
    if not character.is_pc and amounts.names_in(effect) and len(roster.group_of(act, character, lasting=True)) > 1:
        raise Refusal(f"{character.name} is a group, whose numbers may differ. Name each one of it that this is for.")
    lookup = occasion.lookup(act, character, step.result)
    dice = occasion.dice.for_step(character.id, step.key.dice)
    verdict = amounts.judge(effect, lookup, dice, occasion.verdicts.get((character.id, step.key.verdict)))
    if effect.condition:
        occasion.verdicts[character.id, step.key.verdict] = verdict
    if not verdict.holds:
        is_told = step.pick and verdict.working and not isinstance(effect, Arrangement)
        if not is_told:
            return amounts.WorkedEffect(None)
        wanted = _for_the_report(replace(effect, condition=""))
        return amounts.WorkedEffect(None, f"{wanted} needs {verdict.working}, which is not so")
    worked = amounts.work_out(effect, lookup, dice)
    reason = verdict.working and f"as {verdict.working}"
    return replace(worked, working=", ".join(filter(None, [worked.working, reason])))


def _apply_plain(act: Action, character: Character, effect: Effect, turn: int | None) -> Results:
    if effect.turns and not kinds.counts_its_own_turns(effect):
        return durations.start(
            act, character, effect, turn, lambda act, once: execution.apply(act, character, once, turn)
        )
    return execution.apply(act, character, effect, turn)


def _roll(act: Action, character: Character, step: EffectStep, occasion: Occasion, reason: str) -> Results:
    """Rolls on a table, and applies each effect of the band that comes up. One that does not fit stops no other."""
    assert isinstance(step.effect, RollTable)
    table = page_checks.find_table(house_rules.page(act), step.effect.name)
    house_rules.rely_on(act)
    lookup = occasion.lookup(act, character, step.result)
    rolled = formulas.work_out(table.formula, lookup, occasion.dice.for_step(character.id, f"{step.key.dice}/total"))
    title = f"{table.name}: {rolled.total:,}".replace(": -", ": −")
    results = [_step(character, title, ", ".join(filter(None, [rolled.working, reason])))]
    band = table.band(rolled.total)
    effects = band.effects if band else ()
    for effect, key in zip(effects, keys_for(step.key.dice, effects), strict=True):
        in_the_band = EffectStep(character.id, labelled(effect, table.name), key, rolled.total, is_listed=True)
        results += apply_if_it_fits(act, in_the_band, occasion)
    return results
