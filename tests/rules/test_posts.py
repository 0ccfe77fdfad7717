"""Reading a post's text, and the actions in its brackets."""

import pytest

from rules import post_text, written_actions
from rules.errors import Refusal
from rules.written_actions import WrittenAction

KNOWN = ["Ogre", "Man at Arms", "Goblin 2", "The Titan", "Sword", "Sword +1", "Speak with Beasts", "Might + Storm Call"]


def read(words):
    return written_actions.read(written_actions.verb_of(words), words, KNOWN)


@pytest.mark.parametrize(
    ("words", "action"),
    [
        ("attack", WrittenAction("attack")),
        ("Attacks the ogre with my sword!", WrittenAction("attack", "Ogre", "Sword")),
        ("attack: Goblin 2 using Sword +1", WrittenAction("attack", "Goblin 2", "Sword +1")),
        ("attack Ogre -10", WrittenAction("attack", "Ogre", modifier=-10)),
        ("attack Goblin-2", WrittenAction("attack", "Goblin-2")),
        (
            "attack the titan to Take the crown with might + storm call",
            WrittenAction("attack", "The Titan", "Might + Storm Call", goal="Take the crown"),
        ),
        (
            "attack Ogre with Sword to Bring him to heel",
            WrittenAction("attack", "Ogre", "Sword", goal="Bring him to heel"),
        ),
        ('attack Ogre to "Run with it"', WrittenAction("attack", "Ogre", goal='"Run with it"')),
        (
            "cast speak with beasts at man at arms with 2 dice",
            WrittenAction("cast", "Speak with Beasts", "2 dice", "Man at Arms"),
        ),
        ("resist with Might", WrittenAction("resist", using="Might")),
        ("I’m done", WrittenAction("done")),
        ("Done.", WrittenAction("done")),
    ],
)
def test_an_action_is_split_at_its_keywords(words, action):
    assert read(words) == action


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Agility!", "Agility"),
        ("**Roll Agility +10.**", "Agility +10"),
        ("“Agility”", "Agility"),
        ("Agility –10", "Agility -10"),
        ("roll 2d6+3.", "2d6+3"),
        ("2d6!", "2d6!"),
    ],
)
def test_an_action_may_be_dressed_as_a_sentence(typed, words):
    assert written_actions.plain(typed) == words


@pytest.mark.parametrize(("using", "dice"), [("2 dice", 2), ("1 die", 1), ("Three dice", 3), ("2", 2), ("4d10", 4)])
def test_dice_are_counted(using, dice):
    assert read(f"dispel with {using}").dice == dice


@pytest.mark.parametrize(
    "words",
    ["attack Ogre with", "done for now", "resist the ogre", "done +1", "dispel with fury", "dispel with 0 dice"],
)
def test_words_that_have_no_place_are_refused(words):
    with pytest.raises(Refusal):
        _ = read(words).dice


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("// hi", ""),
        ("*OOC* hi", ""),
        ("[ooc] hi", ""),
        ("Oocyte", "Oocyte"),
        ("Ooc-Tah: hi", "Ooc-Tah: hi"),
        ("I go ((see (this))) home", "I go home"),
        ("((one\ntwo)) I go", "I go"),
        ("Sad :(( but on I go", "Sad :(( but on I go"),
        ("[[((1d8+4)*(2))]]", "[[((1d8+4)*(2))]]"),
        ("Oh no :((\nI climb. [[Agility]]\n((sorry))", "Oh no :((\nI climb. [[Agility]]"),
        ("Hi :((( I climb and smile :))", "Hi :((( I climb and smile :))"),
        ("I climb.\n// my kid is ill [[d6]]\nI fall.\nOOC: back soon", "I climb.\nI fall."),
        ("((brb)) // x [[d6]]", ""),
        ("Ogre: // note", ""),
        ("**Ogre:** ((its hp is low))", ""),
        ("I roll [[d6]] and get: ((meh))", "I roll [[d6]] and get:"),
        ("<@123> // are you free?\nSay so", ""),
        ("> I swing\n// is that legal?", ""),
        ("(OOC: sorry) I go [[ooc: late]]", "I go"),
        ("# OOC-sorry", ""),
        ("See https://example.com", "See https://example.com"),
    ],
)
def test_what_is_out_of_character_is_dropped(text, kept):
    assert post_text.in_character(text) == kept


@pytest.mark.parametrize("text", ["Squire: Hi", "**Squire:** Hi", "**Squire**: Hi", "Squire:\nHi", "Squire：Hi"])
def test_a_leading_name_may_be_in_bold(text):
    assert post_text.lead(text) == ("Squire", "Hi")
