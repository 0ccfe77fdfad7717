import pytest

from rules.demigod import contests
from rules.demigod.rolls import Pool
from rules.dice import Modifier


@pytest.mark.parametrize(
    ("attack", "defense", "victories"), [(3, 3, 1), (5, 3, 3), (1, 0, 2), (2, 3, 0), (0, 5, 0), (0, 0, 0)]
)
def test_victories(attack, defense, victories):
    assert contests.victories(attack, defense) == victories


def test_a_campaign_may_count_an_empty_tie():
    assert [contests.victories(0, defense, empty_tie=True) for defense in (0, 1)] == [1, 0]


@pytest.mark.parametrize(
    ("attacking", "agility", "resisting"),
    [("Eminence", 5, "Eminence"), ("Wits", 5, "Wits"), ("Might", 5, "Agility"), ("Agility", 2, "Might")],
)
def test_the_default_defense(attacking, agility, resisting):
    attributes = {"Agility": agility, "Eminence": 1, "Might": 3, "Wits": 1}
    assert contests.default_defense(contests.ATTACKS[attacking], attributes) == resisting


def test_the_kind_of_an_attack():
    assert contests.ATTACKS == {"Might": "melee", "Agility": "ranged", "Eminence": "charm", "Wits": "mental"}


def test_a_threshold_counts_ranks_and_not_modifiers():
    resisting = Pool("Might", 3, "Stone Skin", 2, (Modifier("cover", 4),))
    assert [contests.threshold(level, resisting) for level in (1, 3)] == [7, 11]
    assert contests.threshold(3, resisting, level_only=True) == 3


def test_an_attack_with_no_successes_can_score_only_where_an_empty_tie_counts():
    assert [contests.can_score(0), contests.can_score(0, empty_tie=True), contests.can_score(1)] == [False, True, True]
