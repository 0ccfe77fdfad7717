"""The month goes on for a player who is away: standing orders, and rolls that the GM makes."""

import json

from tests.play.scenery import (
    all_that_reaches,
    confirm,
    demigods,
    entry_of,
    exported,
    from_more,
    latest,
    pinged,
    realm,
    refused,
)


async def test_standing_orders_fill_any_month_with_none(table):
    gm, (bob, mira) = table.gm, await realm(table, "Bob", "Mira")
    await bob.fill(await bob("orders", standing=True), first="Drill", second="Patrol", champion="Hugh")
    assert "Second action, by Hugh: Patrol" in await bob("orders", standing=True)
    await gm("turn open", deadline="2d")
    assert "Sent: Bob (as every month)\nNot yet: Mira" in latest(mira, "Orders for turn 1")
    assert "no orders" not in await bob("inbox")
    await mira("orders", both="Study")
    card = await gm.fill(await gm.press("Outcome", await gm("turn resolve")), outcome="Learned")
    assert "First action (as every month): Drill" in card
    await gm.fill(await gm.press("Outcome", card), outcome="They march in step")
    assert refused(await bob("orders", first="Hunt"), "begun to resolve")
    await confirm(gm, "turn close")
    assert "First action (as every month): Drill" in await bob("report")

    sent = await bob("orders", first="Hunt")
    assert "Patrol" not in sent
    assert "standing" not in sent
    assert "(as every month): Drill" in await bob("orders", withdraw=True)
    await bob.press("Clear", await bob("orders", standing=True))
    assert "Not yet: Bob, Mira" in await from_more(gm, "Turn")
    assert refused(await bob("orders", standing=True, withdraw=True), "no standing orders")
    assert "Drill" not in await all_that_reaches(mira)


async def test_orders_sent_over_standing_ones_outlast_a_corrected_close(table):
    gm, (bob, mira) = table.gm, await realm(table, "Bob", "Mira")
    await gm("turn open")
    await bob("orders", standing=True, both="Drill")
    await mira("orders", standing=True, both="Study")
    close = entry_of(await confirm(gm, "turn close"))
    await bob("orders", both="Hunt")
    await gm.fill(await gm.press("Outcome", await gm.press("Skip", await gm("turn resolve"))), outcome="A new spell")
    await confirm(gm, "undo", entry=close)
    await confirm(gm, "turn close")
    assert "Both actions: Hunt" in await gm("report", character="Bob", turn=2)
    assert "(as every month): Study\nA new spell" in await gm("report", character="Mira", turn=2)


async def test_standing_orders_end_with_a_handover_a_retirement_or_erasure(table):
    gm, (bob, mira, dorn) = table.gm, await realm(table, "Bob", "Mira", "Dorn")
    for player, text in ((bob, "Drill"), (mira, "Study"), (dorn, "Plot treason")):
        await player("orders", standing=True, both=text)
    await gm("character give", character="Bob", player=table.seat("heir").actor)
    await mira("character retire", character="Mira")
    await gm("turn open")
    assert "Sent: Dorn (as every month)\nNot yet: Bob" in await from_more(gm, "Turn")
    await dorn.press((asked := await dorn("privacy erase")).buttons[0], asked)
    assert "treason" not in json.dumps(await exported(gm))


async def test_the_gm_rolls_for_them_and_fate_stays_open_until_the_close(table):
    gm, (bob, mira) = table.gm, await realm(table, "Bob", "Mira")
    await gm("turn open")
    await bob("orders", both="Climb the tor")
    table.dice.will_show(90)
    card = await gm.fill(await gm.press("Roll for them", await gm("turn resolve")), what="Agility")
    assert "→ Agility: Failure by 4 degrees, 90 vs 50" in card
    await gm.fill(await gm.press("Outcome", card), outcome="He falls")
    assert "The GM has rolled for Bob" in await bob("inbox")
    table.dice.will_show(5, 20)
    await bob("roll", what="Strength")
    assert "20 vs 50" in await bob("fate use", entry=entry_of(card))
    assert "Success by 3 degrees" in await gm("turn resolve")
    assert "90 vs 50" not in await all_that_reaches(mira)

    await gm.fill(await gm.press("Call a roll"), what="Toughness")
    table.dice.will_show(99)
    late = await gm.press("Roll for them")
    assert "99 vs 62" in late
    await confirm(gm, "turn close")
    assert "its turn has ended" in await bob("fate use", entry=entry_of(late))


async def test_the_order_card_gives_what_the_gm_would_look_up(table):
    gm, (kara,) = table.gm, await demigods(table, "Kara")
    await gm("domain set", character="Kara", stats="population 100, treasury 250")
    await gm("turn open")
    await kara("orders", standing=True, both="Seek the oracle")
    table.dice.will_show(8, 8, 8, 2, 2)
    card = await gm.fill(await gm.press("Roll for them", await gm("turn resolve")), what="Wits")
    assert "3 successes" in card
    await gm.fill(await gm.press("Outcome", card), outcome="She speaks of a crown. " + "And more. " * 50)
    await confirm(gm, "turn close")
    card = await gm("turn resolve")
    for phrase in ("Treasury 1,250 · +1,000 expected this turn", "Might 4", "She speaks of a crown."):
        assert phrase in card
    above_the_buttons, _, last_month = card.text.partition("Last month")
    assert len(above_the_buttons) < 350
    assert last_month.count("And more.") == 50


async def test_rolls_for_them_ping_once_when_the_gm_has_finished_or_stopped(table):
    gm, (bob, mira) = table.gm, await realm(table, "Bob", "Mira")
    await gm("turn open")
    await bob("orders", first="Climb", second="Swim")
    before = len(pinged(table))
    for face in (11, 22):
        assert pinged(table)[before:] == []
        table.dice.will_show(face)
        card = await gm.fill(await gm.press("Roll for them", await gm("turn resolve")), what="Agility")
        await gm.fill(await gm.press("Outcome", card), outcome="Done")
    assert pinged(table)[before:] == [bob.actor.id]
    opened = await bob.press("Open")
    assert "11 vs 30" in opened
    assert "22 vs 30" in opened

    await mira("orders", first="Ride")
    assert pinged(table)[before:] == [bob.actor.id, gm.actor.id]
    before = len(pinged(table))
    table.dice.will_show(33)
    await gm.fill(await gm.press("Roll for them", await gm("turn resolve")), what="Agility")
    await table.restart()
    assert pinged(table)[before:] == []
    await table.env.advance_time(16 * 60)
    assert pinged(table)[before:] == [mira.actor.id]

    table.dice.will_show(44)
    await gm.fill(await gm.press("Roll for them", await gm("turn resolve")), what="Strength")
    assert "44 vs 34" in await mira.press("Open", await mira("inbox"))
    await table.env.advance_time(16 * 60)
    assert pinged(table)[before:] == [mira.actor.id]


async def test_a_player_with_standing_orders_is_not_reminded_until_they_clear_them(table):
    gm, (bob, mira, dorn) = table.gm, await realm(table, "Bob", "Mira", "Dorn")
    await bob("orders", standing=True, both="Drill")
    await gm("turn open", deadline="4d")
    await mira("orders", standing=True, both="Study")
    await dorn("orders", standing=True, both="Mine")
    await dorn("orders", standing=True, withdraw=True)
    before = len(pinged(table))
    await table.env.advance_time(73 * 3600)
    assert pinged(table)[before:] == [dorn.actor.id]
    await table.env.advance_time(24 * 3600)
    assert "No orders yet from Dorn." in latest(gm, "has come")
