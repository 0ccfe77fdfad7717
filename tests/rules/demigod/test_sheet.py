from itertools import product

import pytest

from rules.demigod import sheet
from rules.errors import Refusal


def attributes(*ranks):
    return dict(zip(sheet.ATTRIBUTES, ranks, strict=True))


def test_the_price_of_each_tier():
    assert [sheet.cost(tier, 2) for tier in (1, 2, 3, 4)] == [2, 6, 20, 60]
    assert [sheet.cost(0, ranks) for ranks in range(8)] == [0, 1, 1, 1, 2, 2, 2, 3]
    assert [tier.unusual for tier in sheet.TIERS] == [True, False, False, False, True]


@pytest.mark.parametrize(("spent", "level"), [(0, 1), (100, 1), (199, 1), (200, 2), (299, 2), (300, 3)])
def test_levels_come_from_points_spent(spent, level):
    assert sheet.level(spent) == level


def test_the_cap_and_the_attribute_points_grow_with_the_level():
    assert [sheet.attribute_cap(level) for level in (1, 2, 3, 4)] == [5, 6, 6, 7]
    assert [sheet.attribute_points_left(attributes(1, 1, 1, 1), level) for level in (1, 2, 3)] == [8, 9, 10]


@pytest.mark.parametrize(
    ("ranks", "level", "said"),
    [((6, 1, 1, 1), 1, "from 1 to 5"), ((0, 1, 1, 1), 1, "from 1 to 5"), ((5, 5, 2, 1), 1, "takes 9 attribute points")],
)
def test_attributes_that_pass_a_limit(ranks, level, said):
    with pytest.raises(Refusal, match=said):
        sheet.check_attributes(attributes(*ranks), sheet.ATTRIBUTES, level)


def test_a_rank_that_the_gm_raised_past_the_cap_does_not_block_the_others():
    sheet.check_attributes(attributes(7, 3, 1, 1), ["Eminence"], 1)
    with pytest.raises(Refusal, match="Agility"):
        sheet.check_attributes(attributes(7, 3, 1, 1), ["Agility"], 1)


@pytest.mark.parametrize(
    ("ranks", "missing", "missing_at_the_top"),
    [
        ((), None, None),
        ((1,), None, None),
        ((1, 1), None, None),
        ((1, 0, 2), None, None),
        ((3, 3, 2, 1), None, None),
        ((2,), 1, 1),
        ((2, 2), 1, None),
        ((3, 1), 2, 2),
        ((3, 3, 1), 2, None),
    ],
)
def test_the_ladder(ranks, missing, missing_at_the_top):
    assert sheet.missing_rung(ranks) == missing
    assert sheet.missing_rung(ranks, whole=False) == missing_at_the_top


def test_a_ladder_is_whole_just_when_no_rank_is_skipped():
    for ranks in product(range(5), repeat=4):
        assert (sheet.missing_rung(ranks) is None) == (set(range(1, max(ranks))) <= set(ranks))


def test_a_refusal_names_the_missing_rung():
    with pytest.raises(Refusal, match=r"3/3/1 break the ladder.* another at rank 2"):
        sheet.check_ladder([1, 3, 0, 3])


def test_the_hundred_point_build():
    build = [(3, 5), (3, 2), (2, 4), (2, 3), (2, 2), (1, 2), (1, 1)]
    assert sum(sheet.cost(*each) for each in build) == sheet.STARTING_POINTS == 100
    assert sheet.missing_rung(rank for _, rank in build) is None


def test_the_budget():
    sheet.check_budget(100, 97, 100)
    with pytest.raises(Refusal, match="costs 4 points, and you have 3 left"):
        sheet.check_budget(100, 97, 101)


def test_a_debt_blocks_purchases_but_not_refunds():
    sheet.check_budget(100, 130, 120)
    with pytest.raises(Refusal, match="debt of 30 points"):
        sheet.check_budget(100, 130, 131)


def test_the_bands_of_xp():
    assert {name: (band[0], band[-1]) for name, band in sheet.XP_BANDS.items()} == {
        "minor": (1, 3),
        "moderate": (4, 10),
        "major": (11, 30),
    }
