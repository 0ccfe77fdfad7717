import pytest

from rules import new_names
from rules.errors import Refusal

NAMES = [
    "Dwarf Axe", "Healing draught", "Bow of the North", "Road to Oakford", "Letter from the King", "St. Mary's Well",
    "Man-at-arms", "Three Rivers", "1st Legion", "Éowyn’s Rest", "黒沼", "No Man's Land", "The Inn",
]  # fmt: skip
STRAYS = {
    "Mine (+50 gold/turn)": "(+50 gold/turn)",
    "Mill +300": "+300",
    "Mill −300": "−300",
    "Mill 300": "300",
    "1d6 gems": "1d6 gems",
    "Saltby – a port town": "– a port town",
    "Greyhill and High Pass": "and High Pass",
    "Blessed until spring": "until spring",
    "Sword from the tomb": "from the tomb",
    "Rope for": "for",
    "two daggers": "two daggers",
    "[[Oakford]]": "[[Oakford]]",
    "**Oakford**": "**Oakford**",
}


@pytest.mark.parametrize("name", NAMES)
def test_a_plain_name_is_taken(name):
    assert new_names.read(name, "place") == name


@pytest.mark.parametrize(("typed", "stray"), STRAYS.items())
def test_what_is_no_part_of_a_name_is_refused_and_quotes_force_it(typed, stray):
    with pytest.raises(Refusal) as refusal:
        new_names.read(typed, "place", "Write it so.")
    assert f"I cannot place “{stray}”, and would have called the place “{typed}”. Write it so." in str(refusal.value)
    assert new_names.read(f'"{typed}"', "place") == typed


def test_a_numbered_name_may_hold_a_number_but_no_sum():
    assert new_names.read("Guard 2", "NPC", numbered=True) == "Guard 2"
    with pytest.raises(Refusal):
        new_names.read("Guard +2", "NPC", numbered=True)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Mien", "Mine"),
        ("Mines", "Mine"),
        ("the Mine", "Mine"),
        ("Mine again", "Mine"),
        ("Hobb", "Sir Hobb"),
        ("Highpass", "High Pass"),
        ("Mira's men", "Mira"),
        ("Mill", None),
        ("Nigh Path", None),
        ("Miners Hall", None),
    ],
)
def test_a_near_miss_asks_and_quotes_answer(typed, meant):
    known = ["Mine", "Sir Hobb", "High Pass", "Mira"]
    assert new_names.near_miss(typed, known) == meant
    if meant:
        with pytest.raises(Refusal, match=f"Did you mean {meant}"):
            new_names.check_is_new("holding", typed, known)
    new_names.check_is_new("holding", new_names.tidy(f"“{typed}”"), known)


def test_a_name_that_differs_by_its_number_is_no_slip():
    assert new_names.near_miss("Harvest 1202", ["Harvest 1201"]) is None
    assert new_names.near_miss("Harvist 1201", ["Harvest 1201"]) == "Harvest 1201"
