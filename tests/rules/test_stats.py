import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import names, stats
from rules.demigod import sheet as demigod
from rules.errors import Refusal
from rules.realm import sheet as realm


@pytest.mark.parametrize(
    "typed",
    [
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
    assert stats.sort(stats.read(typed), demigod.ALIASES) == ({"Might": 4, "Wits": 3}, {})


def test_realm_stats_need_no_commas():
    known, rest = stats.sort(stats.read("WS 35 BS 30% T 42 skill Climb 45"), realm.ALIASES)
    assert (known, rest) == ({"Weapon Skill": 35, "Ballistic Skill": 30, "Toughness": 42}, {"skill Climb": 45})


@pytest.mark.parametrize("number", ["1200", "1,200", "1 200", "1\xa0200", "1\u202f200", "1’200", "+1,200"])
def test_grouped_digits(number):
    assert stats.read(f"population {number}, tax 5") == {"population": 1200, "tax": 5}
    assert stats.number(number, "Coin") == 1200


def test_a_negative_number():
    assert stats.read("treasury −1,500, rain -20, fog –10") == {"treasury": -1500, "rain": -20, "fog": -10}
    assert stats.read("rain - 20, rope + 10", signed=True) == {"rain": -20, "rope": 10}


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
        ("population 1.5k", "needs one whole number"),
        ("wounds 9/14", "cannot read"),
        ("might 4, MIGHT 5", "twice"),
        ("might 4, mig 5", "twice"),
        ("coin " + "9" * 13, "more than 12 digits"),
        ("a" * 4001, "limit is 4,000"),
    ],
)
def test_nothing_is_guessed_or_dropped(typed, said):
    with pytest.raises(Refusal, match=said):
        stats.sort(stats.read(typed), demigod.ALIASES)


@pytest.mark.parametrize("typed", ["", "1.5", "1,20", "five", "5 coins", "9" * 400])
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
    assert stats.read(f"Flight 1, {stats.label(name, 'an ability')} 2") == {"Flight": 1, name: 2}


@settings(max_examples=400)
@given(st.text("ab1 '’-−–*._()%/·d", min_size=1, max_size=6))
def test_any_name_that_is_allowed_works_in_a_list(typed):
    try:
        name = stats.label(typed, "an ability")
    except Refusal:
        return
    read = stats.read(f"Flight 1, {name} 2")
    assert {names.key(each): rank for each, rank in read.items()} == {"flight": 1, names.key(name): 2}


@pytest.mark.parametrize(
    ("typed", "split"),
    [
        ("Agility + 20", ("Agility", 20)),
        ("Might + Storm Call−2", ("Might + Storm Call", -2)),
        ("Super-speed", ("Super-speed", 0)),
    ],
)
def test_a_modifier_typed_after_a_roll(typed, split):
    assert stats.split_modifier(typed) == split
