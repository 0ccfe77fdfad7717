"""Exact chances for checks and spells, found by putting every outcome through the rules themselves."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod

from rules.dice import Modifier
from rules.realm.checks import Challenge, Check
from rules.realm.magic import Cast


def outcomes(challenge: Challenge) -> dict[tuple[bool, int], Fraction]:
    """The chance of each pair of (passed, degrees)."""
    checks = (Check(challenge, face) for face in range(1, 101))
    return {outcome: Fraction(n, 100) for outcome, n in Counter((c.passed, c.degrees) for c in checks).items()}


# The log and the chronicle draw the odds of every check that was called for, and most are alike.
@lru_cache(maxsize=512)
def passes(challenge: Challenge) -> Fraction:
    return sum((chance for (passed, _), chance in outcomes(challenge).items() if passed), Fraction())


@dataclass(frozen=True)
class CastOdds:
    dice: int
    works: Fraction
    curse: Fraction


def cast(dice: int, casting_value: int, modifiers: tuple[Modifier, ...] = (), dispelling: bool = False) -> CastOdds:
    works = curse = 0
    for faces in combinations_with_replacement(range(1, 11), dice):
        orders = factorial(dice) // prod(factorial(n) for n in Counter(faces).values())
        result = Cast(faces, casting_value, modifiers, dispelling)
        works += orders * result.works
        curse += orders * bool(result.curse)
    return CastOdds(dice, Fraction(works, 10**dice), Fraction(curse, 10**dice))
