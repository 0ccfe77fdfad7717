"""An event's choices and a reminder, as people type them."""

import pytest

from rules.effects import effect_reader, event_choices, normal_form
from rules.effects.values import Remind
from rules.effects.vocabulary import ANY_GAME
from rules.errors import Refusal
from rules.house import page_reader, public_page


@pytest.mark.parametrize(
    "typed",
    [
        "Let them in: population +80\nTurn them away (default)",
        "- Let them in : population +80.\r\n\r\n- Turn them away [Default]: nothing",
        "1. **Let them in**: population +80 | 2) (default) “Turn them away”",
    ],
)
def test_choices_mean_the_same_however_they_are_typed(typed):
    read = [(each.label, each.is_default, each.effects) for each in event_choices.read(typed)]
    assert read == [("Let them in", False, "population +80"), ("Turn them away", True, "")]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Let them in (population +80)", "Players would see"),
        ("Flee, item Shame", "Players would see"),
        ("He is really the assassin", "Players would see"),
        ("Pay 100 gold", "Players would see"),
        ("Pay / Refuse / Stall", "Players would see"),
        ("Wait (defualt)", "Mark the default"),
        ("default: Unrest +1", "Mark the default"),
        ("Pay: 100 gold", "a gain or a loss"),
        ("Inform: Cy: Heat +3; treasury +5", "for Cy or for whoever chooses"),
        ("Borrow: treasury -600 for repayment in 3 months", "cannot wait until “in 3 months”"),
        ("Borrow: -600 gold (due in 3 turns)", "cannot wait"),
        ("Borrow: remind in July: the debt", "in how many turns"),
        ("Borrow: remind: debt due in 3 turns", "in how many turns"),
        ("Borrow: remind in 3: debt due, treasury +500", "put ; before it"),
    ],
)
def test_a_choice_that_could_be_misread_is_refused(typed, said):
    with pytest.raises(Refusal, match=said):
        [event_choices.read_effects(each.effects, ANY_GAME) for each in event_choices.read(typed)]


@pytest.mark.parametrize(
    ("typed", "after", "words"),
    [
        ("remind in 3: The baron calls", 3, "The baron calls"),
        ("Remind me in three months: if gold > 5: attack", 3, "if gold > 5: attack"),
        ("remind (in 2): Pay, or else", 2, "Pay, or else"),
        ('remind: "One; two, levy +5"', 1, "One; two, levy +5"),
    ],
)
def test_a_reminders_words_stay_words(typed, after, words):
    [effect] = effect_reader.read_for_one(typed)
    assert effect == Remind(words, after)
    assert effect_reader.read_for_one(normal_form.spelled(effect)) == (effect,)


@pytest.mark.parametrize("above", ["Actions\nTrade: treasury +3", "Event Fire: It burns.\nFlee"])
def test_an_events_heading_with_no_colon_joins_no_other_part(above):
    with pytest.raises(Refusal, match="Line 4: an event needs a name and a colon"):
        page_reader.read(f"{above}\n\nEvent Spy\nHire him: treasury -2")


def test_players_read_the_page_without_its_events_and_reminders():
    page = (
        'Actions\nRemind him: if turn > 1: remind: "Knives; soon"; treasury +5\n'
        "Event Spy: Psst.\n// a traitor\nHire\n\nCoin: marks"
    )
    assert public_page.text(page) == "Actions\nRemind him: treasury +5 if turn > 1\nCoin: marks"
