"""The syntax tree of dice notation, and the limits that a roll is held to."""

from dataclasses import dataclass, replace
from operator import eq, ge, gt, le, lt

from rules.errors import Refusal, within

MAX_TEXT = 500
MAX_DICE_PER_TERM = 1_000
MAX_DICE = 10_000
MAX_SIDES = 10_000
MAX_ROLLS = 20
MAX_DEPTH = 20
MAX_DIGITS = 9
MAX_TOTAL = 10**15

_COMPARISONS = {">=": ge, ">": gt, "<=": le, "<": lt, "=": eq}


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
        kept = len(values) - self.amount if self.drops else self.amount
        return set(best_first[:kept])


@dataclass(frozen=True)
class Target:
    """What a die or a total must show to be a success."""

    comparison: str
    number: int

    def met_by(self, value: int) -> bool:
        return bool(_COMPARISONS[self.comparison](value, self.number))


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


Node = int | Term | Negative | Brackets | Chain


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


def terms(node: Node) -> list[Term]:
    """Every dice term in the expression, from left to right."""
    match node:
        case int():
            return []
        case Term():
            return [node]
        case Negative(inner) | Brackets(inner):
            return terms(inner)
        case Chain(first, rest):
            return terms(first) + [term for _, operand in rest for term in terms(operand)]


def operate(left: int, sign: str, right: int) -> int:
    match sign:
        case "+":
            return left + right
        case "−":
            return left - right
        case "×":
            return left * right
        case _:
            return left // right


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
                corners = [operate(left, sign, right) for left in (low, high) for right in ends]
                low, high = min(corners), max(corners)
            return low, high


def written(node: Node) -> str:
    """The notation in its one normal spelling, which reads back as the same roll."""
    match node:
        case int() | Term():
            return str(node)
        case Negative(inner):
            return f"−{written(inner)}"
        case Brackets(inner):
            return f"({written(inner)})"
        case Chain(first, rest):
            return written(first) + "".join(f" {sign} {written(operand)}" for sign, operand in rest)
