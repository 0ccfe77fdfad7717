"""Checked against icepool, from the rules as the book words them."""

from itertools import product

import icepool
import pytest

from rules.demigod import odds


def successes(size, penalty=0):
    return (size @ (icepool.d10 >= 6)).map(lambda hits: max(0, hits - penalty))


@pytest.mark.parametrize("size", [0, 1, 2, 6, 13, 40])
def test_a_pool_against_a_difficulty(size):
    for difficulty, penalty in product((1, 2, 3, 7, 41), (0, 1)):
        assert odds.at_least(size, difficulty, penalty) == successes(size, penalty).probability(">=", difficulty)


@pytest.mark.parametrize(("penalty", "empty_tie"), [(0, False), (1, False), (0, True), (1, True)])
def test_a_pool_against_a_pool(penalty, empty_tie):
    def scored(mine, theirs):
        return 0 if mine < theirs or not (mine or empty_tie) else 1 + mine - theirs

    for attack, defense in product((0, 1, 6, 11), repeat=2):
        expected = icepool.map(scored, successes(attack, penalty), successes(defense))
        assert odds.contest(attack, defense, penalty, empty_tie) == {n: expected.probability(n) for n in expected}
