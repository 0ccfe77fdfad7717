from itertools import accumulate

from rules.demigod import tasks


def test_successes_add_up_until_an_attempt_has_none():
    assert list(accumulate([2, 3, 0, 1], tasks.advance)) == [2, 5, 0, 1]
