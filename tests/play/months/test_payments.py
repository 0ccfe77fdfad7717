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
    """Bob has 1,000 and Mira 7,777. Nobody has any income."""
    players = await realm(table, "Bob", "Mira", "Dorn")
    for name, coin in (("Bob", 1000), ("Mira", 7777), ("Dorn", 0)):
        await table.gm("domain set", character=name, stats=f"treasury {coin}")
    await table.gm("turn open")
    return table.gm, *players


async def holds(player, coin):
    return f"Treasury {coin:,}\n" in await player("domain show")


async def test_a_loan_is_in_both_ledgers_and_reaches_nobody_else(neighbors):
    _, bob, mira, dorn = neighbors
    paid = await bob("domain pay", to="Mira", amount=400, note="For the ferry")
    assert paid.private
    assert "leaves 600" in paid
    assert "A payment from Bob" in await mira("inbox")
    assert "Bob pays Mira 400\n“For the ferry”" in await mira("log")
    assert "Payment to Mira, turn 1: −400 · “For the ferry”" in await bob("domain ledger")
    assert "Payment from Bob,400,8177" in (await attachment(await mira("domain ledger"), -1)).decode()
    heard = await all_that_reaches(dorn)
    assert "ferry" not in heard
    assert "pays" not in heard


async def test_nobody_pays_more_than_they_have_or_from_anothers_purse(neighbors):
    _, bob, mira, dorn = neighbors
    too_much = await bob("domain pay", to="Mira", amount=1001)
    assert refused(too_much, "holds 1,000")
    assert "7,777" not in too_much
    assert refused(await bob("domain pay", to="Mira", amount=-5), "A payment")
    assert refused(await bob("domain pay", to="Bob", amount=5), "own domain")
    assert refused(await dorn("domain pay", to="Bob", amount=1), "is empty")
    assert refused(await dorn("domain pay", to="Dorn", amount=1, character="Mira"), "not your character")
    assert refused(await bob("domain pay", to="Mira", amount=0, monthly=True), "none to stop")
    assert await holds(bob, 1000)
    assert await holds(mira, 7777)


async def test_a_monthly_payment_is_made_while_there_is_coin_for_it(neighbors):
    gm, bob, mira, dorn = neighbors
    await bob("domain pay", to="Mira", amount=600, monthly=True)
    await bob("domain pay", to="Dorn", amount=150, monthly=True)
    assert "Payment to Mira: −600" in await bob("domain show")
    await confirm(gm, "turn close")
    assert "Payment from Bob: +600" in await mira("report")
    # Mira's forecast does not tell her that Bob is short.
    assert "Payment from Bob: +600" in await mira("domain show")
    assert "600 due, too little coin" in await bob("domain show")
    await confirm(gm, "turn close")
    assert "Payment from Bob (600 due, not paid)" in await mira("report")
    assert "Payment to Mira (600 due, too little coin)" in await bob("report")
    for player, coin in ((bob, 100), (mira, 8377), (dorn, 300)):
        assert await holds(player, coin)

    card = await bob("domain show")
    assert refused(await replay(mira, custom_id(card, "Stop")), "no monthly payment of yours")
    assert "Bob stops paying Mira 600 a month" in await bob.press("Stop", card, nth=0)
    await bob("domain pay", to="Dorn", amount=0, monthly=True)
    assert "Payment" not in await bob("domain show")


async def test_a_monthly_payment_gives_way_to_what_the_months_effects_cost(neighbors):
    gm, bob, mira, _ = neighbors
    await bob("domain pay", to="Mira", amount=600, monthly=True)
    await gm("gm apply", effects="Bob: treasury -500 for Ransom", turn=1)
    await confirm(gm, "turn close")
    assert "600 due, too little coin" in await bob("report")
    assert await holds(bob, 500)
    assert await holds(mira, 7777)


async def test_a_monthly_payment_goes_with_its_domain_and_names_no_secret_heir(neighbors, table):
    gm, bob, mira, dorn = neighbors
    await bob("domain pay", to="Mira", amount=100, monthly=True)
    await gm("npc add", name="Usurper", stats="WS 30")
    await gm("domain give", character="Bob", to="Usurper")
    await mira("character retire", character="Mira")
    assert refused(await dorn("domain pay", to="Mira", amount=1), "Mira")
    await confirm(gm, "turn close")
    hers = await mira("domain show", character="Mira")
    assert "Treasury 7,877" in hers
    assert "Usurper" not in hers
    await gm("domain give", character="Usurper", to="Bob")
    heir = table.seat("heir")
    await gm("character give", character="Bob", player=heir.actor)
    assert refused(await bob("domain pay", to="Dorn", amount=1, character="Bob"), "not your character")
    assert "stops paying Mira" in await heir.press("Stop", await heir("domain show"))


async def test_undoing_coin_that_has_been_spent_takes_the_payment_too(neighbors):
    gm, bob, mira, _ = neighbors
    grant = entry_of(await gm("domain set", character="Bob", stats="treasury +500"))
    await bob("domain pay", to="Mira", amount=1200)
    await confirm(gm, "undo", entry=grant)
    assert await holds(bob, 1000)
    assert await holds(mira, 7777)


@pytest.mark.parametrize(("fine", "left"), [(100, 100), (300, 700)])
async def test_a_payment_comes_back_after_a_corrected_close_only_if_it_can_be_met(neighbors, fine, left):
    gm, bob, mira, _ = neighbors
    close = entry_of(await confirm(gm, "turn close"))
    await bob("domain pay", to="Mira", amount=800)
    await confirm(gm, "undo", entry=close)
    await gm("domain expense", character="Bob", name="Fine", amount=fine, once=True)
    await confirm(gm, "turn close")
    assert await holds(bob, left)
    assert await holds(mira, 8777 - fine - left)


async def test_a_note_is_exported_and_then_erased_with_its_writer(neighbors):
    gm, bob, _, _ = neighbors
    await bob("domain pay", to="Mira", amount=1, note="Hush money")
    await gm("domain pay", character="Bob", to="Mira", amount=1, monthly=True, note="Hush again")
    assert [each["note"] for each in (await exported(gm))["rows"]["payments"]] == ["Hush money", "Hush again"]
    await bob.press((asked := await bob("privacy erase")).buttons[0], asked)
    assert "Hush" not in json.dumps(await exported(gm))
