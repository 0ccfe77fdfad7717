import pytest

from rules import fairness
from rules.fairness import Tally


def with_statistic(faces, statistic):
    """Counts whose chi-squared statistic is this, to within a rounding."""
    expected = 10**12
    off = round((statistic * expected / 2) ** 0.5)
    return Tally(faces, (expected + off, expected - off, *[expected] * (faces - 2)))


@pytest.mark.parametrize(
    ("faces", "statistic", "chance"),
    [
        (4, 7.815, 0.05),
        (6, 11.070, 0.05),
        (6, 15.086, 0.01),
        (8, 14.067, 0.05),
        (10, 8.343, 0.5),
        (10, 27.877, 0.001),
        (12, 19.675, 0.05),
        (20, 10.117, 0.95),
        (20, 36.191, 0.01),
    ],
)
def test_the_published_critical_values(faces, statistic, chance):
    assert with_statistic(faces, statistic).chance == pytest.approx(chance, rel=1e-3)


def test_even_loaded_and_too_few():
    assert Tally(6, (5,) * 6).chance == 1
    assert Tally(6, (0, 0, 0, 0, 0, 10**6)).chance == 0
    assert Tally(6, (4, 5, 5, 5, 5, 5)).chance is None


def test_a_d100_is_counted_in_tens_and_odd_dice_not_at_all():
    thrown = {(100, 1): 1, (100, 10): 2, (100, 11): 4, (100, 100): 8, (4, 4): 3, (7, 7): 50}
    assert fairness.tally(thrown) == [Tally(4, (0, 0, 0, 3)), Tally(100, (3, 4, 0, 0, 0, 0, 0, 0, 0, 8))]
