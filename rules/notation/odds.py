"""The chance of each total that a formula can come to."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rules.errors import Refusal
from rules.notation.roller import ROUNDINGS, Lookup
from rules.notation.terms import (
    Amount,
    Bounded,
    Brackets,
    Chain,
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
)

# These keep the odds quick: the faces of one term's dice together, and the pairs of outcomes in the whole formula.
MAX_FACES = 300
MAX_PAIRS = 20_000
# How many times running a die is followed as it explodes. A longer run is counted as one of this length.
EXPLOSIONS = 6
_TOO_MANY = "That has too many dice for me to work its odds out."


class _Odds:
    """Turns each part of a formula into an icepool die."""

    def __init__(self, lookup: Lookup, exact: bool) -> None:
        import icepool

        self._icepool: Any = icepool
        self._lookup = lookup
        self._exact = exact
        self._pairs = 0

    def _spend(self, pairs: int) -> None:
        self._pairs += pairs
        if self._pairs > MAX_PAIRS:
            raise Refusal(_TOO_MANY)

    def _both(self, combine: Callable[[Amount, Amount], Amount], left: Any, right: Node) -> Any:
        other = self.die(right)
        self._spend(len(left) * len(other))
        return self._icepool.map(combine, left, other, star=False)

    def die(self, node: Node) -> Any:
        match node:
            case int():
                return self._icepool.Die([node])
            case DecimalNumber(value):
                return self._icepool.Die([value])
            case Term():
                return self._term(node, node.count)
            case Pool(count, dice):
                return self.die(count).map(lambda each: self._term(dice, max(0, int(each))))
            case Name(text):
                return self.die(self._lookup(text)[1])
            case Negative(inner):
                return -self.die(inner)
            case Brackets(inner):
                return self.die(inner)
            case Rounded(inner, how):
                return self.die(inner).map(lambda each: ROUNDINGS[how](each))
            case Bounded(inner, low, high):
                return self.die(inner).map(lambda each: min(high, max(low, int(each))))
            case Share(percent, of):
                return self._both(lambda share, whole: Fraction(share, 100) * whole, self.die(percent), of)
            case Extreme(which, (first, *others)):
                pick = min if which == "min" else max
                die = self.die(first)
                for other in others:
                    die = self._both(lambda one, another: pick(one, another), die, other)
                return die
            case Chain(first, rest):
                die = self.die(first)
                for sign, operand in rest:
                    die = self._both(self._operation(sign), die, operand)
                return die

    def _operation(self, sign: str) -> Callable[[Amount, Amount], Amount]:
        def combine(left: Amount, right: Amount) -> Amount:
            if sign == "÷" and right == 0:
                raise Refusal("That roll could divide by zero, so it has no odds.")
            return operate(left, sign, right, self._exact)

        return combine

    def _term(self, term: Term, count: int) -> Any:
        faces = count * term.sides * (EXPLOSIONS if term.explodes_from else 1)
        if faces > MAX_FACES or (term.keep and (term.explodes_from or count > 12)):
            raise Refusal(_TOO_MANY)
        self._spend(faces * count)
        plain = self._icepool.d(term.sides)
        first = plain.reroll(range(1, term.rerolls_to + 1), depth=1) if term.rerolls_to else plain

        def score(face: int) -> int:
            return int(term.target.met_by(face)) if term.target else face

        if term.keep and count:
            kept = max(0, count - term.keep.amount) if term.keep.drops else min(count, term.keep.amount)
            pool = first.pool(count)
            chosen = pool.highest(kept) if term.keep.rule in ("kh", "dl") else pool.lowest(kept)
            return chosen.sum({face: score(face) for face in range(1, term.sides + 1)})

        def followed(die: Any, further: Any) -> Any:
            return die.map(lambda face: score(face) + further if face >= (term.explodes_from or 10**9) else score(face))

        further = 0
        for _ in range(EXPLOSIONS if term.explodes_from else 0):
            further = followed(plain, further)
        return count @ followed(first, further)


def chances(node: Node, lookup: Lookup, *, exact: bool) -> dict[int, Fraction]:
    """Each total with its chance, from the lowest up. `exact` is as in `Roller`."""
    die = _Odds(lookup, exact).die(node).map(lambda each: int(each))
    return {total: die.probability(total) for total in die.outcomes()}
