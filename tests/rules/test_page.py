"""Reading a page of house rules, however it is typed or saved."""

import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.house import page_reader, read_back
from tests.play.house.pages import KINGDOM

HEADING = re.compile(r"^(Numbers|Holdings|Actions: 3|\w+ orders|Roll .*)$", re.MULTILINE)


def meaning(text):
    return read_back.parts(page_reader.read(text))


def refusal(text):
    with pytest.raises(Refusal) as refused:
        page_reader.read(text)
    return str(refused.value)


@pytest.mark.parametrize(
    "saved",
    [
        KINGDOM.replace("\n", "\r\n"),
        KINGDOM.replace("\n", "\n\n"),
        KINGDOM.replace("\n\n", "\n"),
        KINGDOM.replace("roll Order", "Roll Order").replace("\n", " \n\t"),
        KINGDOM.replace('"Grumbling in the lanes"', "„Grumbling in the lanes“"),
        "\ufeff# Our kingdom\n// from the book\n```text\n" + KINGDOM.replace(" ", "\u00a0") + "```",
        HEADING.sub(r"## \1", KINGDOM),
        HEADING.sub(r"# \1", KINGDOM),
        KINGDOM.replace("Before orders", "Before orders\n# Income\n# After orders").replace("< 0", "< 0 // in debt"),
        HEADING.sub(r"**\1**", KINGDOM).replace("Numbers", "NUMBERS:"),
        "\n".join(line if not line or HEADING.match(line) else f"- {line}" for line in KINGDOM.splitlines()),
        KINGDOM.replace("0 or more", "0+").replace("-4 to -1", "−4 – −1").replace("-5 or less", "<= -5"),
    ],
)
def test_a_page_means_the_same_however_it_is_saved(saved):
    assert meaning(saved) == meaning(KINGDOM)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Our rules\nNumbers\nSize", "Line 1: “Our rules” is under no heading"),
        ("Numbers\nSize\n\nBefor orders\nSize +1", "Line 4: did you mean the heading “Before orders”"),
        ("## Numbers\nSize\n## Buildings\nFarm", "Line 3: “Buildings” is marked as a heading"),
        ("Income\n\nNumbers\nSize", "Line 1: Income has no lines"),
        ("Income\nTolls: 5 if turn = 2", "Only an effect takes an “if”"),
        ("Holdings\nKeep: upkeep -2", "could be a cost or a saving"),
        ("Holdings\nMine: treasury +2", "written like “income 3”"),
        ("Numbers\nSize\nAfter orders\nupkeep +Size", "would add to every later month"),
        ("Numbers\nSize\nsize", "Line 3: size is on line 2 already"),
        ("Numbers\nEconomy 52", "Line 2: I cannot place the figures"),
        ("Numbers\nGold", "write “Coin: Gold”"),
        ("Numbers\nLaw and Order", "could not be told from the rest of a formula"),
        ("Numbers\nUpkeep", "has another meaning in an effect"),
        ("Numbers\nSize, Fame, public", "for the last number or for them all"),
        ("Numbers\nSize: 5 to 1", "Give the lower bound first"),
        ("Numbers\nLuck = d6", "would differ each time"),
        ("Numbers\nAim = Bow\nBow = Aim + 1", "Line 2: These go in a circle: Aim → Bow → Aim"),
        ("Numbers\nSize\nHoldings\nFarm: Size +Size", "circle: Size → Size"),
        ("Numbers\nSize\nHoldings\nFarm: Sise +1", "Line 4: There is no number called “sise”. Did you mean Size"),
        ("Numbers\nSize\nHoldings\nFarm Size +1", "Line 4: I cannot read “Farm Size +1” as only a name"),
        ("Roll Up: d6\n1: roll Down\nRoll Down: d6\n1: roll Up", "circle: roll Up → roll Down → roll Up"),
        ("Roll Up: d6\n1 to 3: nothing\n3 or more: nothing", "Line 3: 3 is in this band and in that of line 2"),
        ("Roll Up: d6\n2 or less: nothing\n1 or less: nothing", "Line 3: 1 is in this band"),
        ("Roll Up:\nA comet appears", "Line 2: I cannot read “A comet appears” as an effect. Put words"),
        ("Roll Up:\n1: nothing", "Line 1: Bands of results need dice"),
        ("After orders\nroll Harvest", "Line 2: There is no roll called “Harvest”"),
        ("After orders\nBob: treasury +1", "name nobody"),
        ("Actions: 11", "Line 1: The number of actions must be from 1 to 10"),
        ("Calendar: Spring 1204", "Line 1: I cannot place “Spring 1204”"),
        ("Coin: marks\nCoin: crowns", "Line 2: Coin is on line 1 already"),
    ],
)
def test_a_mistake_is_refused_by_its_line(text, said):
    assert said in refusal(text)


def test_a_page_that_could_make_a_close_take_long_is_refused():
    letters = "bcdefghijkl"
    chain = "\n".join(f"N{one} = N{other}" for one, other in pairwise(letters))
    assert "more than 8 deep" in refusal(f"Numbers\n{chain}")
    doubling = "\n".join(f"N{a} = {' + '.join([f'N{b}'] * 9)}" for a, b in pairwise(letters[:7]))
    assert "over 3,000 numbers, signs and dice" in refusal(f"Numbers\n{doubling}")
    rolls = "\n".join(f"Roll {a}:\n{f'roll {b};' * 9}" for a, b in zip("pqr", "qrs", strict=True))
    assert "over 100 effects" in refusal(f'{rolls}\nRoll s:\n"Rain"')
    assert "limit is 20 effects" in refusal("After orders\n" + "item Rope\n" * 21)
    assert "limit is 300" in refusal("Numbers\n" * 301)
    assert "limit is 12,000" in refusal("x" * 10**6)


def test_a_calendar_names_each_turn():
    seasons = page_reader.read("Calendar: Spring, Summer, Autumn, Winter; year 1204")
    assert [seasons.date(turn) for turn in (1, 4, 5)] == ["Spring 1204", "Winter 1204", "Spring 1205"]
    assert page_reader.read("Calendar: year 1, 3 years a turn").date(3) == "Year 7"


@settings(max_examples=300)
@given(
    st.lists(st.tuples(st.integers(0, len(KINGDOM)), st.integers(0, 9), st.text('\n :;,=+-*/()"#%1dxé', max_size=3)))
)
def test_any_slip_gives_a_page_or_a_refusal(slips):
    text = KINGDOM
    for at, length, typed in slips[:4]:
        text = text[:at] + typed + text[at + length :]
    try:
        said = f"Line by line: {meaning(text)}"
    except Refusal as refused:
        said = str(refused)
    assert said.startswith("Line ")
