import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import names, stats
from rules.demigod import sheet as demigod
from rules.errors import Refusal
from rules.realm import sheet as realm
from rules.realm.combat import read_weapon
from rules.realm.magic import read_damage


def fresh(typed):
    return {name: change.apply(name, None, rate=True) for name, change in stats.read(typed).items()}


@pytest.mark.parametrize(
    "typed",
    [
        "Might Wits\n4 3",
        "might 4, wits 3",
        "MIG: 4; wits=3",
        "Might 4\r\nWits 3\r\n",
        "might 4 wits 3.",
        "might4,wits3",
        "- **Might**: 4\n- **Wits**: 3",
        "**Might:** 4\n**Wits:** 3",
        "• MIGHT (MIG) 4\n• WITS (WIT) 3",
        "| Might | 4 |\n| Wits | 3 |",
        "Might\t4\nWits\t3",
        "Might - 4\nWits – 3",
        "might 4 / wits 3",
        "might 4 · wits 3",
        "might 4 and wits 3",
        "ｍｉｇｈｔ ４， ｗｉｔｓ ３",
    ],
)
def test_ways_of_writing_a_sheet(typed):
    assert stats.sort(fresh(typed), demigod.ALIASES) == ({"Might": 4, "Wits": 3}, {})


def test_realm_stats_need_no_commas():
    known, rest = stats.sort(fresh("WS 35 BS 30% T 42 skill Climb 45"), realm.ALIASES)
    assert (known, rest) == ({"Weapon Skill": 35, "Ballistic Skill": 30, "Toughness": 42}, {"skill Climb": 45})


@pytest.mark.parametrize("number", ["1200", "1,200", "1 200", "1\xa0200", "1\u202f200", "1’200", "1.2k", "1200 gold"])
def test_grouped_digits(number):
    assert fresh(f"population {number}, tax 5") == {"population": 1200, "tax": 5}
    assert stats.number(number, "Coin") == 1200


def test_a_negative_number():
    assert stats.bonuses("treasury −1,500, rain -20, fog –10") == {"treasury": -1500, "rain": -20, "fog": -10}
    assert stats.bonuses("rain - 20, rope + 10") == {"rain": -20, "rope": 10}


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "followed by its number"),
        ("might", "needs one whole number"),
        ("might 4, wits", "“wits” needs"),
        ("might, wits 3", "cannot read"),
        ("4 might", "cannot read"),
        ("might 4 3", "cannot read"),
        ("population 1,20", "cannot read"),
        ("population 1.200", "cannot read"),
        ("population 1.5", "cannot read"),
        ("might 9/14", "cannot read"),
        ("WS 35 (45)", "cannot read"),
        ("WS BS S\n35 30", "cannot read"),
        ("WS BS\n35 30\n40 45", "cannot read"),
        ("might +3", "no value yet"),
        ("might = +3", "to add to it"),
        ("might 4, MIGHT 5", "twice"),
        ("might 4, mig 5", "twice"),
        ("coin " + "9" * 13, "more than 12 digits"),
        ("a" * 4001, "limit is 4,000"),
    ],
)
def test_nothing_is_guessed_or_dropped(typed, said):
    with pytest.raises(Refusal, match=said):
        stats.sort(fresh(typed), demigod.ALIASES)


@pytest.mark.parametrize("typed", ["", "1.5", "1,20", "five", "5 cows", "9" * 400])
def test_what_is_not_one_number(typed):
    with pytest.raises(Refusal, match="Coin must be a whole number"):
        stats.number(typed, "Coin")


@pytest.mark.parametrize("name", ["2d6", "Fire + Ice", "Rank 3", "Smoke, Mirrors", "[[x]]", "Wait...", "*", "a＋b"])
def test_a_name_that_could_be_misread_is_refused_when_it_is_given(name):
    with pytest.raises(Refusal, match="name of an ability"):
        stats.label(name, "an ability")


@pytest.mark.parametrize(
    "name",
    ["Agility", "I'm a giant", "Super-speed", "3rd Eye", "Fire (greater)", "嵐", "Hit and Run", "And Yet", "Fire/Ice"],
)
def test_a_name_that_is_allowed_works_in_a_list(name):
    assert fresh(f"Flight 1, {stats.label(name, 'an ability')} 2") == {"Flight": 1, name: 2}


@settings(max_examples=400)
@given(st.text("ab1 '’-−–*._()%/·d", min_size=1, max_size=6))
def test_any_name_that_is_allowed_works_in_a_list(typed):
    try:
        name = stats.label(typed, "an ability")
    except Refusal:
        return
    read = fresh(f"Flight 1, {name} 2")
    assert {names.key(each): rank for each, rank in read.items()} == {"flight": 1, names.key(name): 2}


@pytest.mark.parametrize(
    ("typed", "split"),
    [
        ("Agility + 20", ("Agility", 20)),
        ("Might + Storm Call−2", ("Might + Storm Call", -2)),
        ("Agility + -10", ("Agility", -10)),
        ("Super-speed", ("Super-speed", 0)),
    ],
)
def test_a_modifier_typed_after_a_roll(typed, split):
    assert stats.split_modifier(typed) == split


@pytest.mark.parametrize(
    ("typed", "new"),
    [
        ("x 3", 3),
        ("x +3", 48),
        ("x+3", 48),
        ("x + 3", 48),
        ("x: −3", 42),
        ("x -= 3", 42),
        ("x = -3", -3),
        ("x -10%", 40),
    ],
)
def test_what_becomes_of_45(typed, new):
    assert stats.read(typed)["x"].apply("x", 45) == new


@pytest.mark.parametrize("typed", ["WS-35", "WS - 35", "WS – 35"])
def test_a_dash_only_separates_where_there_is_nothing_to_take_from(typed):
    assert fresh(typed) == {"WS": 35}
    with pytest.raises(Refusal, match="two things"):
        stats.read(typed)["WS"].apply("WS", 47)


@pytest.mark.parametrize(
    "typed",
    [
        "WS BS S T W\n35 30 31 42 12",
        "WS BS S T W 35 30 31 42 12",
        "WS\tBS\tS\tT\tW\n35%\t30%\t31\t42\t12",
        "```\nWS  BS  S   T   W\n35  30  31  42  12\n```",
        "| WS | BS | S | T | W |\n|---|---|---|---|---|\n| 35 | 30 | 31 | 42 | 12 |",
        "| WS | BS | S | T | W | |---|---|---|---|---| | 35 | 30 | 31 | 42 | 12 |",
        "WS BS S\n35 30 31\nT W\n42 12",
        "WS 35 BS 30 S 31 (3) T 42 (TB 4) W 12",
    ],
)
def test_stat_blocks(typed):
    assert fresh(typed) == {"WS": 35, "BS": 30, "S": 31, "T": 42, "W": 12}


def test_a_grouped_number_is_not_a_row():
    assert fresh("resource Iron mine 1 200 000") == {"resource Iron mine": 1_200_000}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("+10 rope", {"rope": 10}),
        ("Hard (-20), +10 good rope", {"Hard": -20, "good rope": 10}),
        ("+10 rope -20 rain", {"rope": 10, "rain": -20}),
        ("-20%", {"GM": -20}),
        ("", {}),
    ],
)
def test_bonuses(typed, read):
    assert stats.bonuses(typed) == read


def test_ways_of_writing_damage():
    assert [str(read_weapon(each)) for each in ("1+SB", "1d10+3", "d10 + SB - 1", "-2+SB")] == [
        "SB+1",
        "3",
        "SB-1",
        "SB-2",
    ]
    assert read_damage("1 per die + 2") == (2, 1)


@pytest.mark.parametrize("text", ["WP 47 -> 50", "WP 47→50"])
def test_old_and_new_together_are_refused_with_what_to_type(text):
    with pytest.raises(Refusal, match="only the new value, 50"):
        stats.read(text)
