"""Finds where a formula ends in a line of text, and works one out with its working in words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.dice import Dice
from rules.notation import formula_grammar
from rules.notation.formula_grammar import MAX_FORMULA_DICE, NAME
from rules.notation.roller import DiceGroup, Lookup, Roller, check_total
from rules.notation.terms import Node

DICE = r"[0-9]*[dD](?:[0-9]+|%)"
# Dice with their options, as in `4d6kh3`, `d6!` or `8d10>=6`.
_DICE = re.compile(rf"{DICE}(?:[a-zA-Z]{{1,2}}[0-9]*|!|[<>]?=?[0-9]+)*")
_NUMBER = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]*\.[0-9]+k?|[0-9]+(?:k\b)?")
_NAME = re.compile(NAME)
_OPENING = re.compile(r"(?i:min|max) ?\(|\(")
_SIGN = re.compile(r"[-+−–] ?")
_OF = re.compile(r" ?% (?i:of) ")
# The slash of "50/turn" means each turn.
_OPERATOR = re.compile(r" ?(?:[-+−–*×÷]|/(?! ?(?i:turn|month)\b)) ?| [xX] ")
# How many of a group's dice the working lists.
_MOST_FACES = 12


def _after_brackets(text: str, at: int) -> int:
    """Where the bracket that was opened just before `at` is closed. One that never is takes the rest of the text."""
    depth = 1
    for bracket in re.finditer(r"[()]", text[at:]):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return at + bracket.end()
    return len(text)


def end_of_operand(text: str, at: int) -> int | None:
    """Where the number, name, dice or brackets that start here end, or None if none does."""
    if sign := _SIGN.match(text, at):
        at = sign.end()
    if opening := _OPENING.match(text, at):
        end = _after_brackets(text, opening.end())
        if dice := _DICE.match(text, end):
            return dice.end()
    elif found := _DICE.match(text, at) or _NUMBER.match(text, at) or _NAME.match(text, at):
        end = found.end()
    else:
        return None
    share = _OF.match(text, end)
    return (share and end_of_operand(text, share.end())) or end


def end_of_formula(text: str, at: int) -> int:
    """Where the formula that starts here ends. That is `at` itself if none does."""
    end = end_of_operand(text, at)
    if end is None:
        return at
    while operator := _OPERATOR.match(text, end):
        further = end_of_operand(text, operator.end())
        if further is None:
            break
        end = further
    return end


@dataclass(frozen=True)
class Worked:
    """What a formula came to, and how."""

    total: int
    working: str


def _group_in_words(group: DiceGroup) -> str:
    faces = [str(face.value) if face.kept else f"[{face.value} dropped]" for face in group.faces[:_MOST_FACES]]
    if len(group.faces) > _MOST_FACES:
        faces.append(f"and {len(group.faces) - _MOST_FACES:,} more")
    count = sum(not face.exploded for face in group.faces)
    return f"{count if count > 1 else ''}d{group.sides} ({' '.join(faces) or 'none'})"


def in_words(working: Iterable[str | DiceGroup]) -> str:
    """The working as plain text, such as `d20 (19) + Stability 56`."""
    return "".join(part if isinstance(part, str) else _group_in_words(part) for part in working)


def work_out(formula: str | Node, lookup: Lookup, dice: Dice) -> Worked:
    """Work in exact fractions, and round the result toward zero."""
    roller = Roller(dice, MAX_FORMULA_DICE, lookup, exact=True)
    total = int(roller.work(formula_grammar.formula(formula) if isinstance(formula, str) else formula))
    check_total(total, total)
    return Worked(total, in_words(roller.working))


def judge(condition: str, lookup: Lookup, dice: Dice) -> tuple[bool, str]:
    """Whether a condition holds, and its working."""
    roller = Roller(dice, MAX_FORMULA_DICE, lookup, exact=True)
    holds = roller.holds(formula_grammar.condition(condition))
    return holds, in_words(roller.working)
