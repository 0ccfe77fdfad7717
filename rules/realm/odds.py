"""Exact chances for checks and spells, found by putting every outcome through the rules themselves."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod

from rules.dice import Modifier
from rules.realm.checks import Challenge, Check
from rules.realm.magic import CastRoll


def outcomes(challenge: Challenge) -> dict[tuple[bool, int], Fraction]:
    """The chance of each pair of (passed, degrees)."""
    checks = (Check(challenge, face) for face in range(1, 101))
    counts = Counter((check.passed, check.degrees) for check in checks)
    return {outcome: Fraction(count, 100) for outcome, count in counts.items()}


# The log and the chronicle draw the odds of every check that was called for, and most are alike.
@lru_cache(maxsize=512)
def passes(challenge: Challenge) -> Fraction:
    return sum((chance for (passed, _), chance in outcomes(challenge).items() if passed), Fraction())


@dataclass(frozen=True)
class CastOdds:
    """The chances that a cast with this many dice works, and that it brings the Curse."""

    dice: int
    works: Fraction
    curse: Fraction


def cast(dice: int, casting_value: int, modifiers: tuple[Modifier, ...] = (), dispelling: bool = False) -> CastOdds:
    works = curse = 0
    for faces in combinations_with_replacement(range(1, 11), dice):
        permutations = factorial(dice) // prod(factorial(n) for n in Counter(faces).values())
        result = CastRoll(faces, casting_value, modifiers, dispelling)
        if result.works:
            works += permutations
        if result.curse:
            curse += permutations
    return CastOdds(dice, Fraction(works, 10**dice), Fraction(curse, 10**dice))
