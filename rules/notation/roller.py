"""Works out dice notation, formulas and conditions, and records the working as it goes."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from rules import names
from rules.dice import Dice
from rules.errors import Refusal
from rules.notation.terms import (
    COMPARISONS,
    MAX_TOTAL,
    Amount,
    Bounded,
    Brackets,
    Chain,
    Comparison,
    Condition,
    DecimalNumber,
    Extreme,
    Name,
    Negative,
    Node,
    Pool,
    Rounded,
    Share,
    Term,
    operate,
    written,
)

Lookup = Callable[[str], tuple[str, Node]]
"""Given a name as it was typed, returns its proper spelling and what it stands for, or refuses."""

ROUNDINGS: dict[str, Callable[[Amount], int]] = {
    "rounded up": math.ceil,
    "rounded down": math.floor,
    "rounded": lambda amount: math.floor(amount + Fraction(1, 2)),
}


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


def no_names(typed: str) -> tuple[str, Node]:
    raise names.unknown("number", typed, ())


def check_total(low: Amount, high: Amount) -> None:
    if low > MAX_TOTAL or high < -MAX_TOTAL:
        raise Refusal(f"That total is beyond the limit of ±{MAX_TOTAL:,}. Use smaller numbers.")


class Roller:
    """Works out the expressions of one command or one effect, whose dice share a limit."""

    def __init__(self, dice: Dice, most_dice: int, lookup: Lookup = no_names, *, exact: bool = False) -> None:
        self._dice = dice
        self._most_dice = most_dice
        self._lookup = lookup
        self._exact = exact
        self._thrown = 0
        self.working: list[str | DiceGroup] = []

    def holds(self, condition: Condition) -> bool:
        """Whether the condition is true. It stops as soon as it knows, so `Size > 0 and 6 / Size > 1` is safe."""
        if isinstance(condition, Comparison):
            left = self.work(condition.left)
            self._write(f" {condition.sign} ")
            return bool(COMPARISONS[condition.sign](left, self.work(condition.right)))
        settling_answer = condition.word == "or"
        for index, part in enumerate(condition.parts):
            self._write(f" {condition.word} " if index else "")
            if self.holds(part) == settling_answer:
                return settling_answer
        return not settling_answer

    def work(self, node: Node) -> Amount:
        match node:
            case int():
                self._write(str(node))
                return node
            case Term():
                return self._roll(node)
            case Chain():
                return self._chain(node)
            case Name(text):
                return self._named(text)
            case Negative(inner):
                self._write("−")
                return -self.work(inner)
            case Brackets(inner):
                return self._bracketed(inner)
            case DecimalNumber(value):
                self._write(written(node))
                return value
            case Share(percent, of):
                share = Fraction(self.work(percent), 100)
                self._write("% of ")
                return share * self.work(of)
            case Extreme():
                return self._extreme(node)
            case Rounded(inner, how):
                return ROUNDINGS[how](self._bracketed(inner, f", {how}"))
            case Bounded(inner, low, high):
                return min(high, max(low, int(self._bracketed(inner))))
            case Pool():
                return self._pool(node)

    def _bracketed(self, inner: Node, remark: str = "") -> Amount:
        self._write("(")
        total = self.work(inner)
        self._write(f"{remark})")
        return total

    def _chain(self, chain: Chain) -> Amount:
        total = self.work(chain.first)
        for sign, operand in chain.rest:
            self._write(f" {sign} ")
            value = self.work(operand)
            if sign == "÷" and value == 0:
                raise Refusal(
                    f"“{written(operand)}” came to 0, and nothing can be divided by zero. "
                    "Divide by something that cannot be 0."
                )
            total = operate(total, sign, value, self._exact)
        return total

    def _named(self, typed: str) -> Amount:
        name, value = self._lookup(typed)
        if isinstance(value, int):
            self._write(f"{name} {value:,}" if value >= 0 else f"{name} [−{-value:,}]")
            return value
        self._write(f"{name} ")
        return self.work(value)

    def _extreme(self, extreme: Extreme) -> Amount:
        values = []
        for index, part in enumerate(extreme.parts):
            self._write(", " if index else f"{extreme.which}(")
            values.append(self.work(part))
        self._write(")")
        return min(values) if extreme.which == "min" else max(values)

    def _pool(self, pool: Pool) -> int:
        """A count of 0 or less rolls nothing, and comes to 0."""
        count = max(0, int(self._bracketed(pool.count)))
        self._write(" dice: ")
        return self._roll(replace(pool.dice, count=count))

    def _roll(self, term: Term) -> int:
        faces = self._faces(term)
        self.working.append(DiceGroup(term.sides, faces))
        return sum(face.hit if term.target else face.value for face in faces if face.kept)

    def _write(self, text: str) -> None:
        last = self.working[-1] if self.working else None
        if isinstance(last, str):
            self.working[-1] = last + text
        else:
            self.working.append(text)

    def _die(self, term: Term) -> int:
        if self._thrown == self._most_dice:
            raise Refusal(f"“{term}” went past the limit of {self._most_dice:,} dice in all. Roll fewer dice.")
        self._thrown += 1
        return self._dice(term.sides)

    def _faces(self, term: Term) -> tuple[Face, ...]:
        explodes_from = term.explodes_from or term.sides + 1
        values: list[int] = []
        # The positions in `values` of the dice that were not rerolled.
        standing: list[int] = []
        for _ in range(term.count):
            values.append(self._die(term))
            if values[-1] <= (term.rerolls_to or 0):
                values.append(self._die(term))
            standing.append(len(values) - 1)
            while values[-1] >= explodes_from:
                standing.append(len(values))
                values.append(self._die(term))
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
