"""The syntax tree of dice notation and of formulas, and the limits that a roll is held to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import eq, ge, gt, le, lt, ne
from typing import Literal

from rules.errors import Refusal, within

MAX_TEXT = 500
MAX_DICE_PER_TERM = 1_000
MAX_DICE = 10_000
MAX_SIDES = 10_000
MAX_ROLLS = 20
MAX_DEPTH = 20
MAX_DIGITS = 9
MAX_TOTAL = 10**15

COMPARISONS = {">=": ge, ">": gt, "<=": le, "<": lt, "=": eq, "≠": ne}


@dataclass(frozen=True)
class Keep:
    """Keep or drop the highest or lowest dice. `rule` is kh, kl, dh or dl."""

    rule: str
    amount: int

    @property
    def drops(self) -> bool:
        return self.rule.startswith("d")

    def chosen(self, values: list[int]) -> set[int]:
        """The positions that stay. Of equal dice, the earlier ones do."""
        best_first = sorted(range(len(values)), key=values.__getitem__, reverse=self.rule in {"kh", "dl"})
        kept = max(0, len(values) - self.amount) if self.drops else self.amount
        return set(best_first[:kept])


@dataclass(frozen=True)
class Target:
    """What a die or a total must show to be a success."""

    comparison: str
    number: int

    def met_by(self, value: int) -> bool:
        return bool(COMPARISONS[self.comparison](value, self.number))


@dataclass(frozen=True)
class Term:
    """A run of dice of one kind with its options, such as `4d6kh3`.

    They are rerolled, explode, are kept or dropped, and are counted, always in that order.
    """

    count: int
    sides: int
    explodes_from: int | None = None
    keep: Keep | None = None
    target: Target | None = None
    # A die that shows this or less is rolled again, once.
    rerolls_to: int | None = None

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}"
        if self.rerolls_to is not None:
            text += "r1" if self.rerolls_to == 1 else f"r<={self.rerolls_to}"
        if self.explodes_from is not None:
            text += "!" if self.explodes_from == self.sides and not self.target else f"e{self.explodes_from}"
        if self.keep:
            text += f"{self.keep.rule}{self.keep.amount}"
        if self.target:
            text += f"{self.target.comparison}{self.target.number}"
        return text

    def check(self) -> None:
        """Refuse dice that cannot be rolled as written."""
        within(f"The number of dice in “{self}”", self.count, 1, MAX_DICE_PER_TERM)
        within(f"The number of sides in “{self}”", self.sides, 1, MAX_SIDES)
        if self.rerolls_to is not None and not 1 <= self.rerolls_to < self.sides:
            raise Refusal(f"“{self}” would reroll every face or none. Choose some of the faces of a d{self.sides}.")
        if self.explodes_from is not None:
            if self.explodes_from <= 1:
                raise Refusal(
                    f"“{self}” explodes on every face, so it would never stop, and the limit is {MAX_DICE:,} dice. "
                    "Leave at least one face that does not explode."
                )
            if self.explodes_from > self.sides:
                raise Refusal(f"“{self}” could never explode. Choose a face that a d{self.sides} has.")
        if self.keep and self.keep.drops and self.keep.amount >= self.count:
            raise Refusal(f"“{self}” would drop every die. Drop fewer, or roll more.")
        if self.keep:
            verb, most = ("drop", self.count - 1) if self.keep.drops else ("keep", self.count)
            within(f"The number of dice to {verb} in “{self}”", self.keep.amount, 1, most)
        if self.target:
            self._check_target(self.target)

    def _check_target(self, target: Target) -> None:
        """Refuse a target that every face meets, or that none does."""
        met = [target.met_by(face) for face in range(1, self.sides + 1)]
        if all(met) or not any(met):
            which = "every" if all(met) else "no"
            raise Refusal(
                f"“{self}” counts each die by itself, and {which} face of a d{self.sides} "
                f"meets that target. To compare the total, write ({replace(self, target=None)})"
                f"{target.comparison}{target.number}."
            )


@dataclass(frozen=True)
class Negative:
    """A part of a dice expression with a minus in front of it."""

    inner: "Node"


@dataclass(frozen=True)
class Brackets:
    """A part of a dice expression in brackets."""

    inner: "Node"


@dataclass(frozen=True)
class Chain:
    """Operations of equal precedence, worked left to right. It is flat so that a long sum needs no deep recursion."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


@dataclass(frozen=True)
class DecimalNumber:
    """A number that need not be whole, such as 1.5."""

    value: Fraction


@dataclass(frozen=True)
class Name:
    """The name of a number, such as Economy, as it was typed."""

    text: str


@dataclass(frozen=True)
class Share:
    """A percentage of something, as in `20% of Revenue`."""

    percent: "Node"
    of: "Node"


@dataclass(frozen=True)
class Extreme:
    """The least or the greatest of several parts, as in `min(Size, 10)`."""

    which: Literal["min", "max"]
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Rounded:
    """A part that is made whole in the way that it says, as in `(Size / 2, rounded up)`."""

    inner: "Node"
    how: str


@dataclass(frozen=True)
class Pool:
    """Dice whose number is worked out, as in `(Size)d6`. The count in `dice` is not used."""

    count: "Node"
    dice: Term


@dataclass(frozen=True)
class Bounded:
    """What a name stands for if it has dice in it: a part that is made whole and stops at its bounds."""

    inner: "Node"
    low: int
    high: int


# Only formulas have those after `Chain`.
Node = int | Term | Negative | Brackets | Chain | DecimalNumber | Name | Share | Extreme | Rounded | Pool | Bounded


@dataclass(frozen=True)
class Comparison:
    """The simplest condition, such as `Unrest > 5`."""

    left: Node
    sign: str
    right: Node


@dataclass(frozen=True)
class Joined:
    """Conditions with `and` or `or` between them."""

    word: Literal["and", "or"]
    parts: tuple["Condition", ...]


Condition = Comparison | Joined


@dataclass(frozen=True)
class RequestedRoll:
    """One roll that was asked for: its expression, and any target that its total must meet."""

    node: Node
    goal: Target | None = None

    def check(self) -> None:
        """Refuse a roll such as 5+1d20>=15, where the target belongs to the die, which is seldom what was meant."""
        last = self.node.rest[-1][1] if isinstance(self.node, Chain) else None
        counted = sum(term.target is not None for term in terms(self.node))
        if isinstance(last, Term) and last.target and last.count == counted == 1:
            raise Refusal(
                f"“{last}” would count that die by itself. To compare the total, use brackets, as in (5+1d20)>=15."
            )


def _children(node: Node | Condition) -> tuple[Node | Condition, ...]:
    match node:
        case Negative(inner) | Brackets(inner) | Rounded(inner) | Bounded(inner):
            return (inner,)
        case Chain(first, rest):
            return (first, *(operand for _, operand in rest))
        case Share(one, other) | Pool(one, other) | Comparison(one, _, other):
            return one, other
        case Extreme() | Joined():
            return node.parts
        case _:
            return ()


def walk(node: Node | Condition) -> Iterator[Node | Condition]:
    """The node and all that is inside it, from left to right."""
    yield node
    for child in _children(node):
        yield from walk(child)


def terms(node: Node | Condition) -> list[Term]:
    """Every dice term in the expression, from left to right."""
    return [each for each in walk(node) if isinstance(each, Term)]


def names_in(node: Node | Condition) -> list[str]:
    """Every name in the expression, from left to right."""
    return [each.text for each in walk(node) if isinstance(each, Name)]


Amount = int | Fraction


def as_node(amount: Amount) -> Node:
    return int(amount) if amount.denominator == 1 else DecimalNumber(Fraction(amount))


def operate(left: Amount, sign: str, right: Amount, exact: bool = False) -> Amount:
    """A roll rounds each division down. A formula is `exact`, and keeps the fraction."""
    match sign:
        case "+":
            return left + right
        case "−":
            return left - right
        case "×":
            return left * right
        case _:
            return Fraction(left, right) if exact else left // right


def reach(node: Node) -> tuple[int, int]:
    """Bounds that the total cannot pass, so that a roll that is sure to fail is refused before it is made."""
    match node:
        case int():
            return node, node
        case Term():
            most = node.count if node.explodes_from is None else MAX_DICE
            return (0, most) if node.target else (1, most * node.sides)
        case Brackets(inner):
            return reach(inner)
        case Negative(inner):
            low, high = reach(inner)
            return -high, -low
        case Chain(first, rest):
            low, high = reach(first)
            for sign, operand in rest:
                least, most = reach(operand)
                ends = {least, most}
                if sign == "÷":
                    ends = (ends | {near for near in (-1, 1) if least <= near <= most}) - {0}
                    if not ends:
                        raise Refusal(f"“÷ {written(operand)}” divides by zero. Divide by another number.")
                corners = [int(operate(left, sign, right)) for left in (low, high) for right in ends]
                low, high = min(corners), max(corners)
            return low, high
        case _:
            return -MAX_TOTAL, MAX_TOTAL


def written(node: Node) -> str:
    """The notation in its one normal spelling, which reads back as the same roll."""
    match node:
        case int() | Term():
            return str(node)
        case Negative(inner):
            return f"−{written(inner)}"
        case Brackets(inner) | Bounded(inner):
            return f"({written(inner)})"
        case Chain(first, rest):
            return written(first) + "".join(f" {sign} {written(operand)}" for sign, operand in rest)
        case DecimalNumber(value):
            return f"{float(value):.12g}"
        case Name(text):
            return text
        case Share(percent, of):
            return f"{written(percent)}% of {written(of)}"
        case Extreme(which, parts):
            return f"{which}({', '.join(map(written, parts))})"
        case Rounded(inner, how):
            return f"({written(inner)}, {how})"
        case Pool(count, dice):
            return f"({written(count)}){str(dice).removeprefix(str(dice.count))}"
