"""Rolls dice notation, and records each die so that a card can show the working."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.dice import Dice
from rules.errors import Refusal
from rules.notation.dice_reader import read
from rules.notation.terms import (
    MAX_DICE,
    MAX_TOTAL,
    Brackets,
    Chain,
    Negative,
    Node,
    Target,
    Term,
    operate,
    reach,
    terms,
    written,
)


@dataclass(frozen=True)
class Face:
    """One die that was rolled. The die that an exploded one earned comes next, and `hit` marks a counted success."""

    value: int
    kept: bool
    exploded: bool
    hit: bool


@dataclass(frozen=True)
class DiceGroup:
    """The dice that were rolled for one term, such as the four of `4d6kh3`."""

    sides: int
    faces: tuple[Face, ...]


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
        _check_total(modifier, modifier)
        sign = "+" if modifier > 0 else "−"
        rolls = tuple(Chain(node, rest=((sign, abs(modifier)),)) for node in rolls)
    needed = sum(term.count for node in rolls for term in terms(node))
    if needed > MAX_DICE:
        raise Refusal(f"That is {needed:,} dice in all, and the limit is {MAX_DICE:,}. Roll fewer at a time.")
    for node in rolls:
        _check_total(*reach(node))
    roller = _Roller(dice, spare=MAX_DICE - needed)
    throws = tuple(roller.throw(node, asked.goal) for node, asked in zip(rolls, reading.rolls, strict=True))
    return Throws(throws, " · ".join(reading.notes))


def _check_total(low: int, high: int) -> None:
    if low > MAX_TOTAL or high < -MAX_TOTAL:
        raise Refusal(f"That total is beyond the limit of ±{MAX_TOTAL:,}. Use smaller numbers.")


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


class _Roller:
    """Rolls the dice of one command, whose explosions and rerolls share what is left of the limit."""

    def __init__(self, dice: Dice, spare: int) -> None:
        self._dice = dice
        self._spare = spare
        self._working: list[str | DiceGroup] = []

    def throw(self, node: Node, goal: Target | None) -> Throw:
        self._working = []
        total = self._work(node)
        _check_total(total, total)
        return Throw(written(node), total, _counts(node), tuple(self._working), goal)

    def _work(self, node: Node) -> int:
        match node:
            case int():
                self._write(str(node))
                return node
            case Term():
                faces = self._faces(node)
                self._working.append(DiceGroup(node.sides, faces))
                return sum(face.hit if node.target else face.value for face in faces if face.kept)
            case Negative(inner):
                self._write("−")
                return -self._work(inner)
            case Brackets(inner):
                self._write("(")
                total = self._work(inner)
                self._write(")")
                return total
            case Chain(first, rest):
                total = self._work(first)
                for sign, operand in rest:
                    self._write(f" {sign} ")
                    value = self._work(operand)
                    if sign == "÷" and value == 0:
                        raise Refusal(
                            f"“{written(operand)}” came to 0, and nothing can be divided by zero. "
                            "Divide by something that cannot be 0."
                        )
                    total = operate(total, sign, value)
                return total

    def _write(self, text: str) -> None:
        last = self._working[-1] if self._working else None
        if isinstance(last, str):
            self._working[-1] = last + text
        else:
            self._working.append(text)

    def _extra(self, term: Term) -> int:
        if not self._spare:
            raise Refusal(f"“{term}” went past the limit of {MAX_DICE:,} dice in all. Roll fewer dice.")
        self._spare -= 1
        return self._dice(term.sides)

    def _faces(self, term: Term) -> tuple[Face, ...]:
        explodes_from = term.explodes_from or term.sides + 1
        values: list[int] = []
        # The positions in `values` of the dice that were not rerolled.
        standing: list[int] = []
        for _ in range(term.count):
            values.append(self._dice(term.sides))
            if values[-1] <= (term.rerolls_to or 0):
                values.append(self._extra(term))
            standing.append(len(values) - 1)
            while values[-1] >= explodes_from:
                standing.append(len(values))
                values.append(self._extra(term))
        stood = set(standing)
        kept = stood
        if term.keep:
            chosen = term.keep.chosen([values[place] for place in standing])
            kept = {standing[index] for index in chosen}
        return tuple(
            Face(
                value,
                kept=place in kept,
                exploded=place in stood and value >= explodes_from,
                hit=place in kept and term.target is not None and term.target.met_by(value),
            )
            for place, value in enumerate(values)
        )
