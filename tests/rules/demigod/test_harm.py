import pytest

from rules.demigod import harm


@pytest.mark.parametrize(
    ("kind", "victories", "gained", "left"),
    [
        ("nonlethal", 5, 5, 0),
        ("lethal", 5, 5, 5),
        ("curse", 5, 5, 3),
        ("curse", 1, 1, 1),
        ("curse", 3, 0, 3),
        ("curse", 7, 4, 5),
    ],
)
def test_the_end_of_a_scene(kind, victories, gained, left):
    assert harm.after_scene(kind, victories, gained) == left


def test_rests_halve_lethal_harm_and_leave_curses():
    assert [harm.after_rest("lethal", victories) for victories in (7, 4, 2, 1, 0)] == [4, 2, 1, 0, 0]
    assert harm.after_rest("curse", 7) == 7
