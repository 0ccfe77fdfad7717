"""Rolls dice notation, and records each die so that a card can show the working."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.dice import Dice
from rules.errors import Refusal
from rules.notation.dice_reader import read
from rules.notation.roller import DiceGroup, Roller, check_total
from rules.notation.terms import (
    MAX_DICE,
    Brackets,
    Chain,
    Node,
    Target,
    Term,
    reach,
    terms,
    written,
)


@dataclass(frozen=True)
class Throw:
    """The result of one roll, with its total and its working.

    `working` is `expression` with a DiceGroup for each dice term. `counts` marks a total of successes.
    """

    expression: str
    total: int
    counts: bool
    working: tuple[str | DiceGroup, ...]
    # What the total must meet, as in 1d20+5>=15.
    goal: Target | None = None


@dataclass(frozen=True)
class Throws:
    """The results of all the rolls in one command, and its note."""

    throws: tuple[Throw, ...]
    note: str


def roll(text: str, dice: Dice, modifier: int = 0, numbers: Mapping[str, int] | None = None) -> Throws:
    """Make every roll in the text, drawing faces from left to right, and add the modifier to each total."""
    reading = read(text, numbers or {})
    rolls = tuple(each.node for each in reading.rolls)
    if modifier:
        check_total(modifier, modifier)
        sign = "+" if modifier > 0 else "−"
        rolls = tuple(Chain(node, rest=((sign, abs(modifier)),)) for node in rolls)
    needed = sum(term.count for node in rolls for term in terms(node))
    if needed > MAX_DICE:
        raise Refusal(f"That is {needed:,} dice in all, and the limit is {MAX_DICE:,}. Roll fewer at a time.")
    for node in rolls:
        check_total(*reach(node))
    roller = Roller(dice, MAX_DICE)
    throws = tuple(throw(roller, node, asked.goal) for node, asked in zip(rolls, reading.rolls, strict=True))
    return Throws(throws, " · ".join(reading.notes))


def throw(roller: Roller, node: Node, goal: Target | None = None) -> Throw:
    """Work one expression out. Any fraction is rounded toward zero."""
    roller.working = []
    total = int(roller.work(node))
    check_total(total, total)
    return Throw(written(node), total, _counts(node), tuple(roller.working), goal)


def _counts(node: Node) -> bool:
    """Whether the total is a count of successes, and not a sum of faces."""
    match node:
        case Term():
            return node.target is not None
        case Brackets(inner):
            return _counts(inner)
        case Chain(first, rest):
            return _counts(first) and all(sign == "+" and _counts(operand) for sign, operand in rest)
        case _:
            return False
