"""A close is undone late. What was played since belongs to its own month."""

from tests.play.scenery import confirm, entry_of, exported, in_public, realm, refused


async def first_month(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("domain set", character="Bob", stats="population 500, resources 1000")
    await gm("project set", character="Bob", name="Wall", total=6, advance=1)
    await gm("turn open")
    return gm, bob, entry_of(await confirm(gm, "turn close"))


async def test_the_old_month_comes_out_as_it_would_have_and_the_new_one_goes_on(table):
    gm, bob, closed = await first_month(table)
    await gm("domain staff", character="Bob", role="levy", count=10, change="hire")
    await gm("domain expense", character="Bob", name="Feast", amount=300, once=True)
    await gm("project set", character="Bob", name="Wall", advance=2)
    await gm("gm damage", character="Bob", amount=9)
    table.dice.will_show(90, 80)
    await bob.press("Use fate", await bob("roll", what="Agility"))

    preview = await gm("undo", entry=closed)
    assert "What was played since (6 log entries) goes on hold" in preview
    assert "Bob's domain: treasury 5,500 → 0" in preview
    await gm.press("Confirm", preview)
    await gm("domain expense", character="Bob", name="Timber", amount=500, once=True)
    await gm("project set", character="Bob", name="Wall", advance=1)
    assert "Turn 2's play (6 entries) comes back" in await gm("turn close")
    assert "What was on hold is back: 6 log entries" in await gm.press("Confirm")

    report = await bob("report", turn=1)
    assert all(phrase in report for phrase in ("Timber", "Treasury 5,000", "2/6", "Fate 3/3"))
    assert not any(phrase in report for phrase in ("levy", "Feast"))
    sheet = await bob("sheet")
    assert all(phrase in sheet for phrase in ("Wounds 9/14", "Fate 2/3"))
    domain = await bob("domain show")
    assert all(phrase in domain for phrase in ("10 × levy", "Feast", "4/6"))


async def test_next_months_orders_tax_drafts_and_news_are_there_again(table):
    gm, bob, closed = await first_month(table)
    order = entry_of(await bob("orders", first="Scout the fen"))
    await bob("domain tax", rate=40)
    await gm("turn report", character="Bob", text="The fen is quiet.")
    await gm("turn news", text="A comet!")
    for _ in range(2):
        await confirm(gm, "undo", entry=closed)
        assert refused(await gm("undo", entry=order), "on hold")
        assert "comet" not in await gm("turn close")
        closed = entry_of(await gm.press("Confirm"))
    assert "Treasury 5,500" in await bob("report", turn=1)
    assert "Tax 40%" in await bob("domain show")
    assert "Scout the fen" in await gm("turn resolve")
    await confirm(gm, "turn close")
    assert "The fen is quiet." in await bob("report")
    assert "A comet!" in in_public(table.channel)
    await confirm(gm, "undo")
    await confirm(gm, "undo", entry=order)
    assert "No orders from Bob" in await gm("turn close")


async def test_the_ledger_stays_in_order_and_counts_an_edit_once(table):
    gm, bob, closed = await first_month(table)
    await gm("domain set", character="Bob", stats="treasury 6000")
    await confirm(gm, "turn close")
    await gm("domain expense", character="Bob", name="Feast", amount=300, once=True)
    await confirm(gm, "undo", entry=closed)
    await confirm(gm, "turn close")
    domain = await bob("domain show")
    assert "Treasury 6,000" in domain
    assert "Feast" not in domain
    await confirm(gm, "turn close")
    assert "Feast" in await bob("domain show")
    months = "Turn 2 · Net +5,500 · During the month +500 · Treasury 11,500\nTurn 1 · Net +5,500 · Treasury 5,500"
    assert months in await bob("domain ledger")


async def test_what_no_longer_fits_is_named(table):
    gm, bob, closed = await first_month(table)
    advanced = entry_of(await gm("project set", character="Bob", name="Wall", advance=2))
    await gm("npc add", name="Ogre", stats="S 60")
    await bob("domain tax", rate=40)
    await confirm(gm, "undo", entry=closed)
    await gm("project set", remove=True, character="Bob", name="Wall")
    await gm("npc add", name="Ogre", stats="S 70")
    before = await exported(gm)
    preview = await gm("turn close")
    assert all(phrase in preview for phrase in ("2 entries on hold will not fit", f"#{advanced}", "Ogre"))
    assert await exported(gm) == before
    again = await gm.press("Confirm", preview)
    assert all(phrase in again for phrase in ("back: 1 log entry", "no longer fit", f"#{advanced}", f"#{advanced + 1}"))
    assert "S 60" not in await gm("npc list")
    assert "40%" in await bob("domain show")


async def test_a_treasury_that_was_set_is_set_again_and_a_signed_change_moves_with_the_correction(table):
    gm, bob, closed = await first_month(table)
    await gm("domain set", character="Bob", stats="treasury +100")
    patched = entry_of(await gm("domain set", character="Bob", stats="treasury 5000"))
    await gm("domain set", character="Bob", stats="treasury -300")
    for name in ("Timber", "Nails"):
        await confirm(gm, "undo", entry=closed)
        await gm("domain expense", character="Bob", name=name, amount=400, once=True)
        closed = entry_of(await confirm(gm, "turn close"))
        assert "Treasury 4,700" in await bob("domain show")
    assert "Turn 1 · Net +4,700 · Treasury 4,700" in await bob("domain ledger")
    await confirm(gm, "undo", entry=patched)
    assert "Treasury 4,500" in await bob("domain show")


async def test_the_log_tells_set_aside_from_undone_and_the_turn_keeps_its_number(table):
    gm, bob, closed = await first_month(table)
    order = entry_of(await bob("orders", first="Scout the fen"))
    await confirm(gm, "undo", entry=closed)
    assert "on hold until the turn closes again" in await bob("log", entry=order)
    assert "undone by" in await bob("log", entry=closed)
    assert refused(await gm("turn open", number=14), "cannot be renumbered")


async def test_undoing_the_first_opening_says_that_the_set_aside_play_stays_undone(table):
    gm, bob, closed = await first_month(table)
    order = entry_of(await bob("orders", first="Scout the fen"))
    reopened = entry_of(await confirm(gm, "undo", entry=closed))
    preview = await gm("undo", entry=closed - 1)
    assert all(phrase in preview for phrase in ("(1 log entry) will never come back", "Bob's orders for turn 2"))
    done = await gm.press("Confirm", preview)
    assert f"What was on hold will now stay undone: #{order}" in done
    assert f"undone by #{reopened}" in await bob("log", entry=order)

    await confirm(gm, "undo", entry=entry_of(done))
    await confirm(gm, "undo", entry=reopened)
    assert "Scout the fen" in await gm("turn resolve")


async def test_undoing_the_first_opening_outright_promises_no_return(table):
    gm, bob, closed = await first_month(table)
    await bob("orders", first="Scout the fen")
    preview = await gm("undo", entry=closed - 1)
    assert "2 other entries will go with it" in preview
    assert "on hold" not in preview
    await confirm(gm, "undo", entry=entry_of(await gm.press("Confirm", preview)))
    assert "Scout the fen" in await gm("turn resolve")


async def test_a_treasury_set_by_hand_goes_with_the_slip_that_it_made_up_for_a_month_before(table):
    gm, bob, _ = await first_month(table)
    slip = entry_of(await gm("domain set", character="Bob", stats="treasury +1000"))
    await confirm(gm, "turn close")
    await gm("domain set", character="Bob", stats="treasury 11000")
    preview = await gm("undo", entry=slip)
    assert "1 other entry will go with it" in preview
    await gm.press("Confirm", preview)
    assert "Treasury 11,000" in await bob("domain show")


async def test_a_set_treasury_keeps_its_figure_when_the_first_close_is_brought_back(table):
    gm, bob, closed = await first_month(table)
    await gm("domain set", character="Bob", stats="treasury 6000")
    reopened = entry_of(await confirm(gm, "undo", entry=closed))
    cost = entry_of(await gm("domain expense", character="Bob", name="Timber", amount=400, once=True))
    for number in (entry_of(await confirm(gm, "turn close")), cost, reopened):
        await confirm(gm, "undo", entry=number)
    assert "Treasury 6,000" in await bob("domain show")
