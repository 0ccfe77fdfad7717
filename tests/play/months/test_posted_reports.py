"""A report that has been posted never keeps a figure that has been corrected."""

import pytest

from bot.demo.table import text_of
from tests.play.scenery import confirm, entry_of, in_public, private_channel, realm


@pytest.fixture(params=["private", "public"])
async def posted(table, request):
    """Two months have closed, each bringing Bob 1,000. Gives the channel where his reports are posted."""
    bob, _ = await realm(table, "Bob", "Mira")
    gm = table.gm
    den = await private_channel(table, "den", gm, bob)
    await gm("campaign private", channel=den, character="Bob")
    await gm("campaign set", setting="reports", value=request.param)
    await gm("gm apply", effects="Bob: population 100")
    await gm("turn open")
    await gm("turn report", character="Bob", text="Wolves are about.")
    await confirm(gm, "turn close")
    await confirm(gm, "turn close")
    return den if request.param == "private" else table.channel


def copies(channel, turn):
    """Bob's posted reports for that turn, oldest first."""
    return [text for message in channel.history() if (text := text_of(message)).startswith(f"Turn {turn}: Bob")]


async def test_a_correction_edits_that_months_report_and_the_later_ones(table, posted):
    await table.restart()
    await table.gm("gm apply", effects="Bob: treasury -300 for Fine", turn=1)
    first, following = copies(posted, 1)
    assert "Turn 1: Bob (corrected)" in first
    assert "Net +700 · Treasury 700" in first
    assert "Net +700 · Treasury 700" in following
    [later] = copies(posted, 2)
    assert "now ends this month at 1,700" in later


async def test_undoing_the_correction_edits_them_back(table, posted):
    corrected = await table.gm("gm apply", effects="Bob: treasury -300 for Fine", turn=1)
    await confirm(table.gm, "undo", entry=entry_of(corrected))
    assert "Net +1,000 · Treasury 1,000" in copies(posted, 1)[0]
    assert "corrected" not in copies(posted, 1)[0] + copies(posted, 2)[0]


async def test_corrected_prose_is_edited_too(table, posted):
    await table.gm("turn report", character="Bob", text="Bears are about.", turn=1)
    assert "Wolves" not in in_public(posted)
    assert len(copies(posted, 2)) == 1


async def test_an_edit_keeps_news_of_places_from_the_table(table, posted):
    await table.gm("gm apply", effects="Bob: reveal Blackfen: Lights move there", turn=1)
    assert "Blackfen" not in in_public(table.channel)


@pytest.mark.parametrize("posted", ["private"], indirect=True)
async def test_a_characters_last_player_is_not_shown_the_correction(table, posted):
    await table.gm("character give", character="Bob", player=table.seat("heir").actor)
    await table.gm("gm apply", effects="Bob: treasury -300 for Fine", turn=1)
    assert "Fine" not in in_public(posted)
