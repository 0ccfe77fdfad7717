from rules.realm import sheet
from tests.rules.scripted import dice


def test_a_bonus_is_the_tens():
    assert [sheet.bonus(stat) for stat in (9, 34, 42, 100)] == [0, 3, 4, 10]


def test_wounds():
    assert [sheet.max_wounds(42, granted) for granted in (0, 2, -50)] == [14, 16, 1]


def test_stats_are_rolled_in_the_order_of_the_sheet():
    rolled = sheet.roll_stats(dice(10, 1, 1, 10, 10, *[4, 5] * 6))
    assert {sheet.SHORT[name]: sheet.rolled_stat(faces) for name, faces in rolled.items()} == {
        "WS": 22,
        "BS": 40,
        **dict.fromkeys(("S", "T", "Ag", "Int", "WP", "Fel"), 29),
    }
