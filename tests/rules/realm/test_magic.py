import pytest

from rules.dice import total
from rules.errors import Refusal
from rules.realm import magic
from rules.realm.magic import CastRoll
from tests.rules.scripted import dice


def test_a_cast_must_reach_the_value_and_a_dispel_exceed_it():
    sums = [(5, 6), (5, 7), (6, 7)]
    assert [CastRoll(faces, 12).works for faces in sums] == [False, True, True]
    assert [CastRoll(faces, 12, dispelling=True).works for faces in sums] == [False, False, True]


def test_armor_and_a_shield_take_from_the_sum():
    assert [total(magic.hindrances(armor, shield=False)) for armor in range(9)] == [0, -1, -1, -2, -2, -3, -3, -3, -3]
    assert [total(magic.hindrances(armor, shield=True)) for armor in (0, 5)] == [-1, -4]


def test_a_spell_that_fails_still_curses():
    cast = CastRoll((6, 6), 12, magic.hindrances(1, shield=False))
    assert (cast.total, cast.works, cast.curse) == (11, False, "double")


@pytest.mark.parametrize(
    ("faces", "casting", "dispelling"),
    [
        ((7,), None, None),
        ((1, 2, 3, 4), None, None),
        ((4, 9, 4), "double", None),
        ((4, 9, 4, 9), "double", None),
        ((4, 4, 9, 4), "triple", "triple"),
        ((4, 4, 4, 4), "quadruple", "quadruple"),
    ],
)
def test_the_curse_of_the_magi(faces, casting, dispelling):
    assert (CastRoll(faces, 5).curse, CastRoll(faces, 5, dispelling=True).curse) == (casting, dispelling)
    assert CastRoll(faces, 5).two_pairs is (faces == (4, 9, 4, 9))


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        ((1, 2), (6, 7), (6, 7)),
        ((6, 7), (1, 2), (6, 7)),
        ((8, 8), (6, 7), (6, 7)),
        ((1, 1), (1, 2), (1, 2)),
        ((6, 7), (9, 10), (6, 7)),
        ((8, 8), (1, 2), None),
        ((1, 2), (8, 8), None),
    ],
)
def test_fate_keeps_the_better_pool_or_lets_the_player_pick(first, second, kept):
    cast = CastRoll(first, 12)
    assert cast.better(cast.again(dice(10, *second))) == (kept and CastRoll(kept, 12))


@pytest.mark.parametrize(
    ("count", "power", "said"), [(1, 0, "no Power"), (0, 2, "from 1 to 2 dice"), (3, 2, "Power 2")]
)
def test_a_wizard_rolls_from_one_die_up_to_their_power(count, power, said):
    magic.check_dice(2, 2, "Mira")
    with pytest.raises(Refusal, match=said):
        magic.check_dice(count, power, "Mira")


@pytest.mark.parametrize(
    ("typed", "damage"),
    [
        ("3", (3, 0)),
        ("2 per die", (0, 2)),
        ("1 + 2 per die", (1, 2)),
        ("D10+3", (3, 0)),
        ("1d10", (0, 0)),
        ("None", (None, 0)),
    ],
)
def test_a_spells_damage(typed, damage):
    assert magic.read_damage(typed) == damage


@pytest.mark.parametrize("typed", ["", "+", "2d10", "d6", "1 2 per die", "3 +", "lots", "100"])
def test_what_is_not_a_spells_damage(typed):
    with pytest.raises(Refusal, match="per die"):
        magic.read_damage(typed)
