"""The sentence that opens the board and Details: who is winning, and why."""

import pytest

from rules.war.troops import WINGS
from tests.play.scenery import latest
from tests.play.war.field import details, lords, steady
from tests.play.war.test_heroes import deploy
from tests.play.war.test_results import edit


async def ford(table, bandits=60):
    [bob] = await lords(table, Bob="levy 90")
    steady(table)
    await table.gm("battle start", name="Ford", attackers="Bob", defenders=f"Bandits: {bandits} levy")
    return bob


async def opening(sitter):
    """The first line under the title, which is the same on the board and in Details."""
    board = latest(sitter, "Defenders").splitlines()[1]
    assert (await details(sitter)).text.splitlines()[1] == board
    return board


async def test_from_the_first_round_to_the_last(table):
    bob = await ford(table)
    assert await opening(bob) == "Neither side is winning yet: no round has been fought."
    await table.gm("battle next")
    losses = "they have lost {}% of their strength to wounds or flight, and the defenders have lost {}%."
    assert await opening(bob) == "The attackers are winning: " + losses.format(10, 22)
    await table.gm("battle next")
    assert await opening(bob) == "The attackers have won: " + losses.format(18, 100)


async def test_level_sides(table):
    bob = await ford(table, bandits=90)
    await table.gm("battle next")
    assert await opening(bob) == "Neither side is winning yet: each side has lost 15% of its strength."
    await table.gm("battle next", to_the_end=True)
    assert (await opening(bob)).startswith("It is a tie, and the GM picks the winner: each side has lost")


@pytest.mark.parametrize(
    ("stance", "said"),
    [
        ("Hold", "The defenders have won: the attackers withdrew."),
        ("Withdraw", "It is a tie, and the GM picks the winner: both sides withdrew."),
    ],
)
async def test_a_withdrawal_is_told_only_once_it_is_fought(table, stance, said):
    bob = await ford(table)
    await bob.press("Withdraw")
    await table.gm.press(stance)
    assert await opening(bob) == "Neither side is winning yet: no round has been fought."
    await table.gm("battle next")
    assert await opening(bob) == said


async def test_a_reserve_is_left_out_until_it_decides_the_battle(table):
    bob = await ford(table)
    steady(table, d10=1)
    await deploy(bob, center="60 levy")
    await deploy(table.gm, 0, center="60 levy")
    await table.gm("battle next")
    await edit(table, "Bob levy center: fallen 9\nBandits levy center: fallen 7")
    said = (
        "The defenders are winning: "
        "they have lost 12% of their strength to wounds or flight, and the attackers have lost 15%."
    )
    assert await opening(bob) == said
    await table.gm("battle next", to_the_end=True)
    assert await opening(bob) == "The attackers have won: men held in reserve made the difference."


async def test_a_lead_too_small_to_show_in_percent(table):
    bob = await ford(table, bandits=91)
    steady(table, d10=1)
    await table.gm("battle next")
    await edit(table, "\n".join(f"{who} levy {wing}: fallen 3" for who in ("Bob", "Bandits") for wing in WINGS))
    said = "The defenders are winning: each side has lost about 10% of its strength, but the attackers a little more."
    assert await opening(bob) == said
