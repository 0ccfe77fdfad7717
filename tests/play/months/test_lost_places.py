"""Whoever loses a place reads of it, and their map shows it."""

import pytest

from tests.play.scenery import confirm, entry_of, in_public, realm


@pytest.fixture
async def neighbors(table):
    players = await realm(table, "Bob", "Mira", "Dorn")
    await table.gm("gm apply", effects="Bob, Mira: population 100")
    await table.gm("place set", name="Oakford", owner="Bob", population="50")
    await table.gm("turn open")
    return table.gm, *players


@pytest.mark.parametrize("reports", ["private", "public"])
async def test_a_place_that_is_claimed_at_a_close(table, neighbors, reports):
    gm, bob, _, _ = neighbors
    await gm("campaign set", setting="reports", value=reports)
    await gm("gm apply", effects="Mira: claim Oakford", turn=1)
    await confirm(gm, "turn close")
    assert "Loses Oakford to Mira, with 50 people" in await bob("report")
    assert "Oakford · held by Mira" in await bob("map")
    assert "Oakford" not in in_public(table.channel)


async def test_a_loss_that_a_public_report_leaves_out_waits_on_the_home_card(neighbors):
    gm, bob, _, _ = neighbors
    await bob.press("Open", await bob("inbox"))
    await gm("campaign set", setting="reports", value="public")
    await gm("gm apply", effects="Mira: claim Oakford", turn=1)
    await confirm(gm, "turn close")
    assert "Loses Oakford to Mira" in await bob.press("Open", await bob("play"))


async def test_a_correction_overrules_what_has_been_seen_or_heard_since(neighbors):
    gm, bob, _, dorn = neighbors
    await confirm(gm, "turn close")
    await gm("gm apply", effects="Bob, Dorn: reveal Oakford: All is well")
    corrected = await gm("gm apply", effects="Mira: claim Oakford", turn=1)
    await dorn("place share", place="Oakford", character="Bob")
    assert "Loses Oakford to Mira" in await bob("report", turn=1)
    assert "Oakford · held by Mira" in await bob("map")
    assert "Oakford · held by Bob" in await dorn("map")
    await confirm(gm, "undo", entry=entry_of(corrected))
    assert "Oakford · held by Bob" in await bob("map")
    assert "Oakford" not in await bob("report", turn=1)
