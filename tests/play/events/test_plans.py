"""What the GM must not forget: plans, plots, what an order names, and that the orders are in."""

from tests.play.house.pages import report
from tests.play.scenery import all_that_reaches, confirm, in_public, pinged, read_all, realm, refused


async def outcome(gm, **values):
    return await gm.fill(await gm.press("Outcome", await gm("turn resolve")), **values)


async def test_a_promise_of_month_two_is_in_front_of_the_gm_in_month_five(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("turn open", number=2)
    await bob("orders", first="Beg the baron")
    await outcome(gm, outcome="He agrees.", effects="remind in 3: The baron wants his favor, if Bob has > 1 left")
    assert "Planned for turn 5: Bob: The baron wants" in await gm("turn close")
    for _ in range(3):
        assert "favor" not in await gm("play")
        await confirm(gm, "turn close")
    promise = "Plan for turn 5: Bob: The baron wants his favor, if Bob has > 1 left"
    assert promise in await gm("play")
    assert promise in await gm("turn close")
    await bob("orders", first="Hunt")
    await mira("orders", first="Fish")
    card = await gm("turn resolve")
    assert promise in card
    assert promise not in await gm.press("Skip", card)

    plans = await gm.press("Plans", await gm("play"))
    assert "Put off until turn 6" in await gm.press("Put off", plans)
    assert refused(await gm.press("Put off", plans), "already")
    assert "favor" not in await gm("play")
    for _ in range(2):
        await confirm(gm, "turn close")
        home = await gm("play")
        assert promise.replace("turn 5", "turn 6") in home
    await gm.press("Done", await gm.press("Plans", home))
    assert "favor" not in await gm("play")
    await confirm(gm, "undo")
    assert "favor" in await gm("play")
    assert "favor" not in await all_that_reaches(bob) + (await bob("play")).text + await report(bob)


async def test_a_plan_is_kept_once_and_can_be_rewritten(table):
    await realm(table, "Bob")
    gm = table.gm
    assert "Planned for turn 1: Name the inn" in await gm("gm plan", text="Name the inn")
    assert "already" in await gm("gm plan", text="Name the inn")
    assert refused(await gm("gm plan", text="turn 5: the tax man"), "gives no turn")
    assert refused(await gm("gm plan", text="Late", turn=500), "The turn")
    await gm.fill(await gm.press("Edit", await gm("gm plan")), text="Burn the inn", turn="turn 4", character="Bob")
    plans = await gm("gm plan")
    assert "Turn 4 · Bob\nBurn the inn" in plans
    assert plans.buttons.count("Done") == 1


async def test_an_npcs_plot_advances_by_itself_and_comes_up_when_it_is_finished(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("npc add", name="Baron Hask", stats="WS 30")
    await gm("turn open")
    await gm("project set", character="Baron Hask", name="Coup", total=3, pace=2, done="Bob: WP -5")
    await confirm(gm, "turn close")
    assert "2/3 +2 a month" in await gm("gm plan")
    await gm("project set", character="Baron Hask", name="Coup", paused=True)
    await confirm(gm, "turn close")
    await gm("project set", character="Baron Hask", name="Coup", paused=False)
    assert "Coup" not in await gm("play")
    await confirm(gm, "turn close")
    assert "Plan for turn 4: Baron Hask: Coup is finished." in await gm("play")
    assert "Willpower 30 → 25" in await report(bob)
    assert "Coup" not in await all_that_reaches(bob)


async def test_an_orders_card_has_what_is_known_of_all_that_it_names(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("npc add", name="Baron Hask", stats="WS 30")
    await gm("gm note", character="Baron Hask", text="Is a vampire.")
    await gm("project set", character="Baron Hask", name="Coup", total=9, pace=1)
    await gm("gm plan", text="Owes 600", character="Bob", turn=8)
    await gm("place set", name="Blackfen", truth="The crypt is here.")
    await gm("turn open")
    await mira("orders", first="Dine")
    await outcome(gm, outcome="The soup is cold. Hask swears to lend you fifty men. It rains on Blackfen.")
    await confirm(gm, "turn close")
    await bob("orders", first="Wander")
    long = "You wander far. " * 240 + "You find a key."
    await outcome(gm, outcome=long)
    await confirm(gm, "turn close")
    await bob("orders", first="Follow the baron into blackfen")
    card = await gm("turn resolve")
    assert "Outcome" in card.buttons
    read = await read_all(gm, card)
    assert "Notes on Baron Hask: Is a vampire." in read
    assert "The crypt is here." in read
    assert "2/9 +1 a month (Baron Hask)" in read
    assert "Plan for turn 8: Bob: Owes 600" in read
    assert "Turn 1, Mira: Hask swears to lend you fifty men. It rains on Blackfen." in read
    assert read.count("far.") == 240
    assert "You find a key." in read


async def test_the_gm_is_told_once_when_the_last_orders_are_in(table):
    bob, mira = await realm(table, "Bob", "Mira")
    await table.gm("turn open")
    await bob("orders", first="Hunt")
    before = len(pinged(table))
    assert "Everyone has sent" not in in_public(table.channel)
    await mira("orders", first="Fish")
    await mira("orders", first="Sleep")
    assert in_public(table.channel).count("Everyone has sent orders for turn 1.") == 1
    assert pinged(table)[before:] == [table.gm.actor.id]


async def test_plans_move_with_a_renumbered_turn_and_a_retired_npcs_plot_stands_still(table):
    await realm(table, "Bob")
    gm = table.gm
    await gm("npc add", name="Baron", stats="WS 30")
    await gm("turn open")
    await gm("gm apply", effects="Bob: remind in 3: Soon")
    await gm("gm plan", text="Later", turn=30)
    await gm("project set", character="Baron", name="Coup", total=1, pace=1)
    await gm("turn open", number=20)
    assert "Turn 23 · Bob\nSoon\nTurn 30\nLater" in await gm("gm plan")
    await gm("character retire", character="Baron")
    assert "Coup" not in await gm("turn close")
