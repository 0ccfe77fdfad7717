"""Turns from two published games' rules, played through the commands with scripted dice."""

import pytest

from tests.play.house.pages import A_KINGDOM, GODS, KINGDOM, custom, numbers, report, resolve
from tests.play.scenery import confirm, offered


async def test_a_kingdom_builds_a_farm_and_raises_its_taxes(table):
    [bob] = await custom(table, KINGDOM, Bob=A_KINGDOM)
    opened = await bob("orders")
    assert offered(opened, "picks") == {"Farm": "treasury -2; holding Farm"}
    receipt = await bob.fill(opened, picks=["Farm"], second="Squeeze the merchants")
    assert "From the menu: treasury -2; holding Farm" in receipt
    assert "One action is unspent" in receipt
    effects = "holding Heavy taxes; Loyalty +1; Consumption +1; Stability -1; treasury +2"
    await resolve(table.gm, 2, outcome="They pay.", effects=effects)
    table.dice.will_show(19, 9)
    await confirm(table.gm, "turn close")

    expected = {"Economy": 55, "Loyalty": 42, "Stability": 55, "Unrest": 4, "Consumption": 4, "DC": 60}
    assert (await numbers(bob)).items() >= expected.items()
    read = await report(bob)
    assert "Net +15 · Treasury 27" in read
    assert "Order: 10\nd20 (19) + Stability 56 − Unrest 5 − DC 60" in read
    assert "(d20 (9) + Economy 55 − Unrest 4) ÷ 3 = 20" in read
    assert all(each in read for each in ("Economy 52 → 55", "Loyalty 45 → 42", "Consumption 5 → 4", "Farm: −2"))


async def test_a_kingdom_in_debt_grows_restless(table):
    [bob] = await custom(table, KINGDOM, Bob=A_KINGDOM.replace("treasury 12", "treasury 3"))
    table.dice.will_show(4, 3, 9)
    await confirm(table.gm, "turn close")
    assert (await numbers(bob))["Unrest"] == 10
    assert "Treasury 15" in await report(bob)


@pytest.mark.parametrize(
    ("acts", "raises_a_demigod", "expected"),
    [(4, True, {"Acts": 1, "Gain": 4}), (38, False, {"Acts": 40, "Gain": 5}), (38, True, {"Acts": 35, "Gain": 4})],
)
async def test_a_god_gains_and_spends_acts(table, acts, raises_a_demigod, expected):
    [zeus] = await custom(table, GODS, Zeus=f"Acts {acts}, Worship 7")
    if raises_a_demigod:
        await zeus("orders", first="Raise a demigod")
        await resolve(table.gm, 1, outcome="She rises.", effects="Acts -8; holding Demigod")
    await confirm(table.gm, "turn close")
    assert (await numbers(zeus)).items() >= expected.items()
    assert ("Gain 5 → 4" in await report(zeus)) == raises_a_demigod


async def test_a_month_of_picks_takes_the_gm_one_command(table):
    [bob] = await custom(table, KINGDOM, Bob=A_KINGDOM)
    await bob("orders", first="Farm", second="farm: by the river", add="Farm")
    assert "Turn 1 is ready to close" in await table.gm("inbox")
    table.dice.will_show(19, 9)
    preview = await table.gm("turn close")
    assert "Unresolved" not in preview
    await table.gm.press("Confirm", preview)
    assert "Farm held 1 → 3" in await report(bob)
    assert "Farm ×3" in await bob("domain show")
    assert (await numbers(bob))["Consumption"] == -1
