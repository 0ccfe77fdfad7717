import pytest

from rules.dice import Modifier
from rules.errors import Refusal
from rules.realm import combat
from rules.realm.combat import Damage, DeathSave, FortitudeRoll
from tests.rules.scripted import dice

SWORD = (Modifier("Sword", 3),)


@pytest.mark.parametrize(
    ("typed", "shown", "with_sb_3"),
    [("3", "3", 3), ("0", "0", 0), ("sb", "SB", 3), ("SB + 1", "SB+1", 4), ("SB−2", "SB-2", 1), ("SB+10", "SB+10", 13)],
)
def test_a_weapons_value(typed, shown, with_sb_3):
    weapon = combat.read_weapon(typed)
    assert (str(weapon), weapon.damage(3)) == (shown, with_sb_3)


@pytest.mark.parametrize("typed", ["", "-1", "100", "SB1", "1 2", "TB", "2d10+3", "SB+"])
def test_what_is_not_a_weapons_value(typed):
    with pytest.raises(Refusal, match="such as SB"):
        combat.read_weapon(typed)


def test_bob_hits_dave():
    assert Damage((7,), SWORD, armor=1, toughness_bonus=4).suffered == 5
    assert combat.wounded(14, 5) == 9


def test_neither_damage_nor_wounds_go_below_zero():
    assert Damage((1,), SWORD, 3, 4).suffered == 0
    assert combat.wounded(2, 9) == 0


def test_flat_damage_has_no_die():
    assert Damage((), (Modifier("GM", 8),), 1, 4).suffered == 3


def test_fate_keeps_the_higher_damage_die():
    first = Damage((4,), SWORD, 1, 4)
    assert [first.better(first.again(dice(10, face))).suffered for face in (9, 2)] == [7, 2]


def test_heroic_fortitude_is_fatal_above_ten():
    assert [(each.total, each.fatal) for each in (FortitudeRoll(4, 6, 0), FortitudeRoll(4, 6, 1))] == [
        (10, False),
        (11, True),
    ]
    assert combat.FORTITUDE_PENALTY == -20


def test_fate_keeps_the_lower_fortitude_die():
    first = FortitudeRoll(4, 6, 1)
    assert [first.better(first.again(dice(10, face))).total for face in (2, 9)] == [7, 11]


@pytest.mark.parametrize(
    ("wounds", "suffered", "absorbed_counts", "rolls"),
    [(1, 9, True, False), (0, 1, False, True), (0, 0, True, True), (0, 0, False, False)],
)
def test_which_hits_call_for_fortitude(wounds, suffered, absorbed_counts, rolls):
    assert combat.calls_for_fortitude(wounds, suffered, absorbed_counts) is rolls


def test_a_death_save_lives_on_five():
    assert [DeathSave(*each).lives for each in ((5, 0), (4, 0), (4, 1), (8, -4))] == [True, False, True, False]


def test_a_death_save_is_a_d8_and_fortitude_a_d10():
    assert combat.roll_death_save(-1, lambda sides: sides) == DeathSave(8, -1)
    assert combat.roll_fortitude(4, 1, lambda sides: sides) == FortitudeRoll(4, 10, 1)


def test_a_blow_taken_back_returns_what_later_blows_would_not_have_taken():
    assert combat.given_back(8, []) == 8
    assert combat.given_back(8, [(8, 9, 6)]) == 5
    assert combat.given_back(2, [(2, 20, 12)]) == 0


def test_what_has_been_healed_is_not_given_back_again():
    assert combat.given_back(8, [(0, 6, 6)]) == 0
    assert combat.given_back(8, [(3, 6, 6)]) == 3
