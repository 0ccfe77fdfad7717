import pytest

from rules.economy import wages
from rules.economy.month import AccountLine, Month, Revenue, next_prosperity
from rules.economy.payments import affordable

WAGES = {wage.role: wage for wage in wages.WAGES}


def test_the_wage_chart():
    assert ", ".join(f"{each.role} {each.day_wage}×{each.days}" for each in wages.WAGES) == (
        "laborer 2×20, carpenter 3×20, mason 4×20, levy 2×30, archer 3×30, crossbowman 4×30, "
        "man-at-arms 12×30, knight 24×30"
    )


def test_the_example_month():
    payroll = [
        AccountLine(role, -count * WAGES[role].monthly) for role, count in (("levy", 20), ("archer", 10), ("mason", 2))
    ]
    month = Month(Revenue(500, WAGES["laborer"], 1000), (*payroll, AccountLine("upkeep", -300)))
    assert [line.amount for line in payroll] == [-1200, -900, -160]
    assert (month.revenue.amount, month.net) == (5500, 2940)


def test_workers_are_rounded_down_and_revenue_only_once():
    revenue = Revenue(7, WAGES["laborer"], 9, prosperity=115, tax=33)
    assert (revenue.workers, revenue.amount) == (3, 48)
    assert Revenue(0, WAGES["laborer"], 3, prosperity=190, tax=90).amount == 5


def test_lines_of_either_sign_may_leave_a_loss():
    assert Month(Revenue(0, WAGES["laborer"], 100), (AccountLine("gift", 20), AccountLine("war", -500))).net == -430


@pytest.mark.parametrize(
    ("prosperity", "tax", "after"),
    [
        (100, 50, 100),
        (100, 40, 102),
        (100, 46, 100),
        (100, 51, 99),
        (100, 59, 98),
        (100, 100, 90),
        (4, 100, 0),
        (195, 0, 200),
    ],
)
def test_tax_moves_prosperity(prosperity, tax, after):
    assert next_prosperity(prosperity, tax) == after


def test_a_campaign_may_change_how():
    assert next_prosperity(100, 50, fair_tax=30, step=10) == 98
    assert next_prosperity(100, 100, step=0) == 100


def test_monthly_payments_are_met_whole_and_oldest_first():
    assert affordable(500, [400, 200, 100]) == [True, False, True]
    assert affordable(-1, [1]) == [False]
