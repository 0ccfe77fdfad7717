"""Reads and replaces the amounts in an effect, which are the places where a formula can stand."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.changes import NumberChange
from rules.dice import Dice
from rules.effects.values import ChangeNumbers, Effect, RollTable
from rules.errors import within
from rules.notation import formula_grammar, formulas, terms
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


def expressions(effect: Effect) -> list[Node | Condition]:
    """The effect's formulas and its condition, parsed."""
    parsed: list[Node | Condition] = [formula_grammar.formula(text) for _, text in effect.formulas]
    return [*parsed, formula_grammar.condition(effect.condition)] if effect.condition else parsed


def may_roll(effect: Effect) -> bool:
    """Whether it is a roll, or has a formula or a condition, which may name a number that has dice."""
    return isinstance(effect, RollTable) or not effect.is_plain


def names_in(effect: Effect) -> list[str]:
    """The names in the effect's formulas and its condition."""
    return [name for expression in expressions(effect) for name in terms.names_in(expression)]


@dataclass(frozen=True)
class WorkedEffect:
    """An effect once its formulas and its condition have been worked out."""

    # None if its condition is false, or if it has come to none of a thing.
    effect: Effect | None
    working: str = ""


def work_out(effect: Effect, lookup: Lookup, dice: Dice) -> WorkedEffect:
    """Judge the condition, and then work out every formula from the numbers as they stand before the effect."""
    if effect.is_plain:
        return WorkedEffect(effect)
    reason = ""
    if effect.condition:
        holds, judged = formulas.judge(effect.condition, lookup, dice)
        if not holds:
            return WorkedEffect(None)
        reason = f"as {judged}"
    worked = {place: formulas.work_out(text, lookup, dice) for place, text in effect.formulas}
    sums = [f"{each.working} = {each.total:,}".replace("= -", "= −") for each in worked.values()]
    working = ", ".join(filter(None, [*sums, reason]))
    values = {place: each.total for place, each in worked.items()}
    if "quantity" in values:
        if values["quantity"] <= 0:
            return WorkedEffect(None, working)
        within("A quantity", values["quantity"], 1, MAX_QUANTITY)
    return WorkedEffect(filled_in(effect, values, formulas=(), condition=""), working)
