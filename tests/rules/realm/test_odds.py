"""Checked against icepool, from the rules as the book words them."""

from fractions import Fraction

import icepool
import pytest

from rules.dice import Modifier
from rules.realm import odds
from rules.realm.checks import Challenge


@pytest.mark.parametrize("target", [-20, 0, 1, 45, 50, 99, 100, 130])
def test_a_check(target):
    def result(face):
        if (face == 1 and target < 1) or (face == 100 and target >= 100):
            return face == 1, 0
        return face <= target, abs(target - face) // 10

    expected, challenge = icepool.d100.map(result), Challenge("Agility", target)
    assert odds.outcomes(challenge) == {each: expected.probability(each) for each in expected}
    assert odds.passes(challenge) == Fraction(min(99, max(1, target)), 100)


@pytest.mark.parametrize("dice", [1, 2, 3, 4])
@pytest.mark.parametrize("value", [1, 12, 25])
def test_a_spell_and_a_dispel(dice, value):
    total, matched = dice @ icepool.d10, icepool.d10.pool(dice).largest_count()
    cast, dispel = odds.cast(dice, value, (Modifier("armor", -2),)), odds.cast(dice, value, dispelling=True)
    assert (cast.works, cast.curse) == (total.probability(">=", value + 2), matched.probability(">=", 2))
    assert (dispel.works, dispel.curse) == (total.probability(">", value), matched.probability(">=", 3))


def test_the_risk_of_the_curse():
    assert [odds.cast(dice, 12).curse * 1000 for dice in (1, 2, 3, 4)] == [0, 100, 280, 496]
