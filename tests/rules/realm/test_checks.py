import pytest

from rules.dice import Modifier
from rules.realm import checks
from rules.realm.checks import Challenge, Check
from tests.rules.scripted import dice

JUMP = Challenge("Agility", 30, (Modifier("rope and dagger", 20),))


def check(face, target=50, style="degrees"):
    return Check(Challenge("Agility", target, style=style), face)


@pytest.mark.parametrize(
    ("face", "passed", "degrees"),
    [(50, True, 0), (51, False, 0), (59, False, 0), (60, False, 1), (70, False, 2), (30, True, 2)],
)
def test_bob_jumps(face, passed, degrees):
    jump = checks.roll(JUMP, dice(100, face))
    assert (jump.passed, jump.degrees, jump.critical) == (passed, degrees, False)


def test_degrees_are_not_the_difference_of_the_tens():
    assert (check(38, 45).passed, check(38, 45).degrees) == (True, 0)


@pytest.mark.parametrize(
    ("face", "target", "passed", "degrees"),
    [(1, 50, True, 4), (100, 50, False, 5), (1, -30, True, 0), (100, 130, False, 0)],
)
def test_criticals(face, target, passed, degrees):
    result = check(face, target)
    assert (result.critical, result.passed, result.degrees) == (True, passed, degrees)


def test_a_check_without_criticals():
    low, high = check(1, -30, "no criticals"), check(100, 130, "no criticals")
    assert [(each.critical, each.passed, each.degrees) for each in (low, high)] == [(False, False, 3), (False, True, 3)]


def test_a_plain_pass_or_fail_has_no_degrees():
    assert [(each.passed, each.degrees) for each in (check(5, style="pass/fail"), check(95, style="pass/fail"))] == [
        (True, 0),
        (False, 0),
    ]


def test_a_reroll_keeps_the_target_and_the_lower_die():
    first = Check(JUMP, 70)
    assert first.better(first.again(dice(100, 30))) == Check(JUMP, 30)
    assert first.better(first.again(dice(100, 71))) is first


@pytest.mark.parametrize(("one", "other", "result"), [(50, 51, 1), (20, 40, 1), (41, 49, 0), (55, 58, 0)])
def test_opposed_checks(one, other, result):
    assert checks.opposed(check(one), check(other)) == result == -checks.opposed(check(other), check(one))


def test_two_failures_are_a_stalemate_however_bad():
    assert checks.opposed(check(51), check(99)) == 0
