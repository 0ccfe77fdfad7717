import pytest

from rules.errors import Refusal
from rules.realm.runes import Rune, check_fits


def inscribed(quality, grades):
    """How many of these words, where M is a master word, the item takes before it refuses one."""
    borne = []
    for number, grade in enumerate(grades):
        rune = Rune(f"word{number}", master=grade == "M")
        try:
            check_fits("Axe", quality, borne, rune)
        except Refusal:
            break
        borne.append(rune)
    return len(borne)


@pytest.mark.parametrize(
    ("grades", "taken"), [("nnnn", [0, 1, 2, 3]), ("MM", [0, 0, 1, 1]), ("Mnn", [0, 0, 1, 2]), ("nMn", [0, 1, 1, 2])]
)
def test_slots_by_quality(grades, taken):
    assert [inscribed(quality, grades) for quality in ("poor", "normal", "good", "master")] == taken


@pytest.mark.parametrize("again", [Rune("Fire"), Rune("FIRE"), Rune("fire", master=True)])
def test_no_item_bears_a_word_twice(again):
    with pytest.raises(Refusal, match="twice"):
        check_fits("Axe", "master", [Rune("Fire")], again)
