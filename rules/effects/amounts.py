"""Reads and replaces the amounts in an effect, which are the places where a formula can stand."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules import names
from rules.changes import NumberChange
from rules.dice import Dice
from rules.effects.values import ChangeNumbers, Effect, RollTable
from rules.errors import Refusal, within
from rules.notation import formula_grammar, formulas, terms
from rules.notation.formula_grammar import NAME
from rules.notation.roller import Lookup
from rules.notation.terms import Condition, Node

MAX_QUANTITY = 9999
_FIELDS = ("quantity", "modifier", "income", "upkeep", "progress", "total", "cost")


def of(effect: Effect) -> dict[str, NumberChange | int]:
    """The effect's amounts by their places. A place is the name of a field, or of a number that it changes."""
    if isinstance(effect, ChangeNumbers):
        return dict(effect.changes)
    given = {field: getattr(effect, field, None) for field in _FIELDS}
    return {field: amount for field, amount in given.items() if amount is not None}


def _like(old: NumberChange | int, amount: int) -> NumberChange | int:
    return amount if isinstance(old, int) else NumberChange(old.kind, amount, old.percent)


def filled_in(effect: Effect, values: Mapping[str, int], **fields: Any) -> Effect:
    """The effect with these values in those places, and with any other fields that are given."""
    if isinstance(effect, ChangeNumbers):
        fields["changes"] = tuple(
            (name, _like(change, values[name]) if name in values else change) for name, change in effect.changes
        )
    else:
        fields |= {field: _like(getattr(effect, field), value) for field, value in values.items()}
    return replace(effect, **fields)


def with_only(effect: ChangeNumbers, changes: tuple[tuple[str, NumberChange], ...]) -> ChangeNumbers:
    """The effect with only some of its changes, and their formulas."""
    kept = tuple((name, formula) for name, formula in effect.formulas if name in dict(changes))
    return replace(effect, changes=changes, formulas=kept)


def with_number(effect: Effect, name: str, value: int) -> Effect:
    """The effect with this value wherever a formula or its condition has that name."""

    def filled(text: str) -> str:
        return re.sub(rf"\b{NAME}", lambda found: f"({value})" if names.key(found[0]) == name else found[0], text)

    its_formulas = tuple((place, filled(text)) for place, text in effect.formulas)
    return replace(effect, formulas=its_formulas, condition=filled(effect.condition))


def expressions(effect: Effect) -> list[Node | Condition]:
    """The effect's formulas and its condition, parsed."""
    parsed: list[Node | Condition] = [formula_grammar.formula(text) for _, text in effect.formulas]
    if effect.condition and not effect.shares_a_condition:
        parsed.append(formula_grammar.condition(effect.condition))
    return parsed


def may_roll(effect: Effect) -> bool:
    """Whether it is a roll, or has a formula or a condition, which may name a number that has dice."""
    return isinstance(effect, RollTable) or not effect.is_plain


def names_in(effect: Effect) -> list[str]:
    """The names in the effect's formulas and its condition."""
    return [name for expression in expressions(effect) for name in terms.names_in(expression)]


@dataclass(frozen=True)
class Verdict:
    """Whether a condition held, and its working."""

    holds: bool
    working: str = ""


def judge(effect: Effect, lookup: Lookup, dice: Dice, shared: Verdict | None = None) -> Verdict:
    """Whether the effect is to happen. `shared` is the verdict that “if so” stands for."""
    if effect.shares_a_condition:
        if shared is None:
            raise Refusal("It has “if so”, and no condition was judged just before it.")
        return Verdict(shared.holds)
    return Verdict(*formulas.judge(effect.condition, lookup, dice)) if effect.condition else Verdict(True)


@dataclass(frozen=True)
class WorkedEffect:
    """An effect once its formulas have been worked out."""

    # None if it has come to none of a thing.
    effect: Effect | None
    working: str = ""


def work_out(effect: Effect, lookup: Lookup, dice: Dice) -> WorkedEffect:
    """Work out every formula from the numbers as they stand before the effect, whose condition has held."""
    if effect.is_plain:
        return WorkedEffect(effect)
    worked = {place: formulas.work_out(text, lookup, dice) for place, text in effect.formulas}
    working = ", ".join(f"{each.working} = {each.total:,}".replace("= -", "= −") for each in worked.values())
    values = {place: each.total for place, each in worked.items()}
    if "quantity" in values:
        if values["quantity"] <= 0:
            return WorkedEffect(None, working)
        within("A quantity", values["quantity"], 1, MAX_QUANTITY)
    return WorkedEffect(filled_in(effect, values, formulas=(), condition=""), working)


def work_out_together(effects: Iterable[Effect], lookup: Lookup, dice: Dice) -> list[Effect]:
    """Those of the effects that happen, worked out from numbers that none of them has changed yet."""
    happening = []
    verdict = None
    for effect in effects:
        verdict = judge(effect, lookup, dice, verdict)
        if verdict.holds and (worked := work_out(effect, lookup, dice).effect):
            happening.append(worked)
    return happening
