"""Nothing at the table shows that something has passed between two players. It waits on their /play."""

import pytest

from tests.play.scenery import confirm, entry_of, in_public, pinged, private_channel, realm


@pytest.fixture
async def neighbors(table):
    """Bob holds Oakford. Nobody has a private channel."""
    players = await realm(table, "Bob", "Mira", "Dorn")
    await table.gm("gm apply", effects="Bob, Mira: treasury 1000")
    await table.gm("place set", name="Oakford", owner="Bob")
    await table.gm("turn open")
    for player in players:
        inbox = await player("inbox")
        if "Open" in inbox.buttons:
            await player.press("Open", inbox)
    return table.gm, *players


def at_the_table(table):
    return in_public(table.channel), pinged(table)


@pytest.mark.parametrize(
    ("command", "options", "label", "news"),
    [
        ("domain pay", {"to": "Mira", "amount": 40}, "A payment from Bob", "Bob pays Mira 40"),
        ("domain pay", {"to": "Mira", "amount": 40, "months": 2}, "A payment from Bob", "Bob will pay Mira 40"),
        (
            "place share",
            {"place": "Oakford", "character": "Mira"},
            "Word of a place from Bob",
            "Bob tells Mira of Oakford",
        ),
    ],
)
async def test_what_one_player_sends_another_waits_on_their_home_card(table, neighbors, command, options, label, news):
    _, bob, mira, _ = neighbors
    before = at_the_table(table)
    await bob(command, **options)
    await table.restart()
    assert at_the_table(table) == before
    home = await mira("play")
    assert label in home
    assert news in await mira.press("Open", home)
    assert label not in await mira("play")


async def test_nor_does_stopping_a_payment_or_the_gm_making_one_show(table, neighbors):
    gm, bob, mira, _ = neighbors
    before = at_the_table(table)
    await gm("domain pay", character="Bob", to="Mira", amount=40, monthly=True)
    await bob("domain pay", to="Mira", amount=0, monthly=True)
    assert at_the_table(table) == before
    assert "A payment from Bob" in await bob("play")
    assert "A payment has stopped" in await mira("play")


async def test_a_private_channel_still_gets_it_at_once(table, neighbors):
    gm, bob, mira, _ = neighbors
    den = await private_channel(table, "den", gm, mira)
    await gm("campaign private", channel=den, character="Mira")
    before = in_public(table.channel)
    await bob("domain pay", to="Mira", amount=40)
    assert "Bob pays Mira 40" in in_public(den)
    assert in_public(table.channel) == before
    assert "A payment from Bob" not in await mira("play")


async def test_the_loser_of_a_place_is_not_pinged_beside_its_taker(table, neighbors):
    gm, bob, _, _ = neighbors
    before = len(pinged(table))
    await gm("place set", name="Oakford", owner="Mira")
    assert bob.actor.id not in pinged(table)[before:]
    assert "Loses Oakford to Mira" in await bob.press("Open", await bob("play"))


async def test_nor_when_it_is_taken_in_a_correction(table, neighbors):
    gm, bob, mira, _ = neighbors
    await confirm(gm, "turn close")
    before = len(pinged(table))
    await gm("gm apply", effects="Mira: claim Oakford", turn=1)
    assert set(pinged(table)[before:]) == {mira.actor.id}
    assert "Bob's corrected report for turn 1" in await bob("play")


async def test_nor_when_it_is_taken_at_once(table, neighbors):
    gm, bob, _, _ = neighbors
    before = len(pinged(table))
    await gm("gm apply", effects="Mira: claim Oakford")
    assert bob.actor.id not in pinged(table)[before:]
    assert "Loses Oakford to Mira" in await bob.press("Open", await bob("play"))


async def test_undoing_a_payment_does_not_pair_its_players(table, neighbors):
    gm, bob, mira, _ = neighbors
    before = at_the_table(table)
    await confirm(gm, "undo", entry=entry_of(await bob("domain pay", to="Mira", amount=40)))
    assert at_the_table(table) == before
    home = await mira("play")
    assert "The GM has undone something of yours" in home
    assert "A payment from Bob" not in home
