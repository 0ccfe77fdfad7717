"""Seeded battles of 60 levy, 30 archers and 6 men-at-arms, with no heroes."""

from itertools import combinations
from random import Random
from statistics import mean

import pytest

from rules.economy.wages import WAGES
from rules.war.battle import fight_out
from rules.war.orders import RoundOrders, WingModifier
from rules.war.troops import PROFILES, WINGS, March, Unit, check_deployment

ARMY = {"levy": 60, "archer": 30, "man-at-arms": 6}
# For each role, its men on the left, in the center and on the right.
PLANS = {
    "even": ((20, 20, 20), (10, 10, 10), (2, 2, 2)),
    "all in the center": ((0, 60, 0), (0, 30, 0), (0, 6, 0)),
    "all on the left": ((60, 0, 0), (30, 0, 0), (6, 0, 0)),
    "the best apart": ((60, 0, 0), (30, 0, 0), (0, 6, 0)),
    "the best on the left": ((0, 60, 0), (0, 30, 0), (6, 0, 0)),
    "a full reserve": ((0, 28, 0), (0, 30, 0), (0, 6, 0)),
}


def battles(count, attackers=ARMY, defenders=ARMY, **orders):
    random = Random(1)
    sides = enumerate((("attackers", attackers), ("defenders", defenders)))
    units = [Unit(side, who, role, PROFILES[role], men) for who, (side, army) in sides for role, men in army.items()]
    return [
        fight_out(units, 1, RoundOrders(**orders), lambda n: int(random.random() * n) + 1)[-1] for _ in range(count)
    ]


def won(ends):
    return mean({"attackers": 1, "tie": 0.5, "defenders": 0}[each.victor] for each in ends)


def test_equal_armies():
    ends = battles(400)
    decided = [each for each in ends if each.victor != "tie"]
    winners, losers = (
        mean(sum(unit.fallen for unit in each.units if (unit.side == each.victor) == wins) / 96 for each in decided)
        for wins in (True, False)
    )
    assert won(ends) == pytest.approx(0.5, abs=0.06)
    assert mean(each.number for each in ends) == pytest.approx(2.8, abs=0.2)
    assert (winners, losers) == pytest.approx((0.25, 0.32), abs=0.03)


def test_the_better_stance_and_greater_numbers():
    assert won(battles(300, stances={(0, wing): "skirmish" for wing in WINGS})) == pytest.approx(0.81, abs=0.06)
    assert won(battles(150, {role: men * 3 // 2 for role, men in ARMY.items()})) > 0.96


def test_no_role_is_much_the_best_for_its_pay():
    armies = [{wage.role: 21_600 // wage.monthly} for wage in WAGES if wage.role in PROFILES]
    results = {(*one, *other): won(battles(100, one, other)) for one, other in combinations(armies, 2)}
    assert all(0.25 < each < 0.75 for each in results.values()), results


def test_no_deployment_beats_all_others():
    def marches(who, plan):
        sent = zip(ARMY, PLANS[plan], strict=True)
        check_deployment(96, sum(map(sum, PLANS[plan])))
        return [March(who, role, wing, men) for role, row in sent for wing, men in zip(WINGS, row, strict=True) if men]

    worst = dict.fromkeys(PLANS, 1)
    for one, other in combinations(PLANS, 2):
        share = won(battles(60, marches=(*marches(0, one), *marches(1, other))))
        worst[one], worst[other] = min(worst[one], share), min(worst[other], 1 - share)
    assert max(worst.values()) < 0.55, worst


def test_massing_pays_on_good_ground_and_not_elsewhere():
    hill = (WingModifier("attackers", "left", "Hill", 20),)

    def massed(wing):
        return won(battles(300, edges=hill, marches=tuple(March(0, role, wing, men) for role, men in ARMY.items())))

    assert massed("left") - 0.05 > won(battles(300, edges=hill)) > massed("center") + 0.05
