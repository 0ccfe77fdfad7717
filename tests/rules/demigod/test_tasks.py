from itertools import accumulate

from rules.demigod import tasks


def test_successes_add_up_until_an_attempt_has_none():
    assert list(accumulate([2, 3, 0, 1], tasks.advance)) == [2, 5, 0, 1]


def test_an_attempt_is_struck_off_once_every_player_has_made_it():
    assert tasks.spend_attempt(2, (), 7, {7, 8}) == (2, (7,))
    assert [tasks.attempts_left(2, (7, 7), player) for player in (7, 8)] == [0, 2]
    assert tasks.spend_attempt(2, (7, 7), 8, {7, 8}) == (1, (7,))
    assert tasks.spend_attempt(2, (), 7, set()) == (1, ())
