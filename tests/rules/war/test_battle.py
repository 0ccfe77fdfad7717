from dataclasses import replace
from fractions import Fraction

import pytest

from rules.errors import Refusal
from rules.war.aftermath import tolls
from rules.war.battle import deployed, fight, fight_out, share, victor
from rules.war.orders import HeroAid, RoundOrders, WingModifier
from rules.war.troops import (
    PROFILES,
    WINGS,
    March,
    Unit,
    check_deployment,
    even_split,
    on_the_field,
    standing,
    thin_wing,
)


def always(d100, d10=6):
    return lambda sides: {100: d100, 10: d10}[sides]


def ours(men, role="levy", position="center", **more):
    return Unit("attackers", more.pop("commander", 1), role, PROFILES[role], men, position, **more)


def theirs(men, role="levy", position="center", **more):
    return Unit("defenders", 2, role, PROFILES[role], men, position, **more)


def stances(**by_side):
    numbers = {"ours": 1, "theirs": 2, "ally": 3}
    return {(numbers[who], wing): stance for who, stance in by_side.items() for wing in WINGS}


def targets(fought):
    return [each.check.challenge.target for each in fought.melee.strikes]


def test_the_worked_example():
    first, second = fight_out(
        [ours(90, position="reserve"), theirs(60, position="reserve")], 1, RoundOrders(), always(51)
    )
    assert [(each.tenths, each.wounds[0][1]) for each in first.melee.strikes] == [(3, 54)] * 3 + [(3, 36)] * 3
    assert [standing(on_the_field(first.units, side)) for side in ("attackers", "defenders")] == [81, 48]
    assert [(each.men - each.fallen, each.fled) for each in second.ended] == [(25, False)] * 3 + [(12, True)] * 3
    assert [each.check.challenge.target for each in second.melee.nerves] == [35] * 3
    assert (first.victor, second.victor) == (None, "attackers")
    assert [(each.fallen, each.dead) for each in tolls(second.units, "attackers")] == [(15, 6), (24, 15)]


@pytest.mark.parametrize(("men", "split"), [(9, [3, 3, 3]), (10, [3, 4, 3]), (11, [4, 4, 3]), (1, [1])])
def test_odd_men_go_to_the_center_and_then_the_left(men, split):
    assert [each.men for each in deployed([ours(men, position="reserve")], RoundOrders(), 1)] == split


def test_a_reserve_waits_and_then_joins_its_kind():
    units = deployed([ours(30, position="reserve")], RoundOrders(marches=(March(1, "levy", "left", 20),)), 1)
    assert [(each.position, each.men) for each in deployed(units, RoundOrders(), 2)] == [("reserve", 10), ("left", 20)]
    assert deployed(units, RoundOrders(marches=(March(1, "levy", "left", 99),)), 2) == (ours(30, position="left"),)
    check_deployment(30, 20)
    with pytest.raises(Refusal, match="At most a third"):
        check_deployment(30, 19)


def test_a_side_with_nobody_on_the_field_sends_in_its_reserve():
    units = deployed([ours(3, fled=True), ours(9, position="reserve")], RoundOrders(), 2)
    assert standing(on_the_field(units, "attackers")) == 9


@pytest.mark.parametrize(("better", "worse"), [("charge", "skirmish"), ("skirmish", "hold"), ("hold", "charge")])
def test_the_better_stance_strikes_at_20_more(better, worse):
    assert targets(fight([ours(30), theirs(30)], 2, RoundOrders(stances(ours=better, theirs=worse)), always(51))) == [
        45,
        25,
    ]


def test_allies_in_one_wing_are_met_as_most_of_their_men_stand():
    units = [ours(10), ours(20, commander=3), theirs(30)]
    assert targets(fight(units, 2, RoundOrders(stances(ours="skirmish", ally="charge")), always(51))) == [45, 25, 45]


def test_a_side_that_withdraws_takes_a_round_and_gives_none():
    fought = fight([ours(90, "archer"), theirs(10)], 1, RoundOrders(stances(ours="withdraw")), always(51))
    assert [each.side for each in (*fought.volley.strikes, *fought.melee.strikes)] == ["defenders"]
    assert fought.victor == "defenders"


def test_an_ally_who_withdraws_alone_leaves_the_rest_to_fight():
    fought = fight([ours(90), ours(9, commander=3), theirs(90)], 2, RoundOrders(stances(ally="withdraw")), always(51))
    assert ([each.fled for each in fought.units], fought.victor) == ([False, True, False], None)


def test_all_who_shoot_loose_once_with_no_modifier_and_then_fight_at_10_less():
    units = [*(ours(30, "archer", wing) for wing in WINGS), theirs(10, "man-at-arms")]
    orders = RoundOrders(stances(ours="skirmish"))
    fought = fight(units, 1, orders, always(51))
    assert [(each.men, each.check.challenge.target) for each in fought.volley.strikes] == [(30, 35)] * 3
    assert targets(fought) == [35 + 20 - 10, 55]
    assert not fight(units, 2, orders, always(51)).volley.strikes


def test_opening_shots_fall_on_every_wing_by_weight():
    units = [ours(100, "archer", "left"), theirs(30, position="left"), theirs(10, position="right")]
    [volley] = fight(units, 1, RoundOrders(), always(35)).volley.strikes
    # 50 arrows of 6 + 4 − 3.
    assert volley.wounds == ((1, 350 * 3 // 4), (2, 350 // 4))


@pytest.mark.parametrize(("role", "men", "thin"), [("levy", 10, None), ("levy", 9, "left"), ("knight", 2, None)])
def test_a_wing_needs_a_sixth_of_a_commanders_men_by_weight(role, men, thin):
    units = [ours(90, position="reserve"), ours(2, "knight", "reserve")]
    assert thin_wing(units, [March(1, "levy", "center", 50), March(1, role, "left", men)]) == thin


def test_an_even_split_is_never_too_thin():
    units = [ours(3, position="reserve"), ours(2, "knight", "reserve")]
    assert thin_wing(units, even_split(units)) is None


@pytest.mark.parametrize(("role", "face", "tenths"), [("levy", 100, 1), ("levy", 30, 5), ("knight", 2, 10)])
def test_from_one_to_ten_tenths_land(role, face, tenths):
    assert fight([ours(30, role), theirs(30)], 2, RoundOrders(), always(face)).melee.strikes[0].tenths == tenths


@pytest.mark.parametrize(("guard", "weight"), [(0, 1), (3, 1), (4, 2), (11, 9)])
def test_a_man_weighs_his_guard_less_two_and_at_least_one(guard, weight):
    assert replace(PROFILES["levy"], guard=guard).weight == weight


def test_every_man_strikes_and_blows_are_shared_by_weight():
    units = [ours(90), theirs(10), theirs(5, "man-at-arms")]
    levy, *_ = fight(units, 2, RoundOrders(), always(51, 10)).melee.strikes
    # 27 blows of 13. Five men-at-arms weigh 40 of the wing's 50, so they take four fifths.
    assert (levy.men, levy.tenths) == (90, 3)
    assert levy.wounds == ((1, 27 * (13 - 3) // 5), (2, 27 * (13 - 10) * 4 // 5))


def striking(exchange):
    return [each.men for each in exchange.strikes if each.side == "attackers"]


def test_in_the_first_round_a_wing_has_room_for_two_fifths_of_its_side():
    units = [ours(80, "archer"), ours(20, position="left"), theirs(100), theirs(100, position="left")]
    first = fight(units, 1, RoundOrders(), always(90, 1))
    assert (striking(first.volley), striking(first.melee)) == ([80], [20, 40])
    assert striking(fight(units, 2, RoundOrders(), always(90, 1)).melee) == [20, 80]


def test_room_goes_by_weight_and_is_shared_to_the_nearest_man():
    units = [ours(54), ours(4, "knight"), ours(1, "archer"), theirs(100)]
    # They weigh 91, so there is room for 37: 21.96 levy, 1.63 knights and 0.41 archers.
    assert striking(fight(units, 1, RoundOrders(), always(90, 1)).melee) == [22, 2, 1]


def test_a_reserve_makes_no_room_so_the_dice_do_not_tell_of_it():
    orders = RoundOrders(marches=(March(1, "levy", "center", 70),))
    assert striking(fight([ours(100, position="reserve"), theirs(100)], 1, orders, always(51)).melee) == [28]


def test_only_a_unit_that_was_wounded_this_round_checks_morale():
    units = [ours(10, wounds=36), theirs(10)]
    assert not fight([units[0], theirs(1)], 2, RoundOrders(), always(90, 1)).melee.nerves
    [nerve] = fight(units, 2, RoundOrders(), always(51, 10)).melee.nerves
    assert (nerve.unit, nerve.check.challenge.target) == (0, 45 - 20)


@pytest.mark.parametrize(("wounds", "targets"), [(1, []), (2, [90]), (4, [70])])
def test_a_lone_man_checks_morale_before_he_falls(wounds, targets):
    # Ten levy land one blow, for 10 + 3 - 11 wounds.
    fought = fight([ours(1, "knight", wounds=wounds), theirs(10)], 2, RoundOrders(), always(90, 10))
    assert [each.check.challenge.target for each in fought.melee.nerves] == targets


def test_strength_counts_every_wound_and_goes_by_weight():
    assert share([ours(1, "knight", wounds=3)], "attackers") == Fraction(3, 4)
    assert share([ours(9, fled=True), ours(1, "knight")], "attackers") == Fraction(1, 2)
    assert share([ours(1, wounds=99), ours(3, position="reserve")], "attackers") == Fraction(3, 4)


def test_who_holds_the_field():
    def losing(one, other):
        return [ours(10, wounds=12 * one), theirs(10, wounds=12 * other)]

    assert [victor(losing(5, 0), 3), victor(losing(6, 0), 1)] == [None, "defenders"]
    assert [victor(losing(6, 7), 1), victor(losing(1, 2), 4), victor(losing(2, 2), 4)] == ["attackers"] * 2 + ["tie"]


def test_a_unit_with_no_enemy_comes_round_and_flanks_once():
    first = fight([ours(30), ours(30, position="left"), theirs(300)], 1, RoundOrders(), always(90, 1))
    second = fight(first.units, 2, RoundOrders(), always(90, 1))
    assert (targets(first), targets(second)) == ([25, 25], [25, 45, 25])
    assert targets(fight(second.units, 3, RoundOrders(), always(90, 1))) == [25] * 3


def test_armies_that_face_each_other_nowhere_meet_in_the_center():
    fought = fight([ours(30, position="left"), theirs(30, position="right")], 1, RoundOrders(), always(51))
    assert [each.wing for each in fought.melee.strikes] == ["center"] * 2


def test_heroes_and_the_ground():
    hero = HeroAid("attackers", "center", "Bob", "lead")
    helps = (hero, hero, replace(hero, kind="rally"), replace(hero, kind="spell", dice=3, damage=3))
    orders = RoundOrders(edges=(WingModifier("defenders", "center", "Wall", 15),), helps=helps)
    fought = fight([ours(30, wounds=108, fled=True), theirs(30)], 2, orders, always(40))
    rallied, spell, enemy = fought.melee.strikes
    assert (fought.rallied, rallied.check.challenge.target, enemy.check.challenge.target) == ((0,), 35, 40)
    assert spell.wounds == ((1, 15 * (6 + 3 - 3)),)
    assert fought.melee.nerves[0].check.challenge.target == 45 - 20 + 10


def test_a_round_throws_the_same_dice_for_100_000_as_for_100():
    def thrown(men):
        sides = []
        units = [ours(men, position="reserve"), theirs(men, position="reserve")]
        fight(units, 1, RoundOrders(), lambda each: sides.append(each) or always(51)(each))
        return sides

    assert thrown(100) == thrown(100_000) == [100, 10] * 6
