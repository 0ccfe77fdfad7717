import pytest

from rules.demigod import rolls
from rules.errors import Refusal
from rules.fate import STARTING_FATE, Fate, too_late
from rules.realm import checks, combat, magic
from rules.realm.checks import Challenge
from tests.rules.scripted import dice


def test_a_used_die_comes_back_one_a_turn_up_to_the_maximum():
    spent = Fate(STARTING_FATE, STARTING_FATE).use().use()
    assert list(map(str, (spent, spent.recover(), spent.recover().recover().recover()))) == ["1/3", "2/3", "3/3"]


def test_an_exhausted_die_is_burnt_first():
    assert [str(Fate(ready, 3).burn()) for ready in (3, 2, 0)] == ["2/2", "2/2", "0/2"]


@pytest.mark.parametrize(
    ("spend", "said"),
    [(Fate(0, 3).use, "comes back"), (Fate(0, 0).use, "all burnt"), (Fate(0, 0).burn, "left to burn")],
)
def test_with_no_die_to_spend(spend, said):
    with pytest.raises(Refusal, match=said):
        spend()


@pytest.mark.parametrize(
    ("so", "why"),
    [
        ((), ""),
        (("acted_since",), "the player has acted since"),
        (("turn_ended", "acted_since"), "its turn has ended"),
        (("scene_ended",), "its scene has ended"),
        (("fatal", "scene_ended", "turn_ended"), ""),
        (("fatal", "overtaken"), "more has happened to its target since"),
    ],
)
def test_when_a_reroll_needs_the_gms_leave(so, why):
    facts = ("overtaken", "fatal", "scene_ended", "turn_ended", "acted_since")
    assert too_late(**{fact: fact in so for fact in facts}) == why


def test_a_burn_is_taken_back_as_it_was():
    assert Fate(3, 3).burn().unburn(was_ready=True) == Fate(3, 3)
    assert Fate(1, 3).burn().unburn(was_ready=False) == Fate(1, 3)


def test_which_rolls_a_reroll_could_better():
    assert [checks.roll(Challenge("Agility", 30), dice(100, face)).can_improve for face in (1, 2)] == [False, True]
    blow = combat.Damage((), (), 0, 3)
    assert [combat.roll_damage(blow, dice(10, face)).can_improve for face in (9, 10)] == [True, False]
    saves = [combat.roll_fortitude(suffered, 0, dice(10, 5)).can_improve for suffered in (5, 9, 10)]
    assert saves == [False, True, False]
    casts = [magic.roll_cast(2, 12, (), dice(10, *faces)).can_improve for faces in ((9, 8), (9, 9), (1, 2))]
    assert casts == [False, True, True]
    assert not magic.roll_cast(1, 12, (), dice(10, 4)).can_improve


def test_a_pool_of_nothing_but_successes_cannot_be_bettered():
    pool = rolls.Pool("Might", 2)
    assert [rolls.roll(pool, dice(10, *faces)).can_improve for faces in ((6, 9), (5, 9))] == [False, True]
