"""What a year of play runs into: coin between closes, a death in mid-month, and the same order again."""

from tests.play.scenery import confirm, demigods, entry_of, in_public, realm, refused


async def lords(table):
    players = await realm(table, "Bob", "Eve")
    await table.gm("gm apply", effects="everyone: population 100, treasury 1000")
    await table.gm("turn open")
    return players


async def outcome(gm, **typed):
    return await gm.fill(await gm.press("Outcome", await gm("turn resolve")), **typed)


async def test_a_report_names_the_coin_that_moved_during_the_month(table):
    bob, _ = await lords(table)
    await table.gm("gm apply", effects="Bob: treasury +500 for Loot")
    await bob("domain pay", to="Eve", amount=77)
    closed = await confirm(table.gm, "turn close")
    assert "Coin during the month: Loot +500; Payment to Eve −77." in await bob("report")
    assert "Turn 2 has a new deadline" in await table.gm.fill(await table.gm.press("Deadline", closed))


async def test_a_public_report_does_not_say_who_paid_whom(table):
    bob, eve = await lords(table)
    await table.gm("campaign set", setting="reports", value="public")
    await bob("domain pay", to="Eve", amount=77)
    await bob("domain pay", to="Eve", amount=10, monthly=True)
    assert "everyone will read" in await table.gm("gm apply", note="Psst", character="Bob", turn=1)
    await confirm(table.gm, "turn close")
    read = in_public(table.channel) + (await eve("report", character="Bob")).text
    assert "Private dealings: −10" in read
    assert "Payment" not in read


async def test_an_heir_takes_up_untouched_orders_and_the_dead_found_no_domain(table):
    (bob, _), gm = await lords(table), table.gm
    await bob("orders", first="Build a shrine")
    await gm("character retire", character="Bob")
    await bob("character create", name="Erik")
    await gm("character approve", character="Erik")
    assert "⚠ Bob is retired" in await gm("turn resolve")
    assert "takes up 1 order" in await gm("domain give", character="Bob", to="Erik")
    assert refused(await gm("domain set", character="Bob", stats="population 50"), "Bob is retired")
    await outcome(gm, outcome="It rises.", effects="population +50")
    await confirm(gm, "turn close")
    assert "100 → 150" in await bob("report", character="Erik")


async def test_a_standing_orders_outcome_is_repeated_with_one_tap(table):
    (bob, _), gm = await lords(table), table.gm
    await bob("orders", standing=True, both="Drill")
    assert "Same as last month" not in (await gm("turn resolve")).buttons
    await outcome(gm, outcome="They march well.", effects="levy +2")
    await confirm(gm, "turn close")
    assert "are resolved" in await gm.press("Same as last month", await gm("turn resolve"))
    await confirm(gm, "turn close")
    report = await bob("report")
    assert all(each in report for each in ("Turn 2", "They march well.", "2 → 4"))


async def test_the_close_warns_of_a_battle_that_is_not_settled(table):
    await lords(table)
    await table.gm("battle start", name="Greyhill", attackers="Raiders: 9 levy", defenders="Bandits: 9 levy")
    assert "until /battle end settles Greyhill" in await table.gm("turn close")


async def test_an_order_says_what_its_project_will_give(table):
    (bob, _), gm = await lords(table), table.gm
    await bob("orders", both="Build a mill")

    async def project(**typed):
        return await gm.fill(await gm.press("Project", await gm("turn resolve")), name="Mill", advance="1", **typed)

    assert refused(await project(total="2", done="populaton +5"), "populaton")
    assert refused(await project(total="2", done="Eve: levy +5"), "its owner's")
    card = await project(total="2", done='holding Mill: income 300\nitem "Stone, heavy"')
    await outcome(gm, outcome="The footings are dug.")
    assert "When it is finished: hold Mill, with income 300 a month; gain Stone, heavy, as plain gear" in card
    await confirm(gm, "turn close")
    assert "income" not in (await bob("report")).text + (await bob("log")).text
    await bob("orders", both="Finish the mill")
    await project()
    close = await confirm(gm, "turn close")
    await confirm(gm, "undo", entry=entry_of(close))
    await confirm(gm, "turn close")
    report = await bob("report")
    assert all(each in report for each in ("Gains the holding Mill", "Stone, heavy"))


async def test_an_order_cures_a_curse_and_the_close_recalls_a_task(table):
    [kara], gm = await demigods(table, "Kara"), table.gm
    await gm("gm goal", target="Kara", goal="Wither", kind="curse", threshold=5, victories=3)
    await gm("task set", name="Bones", total=8)
    await gm("turn open")
    await kara("orders", both="Seek a cure")
    assert "Wither 3/5" in await gm("turn resolve")
    await outcome(gm, outcome="It lifts.", effects="lose wither")
    assert "/task release" not in await gm("turn close")
    table.dice.will_show(8, 2, 2)
    await kara("task attempt", name="Bones", using="Wits")
    assert "another attempt at Bones" in await gm("turn close")
    assert "Wither" in await kara("sheet")
    await confirm(gm, "turn close")
    sheet = await kara("sheet")
    assert "Wither" not in sheet
    assert "0 spent, and level 2 comes at 200" in sheet
    await gm("gm call", what="Wits")
    assert "Waiting on players for 1 thing" in await gm("play")
