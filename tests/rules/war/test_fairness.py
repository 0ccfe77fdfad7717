"""Seeded battles which show that a commander who gives no orders is not punished for it.

The defenders keep the default even split. The attackers have an army of equal pay, and try to do better.
"""

from itertools import permutations, product
from random import Random

import pytest

from rules.economy.wages import WAGES
from rules.war.battle import fight, fight_out
from rules.war.orders import RoundOrders
from rules.war.troops import PROFILES, WINGS, March, Unit, check_deployment, thin_wing

pytestmark = pytest.mark.slow

AT_MOST = 0.65
SIZES = (50, 300, 3000)
PAY = {wage.role: wage.monthly for wage in WAGES if wage.role in PROFILES}
ARMORED = ("man-at-arms", "knight")
# The share of a role's men on the left, in the center and on the right. The rest are in reserve.
# A share of TOKEN is one man, and THIN is just enough to hold a wing. Each tries to keep an enemy wing busy.
TOKEN, THIN = 1e-9, 0.18
EVEN = (1 / 3, 1 / 3, 1 / 3)
SHAPES = (
    EVEN,
    (0, 1, 0),
    (1, 0, 0),
    (1 / 2, 0, 1 / 2),
    (1 / 2, 1 / 2, 0),
    (1 / 3, 2 / 3, 0),
    (TOKEN, 1, TOKEN),
    (1 / 2, TOKEN, 1 / 2),
    (2 / 3, TOKEN, 1 / 3),
    (2 / 5, 1 / 5, 2 / 5),
    (1 / 4, 1 / 4, 1 / 4),
    (0, 0.7, 0),
    (0.35, TOKEN, 0.35),
    (THIN, 1 - 2 * THIN, THIN),
)
MASSED = ((0, 1, 0), (1 / 2, 0, 1 / 2), (TOKEN, 1, TOKEN), (THIN, 1 - 2 * THIN, THIN))
ARMORED_SHAPES = (EVEN, (0, 1, 0), (1, 0, 0), (1 / 2, 0, 1 / 2), (0, 0.7, 0))


def mixed(men):
    archers, armored = men * 30 // 96, men * 6 // 96
    return {"levy": men - archers - armored, "archer": archers, "man-at-arms": armored}


def for_the_pay_of(army, role):
    return {role: round(sum(PAY[each] * men for each, men in army.items()) / PAY[role])}


def spread(role, men, shape):
    """The marches for one role. Odd men go to the fullest wing."""
    counts = [1 if share == TOKEN else int(men * share) for share in shape]
    counts[shape.index(max(shape))] += min(men, round(men * sum(shape))) - sum(counts)
    return [March(0, role, wing, count) for wing, count in zip(WINGS, counts, strict=True) if count > 0]


def is_allowed(army, marches):
    return not thin_wing([Unit("attackers", 0, role, PROFILES[role], men) for role, men in army.items()], marches)


def deployments(army):
    """Each shape for the whole army, and each with its armored men placed apart. All are within the rules."""
    found = {}
    for light, heavy in [*zip(SHAPES, SHAPES, strict=True), *product(SHAPES, ARMORED_SHAPES)]:
        marches = [it for role, men in army.items() for it in spread(role, men, heavy if role in ARMORED else light)]
        check_deployment(sum(army.values()), sum(each.men for each in marches))
        found[tuple(marches)] = None
    return [marches for marches in found if is_allowed(army, marches)]


def win_rate(attackers, defenders, marches, battles, seed):
    """How often the attackers win, with a tie as half. They send in any reserve for the second round."""
    random = Random(seed)
    sides = enumerate((("attackers", attackers), ("defenders", defenders)))
    units = [Unit(side, who, role, PROFILES[role], men) for who, (side, army) in sides for role, men in army.items()]
    fullest = max(WINGS, key=lambda wing: sum(each.men for each in marches if each.wing == wing))
    reserves = RoundOrders(marches=tuple(March(0, role, fullest, men) for role, men in attackers.items()))

    def dice(faces):
        return int(random.random() * faces) + 1

    wins = 0
    for _ in range(battles):
        last = fight(units, 1, RoundOrders(marches=marches), dice)
        if last.victor is None:
            last = fight_out(last.units, 2, reserves, dice)[-1]
        wins += {"attackers": 1, "tie": 0.5, "defenders": 0}[last.victor]
    return wins / battles


def best(contenders, heats, seed):
    """The best of these (attackers, defenders, marches), and how often it wins.

    Each heat is a number of battles, and how many contenders go on. Every heat has new dice, so that the last
    figure owes nothing to the luck that picked its contender.
    """
    for heat, (battles, kept) in enumerate(heats):
        rates = [win_rate(*each, battles, f"{seed} {heat} {at}") for at, each in enumerate(contenders)]
        ranked = sorted(zip(rates, contenders, strict=True), key=lambda pair: -pair[0])
        contenders = [each for _, each in ranked[:kept]]
    return ranked[0]


@pytest.mark.parametrize("men", SIZES)
def test_no_deployment_of_the_same_army_beats_the_default_by_much(men):
    armies = mixed(men), {"levy": men}
    contenders = [(army, army, marches) for army in armies for marches in deployments(army)]
    rate, contender = best(contenders, [(12, 20), (30, 5), (100, 1), (700, 1)], seed=men)
    assert rate <= AT_MOST, contender


@pytest.mark.parametrize("men", SIZES)
def test_no_troop_type_of_equal_pay_beats_the_default_by_much(men):
    armies = [for_the_pay_of({"levy": men}, role) for role in PAY]
    contenders = [(one, other, ()) for one, other in permutations(armies, 2)]
    contenders += [(for_the_pay_of(mixed(men), role), mixed(men), ()) for role in PAY]
    rate, contender = best(contenders, [(50, 5), (120, 1), (700, 1)], seed=men)
    assert rate <= AT_MOST, contender


@pytest.mark.parametrize("men", SIZES)
def test_nor_does_another_troop_type_that_is_also_massed(men):
    armies = [for_the_pay_of({"levy": men}, role) for role in PAY]
    pairs = [*permutations(armies, 2), *((for_the_pay_of(mixed(men), role), mixed(men)) for role in PAY)]
    pairs += [(mixed(men), for_the_pay_of(mixed(men), role)) for role in PAY]
    contenders = [
        (one, other, tuple(it for role, count in one.items() for it in spread(role, count, shape)))
        for (one, other), shape in product(pairs, MASSED)
    ]
    contenders = [(one, other, marches) for one, other, marches in contenders if is_allowed(one, marches)]
    rate, contender = best(contenders, [(15, 30), (40, 8), (120, 1), (700, 1)], seed=men)
    assert rate <= AT_MOST, contender
