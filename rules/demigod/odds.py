"""Exact chances for pools. Each die is a fair coin, since half of its faces are successes."""

from collections import Counter
from fractions import Fraction
from math import comb

from rules.demigod.contests import victories


def _ways(size: int, penalty: int) -> Counter[int]:
    """How many of a pool's 2**size outcomes give each number of successes."""
    ways: Counter[int] = Counter()
    for hits in range(size + 1):
        ways[max(0, hits - penalty)] += comb(size, hits)
    return ways


def at_least(size: int, difficulty: int, penalty: int = 0) -> Fraction:
    """The chance that a pool of this size meets the difficulty."""
    return Fraction(sum(ways for hits, ways in _ways(size, penalty).items() if hits >= difficulty), 2**size)


def contest(attack: int, defense: int, penalty: int = 0, empty_tie: bool = False) -> dict[int, Fraction]:
    """The chance of each number of victories."""
    scores: Counter[int] = Counter()
    defenses = _ways(defense, 0)
    for hits, ways in _ways(attack, penalty).items():
        for resisted, other_ways in defenses.items():
            scores[victories(hits, resisted, empty_tie)] += ways * other_ways
    return {score: Fraction(ways, 2 ** (attack + defense)) for score, ways in sorted(scores.items())}
