import pytest

from rules import new_names
from rules.economy.settlements import spread
from rules.effects.effect_reader import read_for_one
from rules.effects.normal_form import spelled
from rules.effects.values import Claim, Reveal
from rules.places import place_names


def test_a_near_miss_is_a_slip_and_not_a_neighbor():
    known = ["Blackfen", "The Mire", "Oakford"]
    assert [new_names.near_miss(each, known) for each in ("Blakcfen", "Black fen", "Mire")] == [
        *known[:1] * 2,
        known[1],
    ]
    assert [new_names.near_miss(each, known) for each in ("Blackwood", "Ashford", "Moor")] == [None] * 3


def test_a_place_is_mentioned_only_as_a_whole_word():
    known = ["Fen", "The Mire", "Ash", "黒沼"]
    assert place_names.mentioned("Wash, then scout mire and FEN's edge。黒沼へ行く", known) == [
        "The Mire",
        "Fen",
        "黒沼",
    ]


@pytest.mark.parametrize("words", ["", "Lights, at night: 3 of them", "Cold; wet.", '"Turn back" is carved', '"No"'])
def test_a_finding_is_spelled_so_that_it_reads_back(words):
    effects = (Reveal("Mine 2", words), Claim("Mine 2"))
    assert read_for_one("; ".join(map(spelled, effects))) == effects


def test_a_change_falls_on_the_settlements_only_when_it_must():
    assert spread(100, [200, 300], 650, evenly=False) == (150, [200, 300])
    assert spread(100, [200, 300], 540, evenly=True) == (90, [180, 270])
    assert spread(100, [200, 300], 300, evenly=False) == (50, [100, 150])
    assert spread(0, [5, 5, 5], 13, evenly=True) == (0, [5, 4, 4])
    assert spread(0, [0], 0, evenly=True) == (0, [0])
