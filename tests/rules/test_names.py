from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import names
from rules.errors import Refusal

KNOWN = {name: name for name in ("Storm Call", "Éowyn", "I'm a giant", "Man-at-arms", "Straße")}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("storm call", "Storm Call"),
        ("STORM  CALL ", "Storm Call"),
        ("Storm\xa0Call\u200b", "Storm Call"),
        ("ＳＴＯＲＭ ＣＡＬＬ", "Storm Call"),
        ("e\u0301owyn", "Éowyn"),
        ("I’m a giant", "I'm a giant"),
        ("I＇m a giant", "I'm a giant"),
        ("man–at–arms", "Man-at-arms"),
        ("STRASSE", "Straße"),
    ],
)
def test_a_name_is_found_however_it_was_typed(typed, meant):
    assert names.pick("ability", typed, KNOWN) == meant


@pytest.mark.parametrize(
    ("typed", "said"),
    [("Strom Call", "Did you mean Storm Call"), ("Eowyn", "Did you mean Éowyn"), ("xyzzy", "See /sheet")],
)
def test_a_near_miss_is_only_suggested(typed, said):
    with pytest.raises(Refusal, match=said):
        names.pick("ability", typed, KNOWN, "See /sheet.")


def test_tidying():
    assert names.name("  Ka\x00ra\u202e\n the\tBold ") == "Kara the Bold"
    assert names.name("👩\u200d🚀") == "👩\u200d🚀"
    assert names.prose("\ufeffOne\r\n\r\n  two\ud800\r", 20) == "One\n\n  two"


@pytest.mark.parametrize("typed", ["", " \n", "\u200b\u200d", "\u3164", "\u2800"])
def test_a_name_that_shows_nothing_is_refused(typed):
    with pytest.raises(Refusal, match="cannot be empty"):
        names.name(typed)


def test_text_at_and_past_its_limit():
    assert names.name("é" * 60) == names.name("e\u0301" * 60)
    with pytest.raises(Refusal, match="61 characters, and the limit is 60"):
        names.name("a" * 61)


@given(st.text(max_size=15))
def test_a_name_is_found_by_what_was_typed_to_make_it(typed):
    try:
        name = names.name(typed)
    except Refusal:
        return
    assert names.key(name) == names.key(typed)
    assert names.name(name) == name


def test_wording_of_numbers():
    assert [names.count(n, "victory", "victories") for n in (0, 1, 2000)] == [
        "0 victories",
        "1 victory",
        "2,000 victories",
    ]
    assert [names.signed(n) for n in (2940, 0, -5)] == ["+2,940", "+0", "−5"]
    assert [names.listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0.496", "49.6%"),
        ("1/16", "6.3%"),
        ("0", "0.0%"),
        ("1", "100.0%"),
        ("1/4096", "under 0.1%"),
        ("4095/4096", "over 99.9%"),
    ],
)
def test_chances_have_one_decimal(chance, shown):
    assert names.percent(Fraction(chance)) == shown
