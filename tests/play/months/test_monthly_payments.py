"""Monthly payments: how long they last, where they are shown, and who reads their notes."""

import json

import pytest

from tests.play.scenery import (
    all_that_reaches,
    attachment,
    confirm,
    custom_id,
    entry_of,
    exported,
    realm,
    refused,
    replay,
)


@pytest.fixture
async def neighbors(table):
    """Bob and Mira have 1,000 each and no income. Dorn has no domain."""
    players = await realm(table, "Bob", "Mira", "Dorn")
    await table.gm("gm apply", effects="Bob, Mira: treasury 1000")
    await table.gm("turn open")
    return table.gm, *players


async def holds(player, coin):
    return f"Treasury {coin:,}\n" in await player("domain show")


async def test_a_payment_for_two_months_is_paid_twice_and_ends(neighbors):
    gm, bob, mira, _ = neighbors
    promised = await bob("domain pay", to="Mira", amount=100, months=2, note="Rent")
    assert "Bob will pay Mira 100 a month, for 2 months" in promised
    assert await holds(bob, 1000)
    card = await bob("domain show")
    assert "Payment to Mira, 100 a month through turn 2 · “Rent”" in card
    assert "Payment from Bob, 100 a month through turn 2 · “Rent”" in await mira("domain show")
    for _ in range(3):
        await confirm(gm, "turn close")
    assert await holds(bob, 800)
    assert await holds(mira, 1200)
    assert "Payment from Bob (2 of 2): +100" in await mira("report", turn=2)
    assert "Payment" not in await mira("report", turn=3)
    assert "Payment" not in await bob("domain show")
    assert refused(await replay(bob, custom_id(card, "Stop")), "has ended")


@pytest.mark.parametrize("reports", ["private", "public"])
async def test_each_payment_has_its_own_line_in_the_preview_and_both_ledgers(neighbors, reports):
    gm, bob, mira, _ = neighbors
    await gm("campaign set", setting="reports", value=reports)
    await bob("domain pay", to="Mira", amount=300, monthly=True)
    assert "as well as the 300 a month" in await bob("domain pay", to="Mira", amount=50, months=3)
    await bob("domain pay", to="Mira", amount=700, months=1)
    preview = await gm("turn close")
    assert "Bob · Payment to Mira: 300\nBob · Payment to Mira (1 of 3): 50" in preview
    assert "Bob · Payment to Mira (1 of 1; 700 due, too little coin): 0" in preview
    await gm.press("Confirm", preview)
    his, hers = await bob("domain ledger"), await mira("domain ledger")
    assert "Payment to Mira (1 of 3), turn 1: −50\nPayment to Mira, turn 1: −300" in his
    assert "Payment from Bob (1 of 3), turn 1: +50\nPayment from Bob, turn 1: +300" in hers
    assert "Payment from Bob, 50 a month through turn 3" in hers
    assert "Stop" not in hers.buttons
    assert "stops paying Mira 300 a month" in await bob.press("Stop", his, nth=0)
    await confirm(gm, "turn close")
    assert await holds(bob, 600)


async def test_the_form_takes_months_and_sent_twice_it_makes_one_payment(neighbors):
    gm, bob, _, _ = neighbors
    domain = await bob("domain show")
    assert "for 3 months" in await bob.fill(await bob.press("Pay", domain), to="Mira", amount="10", months="3")
    again = await bob.fill(await bob.press("Pay", domain), to="Mira", amount="10", months="3")
    assert refused(again, "already makes that monthly payment")
    await bob("domain pay", to="Mira", amount=10, months=3, note="The other field")
    await confirm(gm, "turn close")
    assert await holds(bob, 980)


async def test_an_amount_of_0_stops_every_payment_to_that_domain_and_can_be_undone(neighbors):
    gm, bob, _, _ = neighbors
    await bob("domain pay", to="Mira", amount=10, months=3)
    await bob("domain pay", to="Mira", amount=20, monthly=True)
    stopped = await bob("domain pay", to="Mira", amount=0, monthly=True)
    assert "Bob stops paying Mira 10 a month.\nBob stops paying Mira 20 a month." in stopped
    await confirm(gm, "turn close")
    await confirm(gm, "undo", entry=entry_of(stopped))
    await confirm(gm, "turn close")
    assert "Payment to Mira (2 of 3): −10" in await bob("report")
    assert await holds(bob, 970)


@pytest.mark.parametrize("months", [0, -1, 121])
async def test_a_number_of_months_out_of_range_is_refused(neighbors, months):
    _, bob, _, _ = neighbors
    assert refused(await bob("domain pay", to="Mira", amount=10, months=months), "from 1 to 120")
    assert "Payment" not in await bob("domain show")


async def test_a_payment_made_before_the_first_turn_counts_from_it(table):
    bob, _ = await realm(table, "Bob", "Mira")
    await table.gm("gm apply", effects="everyone: treasury 1000")
    await bob("domain pay", to="Mira", amount=10, months=1)
    await table.gm("turn open")
    await confirm(table.gm, "turn close")
    await confirm(table.gm, "turn close")
    assert await holds(bob, 990)


async def test_its_last_month_is_paid_once_across_an_undone_close_and_an_import(table, neighbors):
    gm, bob, _, _ = neighbors
    await bob("domain pay", to="Mira", amount=100, months=1)
    await confirm(gm, "undo", entry=entry_of(await confirm(gm, "turn close")))
    founder = table.seat("founder", table.new_server("Elsewhere")[1], manager=True)
    await founder("campaign import", file=("moved.json", json.dumps(await exported(gm)).encode()))
    await confirm(founder, "turn close")
    await confirm(founder, "turn close")
    assert "Treasury 900\n" in await founder("domain show", character="Bob")


@pytest.mark.parametrize("giver", ["Bob", "Mira"])
async def test_a_domains_next_holder_has_its_payments_without_their_notes(neighbors, giver):
    gm, bob, mira, dorn = neighbors
    await bob("domain pay", to="Mira", amount=5, note="Hush money")
    await bob("domain pay", to="Mira", amount=7, monthly=True, note="Hush again")
    await gm("domain give", character=giver, to="Dorn")
    ledger = await dorn("domain ledger")
    read = [(await dorn("domain show")).text, ledger.text, (await attachment(ledger, -1)).decode()]
    assert "7 a month" in read[0]
    assert "Hush" not in "\n".join(read) + await all_that_reaches(dorn)
    other_side = mira if giver == "Bob" else bob
    assert "Hush again" in await other_side("domain show")
    assert "Hush money" in await gm("domain ledger", character="Dorn")


async def test_a_characters_next_player_does_not_read_the_notes_either(table, neighbors):
    gm, bob, _, _ = neighbors
    await bob("domain pay", to="Mira", amount=7, monthly=True, note="Hush again")
    heir = table.seat("heir")
    await gm("character give", character="Bob", player=heir.actor)
    assert "Hush" not in (await heir("domain show")).text + await all_that_reaches(heir)
    assert "Hush again" in (await attachment(await bob("privacy export"))).decode()
