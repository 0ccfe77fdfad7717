import random

import pytest

from rules.changes import NumberChange
from rules.effects.effect_reader import MAX_EFFECTS, read, read_for_one
from rules.effects.normal_form import addressed, spelled
from rules.effects.values import AdvanceProject, ChangeNumbers, GainHolding, GainItem, GainTrait, LoseItem
from rules.errors import Refusal

UNDERSTOOD = {
    "WP +3": "WP +3",
    "• wounds −2.": "wounds -2",
    "- MIG: 4; wits=3": "MIG 4 | wits 3",
    "1. population 1 200, levies +15, Treasury 2k": "population 1,200, levies +15, Treasury 2,000",
    "treasury = -50": "treasury = -50",
    "resource Wood for ships +200": "resource Wood for ships +200",
    "treasury -1,300 gold for Timber, prosperity -10%": "treasury -1,300 for Timber | prosperity -10%",
    "ITEM Dwarf Axe: Weapon, sb + 1, good quality": "item Dwarf Axe: weapon SB+1 good",
    "item Healing draught ×3, WP +1": "item Healing draught x3 | WP +1",
    "item 3 Arrows; item Mail: armour 2": "item Arrows x3 | item Mail: armor 2",
    "WP +1, lose Healing draught": "WP +1 | lose Healing draught",
    "spell “Smoke, Mirrors”": 'spell "Smoke, Mirrors"',
    "talent Steady: +10 to BS, reroll": "talent Steady: BS +10 reroll",
    "condition Inspired +10 until the end of the month": "condition Inspired: +10 until turn",
    "condition Lame: Agility -1 dice": "condition Lame: Agility -1 until lifted",
    "project Tower 2 +1": 'project "Tower 2" +1',
    "project Market: 0 of 4 cost 1k": "project Market 0/4, cost 1,000",
    "holding Market income 300 upkeep 50": "holding Market: income 300, upkeep 50",
    "holding Shrine; lose holding Mill": "holding Shrine | lose holding Mill",
    "**Bob, Mira:** WP +3; T +1; Goblin 2: wounds -2": 'Bob, Mira: WP +3 | Bob, Mira: T +1 | "Goblin 2": wounds -2',
    "Bob:\n- levy +5\n\nMira: T +1\n- item Rope": "Bob: levy +5 | Mira: T +1 | Bob: item Rope",
    "```\neveryone: population -10%\n```": "everyone: population -10%",
}


def normal(text):
    return [addressed(line.who, line.effect) for line in read(text)]


@pytest.mark.parametrize(("typed", "understood"), UNDERSTOOD.items())
def test_text_is_read_as_people_type_it(typed, understood):
    assert " | ".join(normal(typed)) == understood


def test_effects_are_typed_values():
    assert read_for_one(
        "treasury -300 for Timber\nitem Bow x2: weapon 3 ranged\nlose Rope\ncondition Inspired: +10 until turn\n"
        "project Market 0/4, cost 100\nholding Mill: income +5%"
    ) == (
        ChangeNumbers((("treasury", NumberChange("add", -300)),), "Timber"),
        GainItem("Bow", 2, "weapon", "3", ranged=True),
        LoseItem("Rope"),
        GainTrait("Inspired", 10, ends="turn"),
        AdvanceProject("Market", NumberChange("set", 0), 4, 100),
        GainHolding("Mill", NumberChange("add", 5, percent=True)),
    )


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("WP +3\n\nitme Axe", "Line 3: .*item Signet ring"),
        ("project Palisade", "Line 1: .*needs its progress.*project Palisade \\+2"),
        ("holding Mill: profit 30", "Line 1: I cannot read “profit 30”.*income 300"),
        ("item Axe: weapon armor", "cannot both be meant"),
        ("item Rope x0", "from 1 to 9,999"),
        ("talent Steady: +10 until turn", "A talent never ends"),
        ("Bob:", "Nothing follows"),
        ("T +1\n" * (MAX_EFFECTS + 1), "Line 201: The limit is 200"),
        ("a, " * 51 + "b: T +1", "The limit is 50 names"),
        ("x" * 4001, "the limit is 4,000"),
    ],
)
def test_a_bad_line_is_refused_by_its_number(typed, refusal):
    with pytest.raises(Refusal, match=refusal):
        read(typed)


@pytest.mark.parametrize("name", ["Smoke, Mirrors", 'The "Ox"; a: b', "3 Rings x2", "holding Pen", "Wait until dawn."])
def test_any_name_is_spelled_so_that_it_reads_back(name):
    for effect in (GainItem(name), LoseItem(name), GainTrait(name, 5, name), AdvanceProject(name), GainHolding(name)):
        assert read_for_one(spelled(effect)) == (effect,)


def test_any_text_gives_effects_or_our_refusal():
    chance, understood = random.Random(14), 0
    pieces = [*" ".join(UNDERSTOOD).split(), *':;,"“”\n%/x+-=\\\0İſ٣²', "9" * 30, "for", "until"]
    for _ in range(3000):
        words = chance.choice(list(UNDERSTOOD)).split(" ")
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(words) + 1)
            words[at : at + chance.randint(0, 1)] = [chance.choice(pieces) + chance.choice(["", "", *pieces[-22:]])]
        try:
            lines = read(" ".join(words))
        except Refusal:
            continue
        understood += 1
        assert all(spelled(line.effect) for line in lines)
    assert understood > 300


@pytest.mark.parametrize("piece", ['"', "“", "a ", "1 ", "1,", "a:", ", ", "- ", " for 1", "x1 "])
@pytest.mark.parametrize("start", ["", "item ", "project a ", "talent a: "])
def test_the_longest_text_cannot_hang_the_reader(start, piece):
    with pytest.raises(Refusal):
        read(start + piece * (3900 // len(piece)) + "; item")
