"""A month is corrected after its close, and then that close is undone."""

from tests.play.history.test_undo_closes import first_month
from tests.play.scenery import attachment, confirm, entry_of, in_public, read_all


async def correct(gm):
    return entry_of(await gm("gm apply", effects="Bob: treasury -300 for Bribe; WP +3", turn=1, note="A toll."))


async def test_a_correction_is_named_and_kept_each_time_that_the_month_closes_again(table):
    gm, bob, closed = await first_month(table)
    correction = await correct(gm)
    for _ in range(2):
        await confirm(gm, "undo", entry=closed)
        preview = await gm("turn close")
        assert f"What you corrected in #{correction} is kept" in preview
        assert f"#{correction} corrects turn 1, and applies after this close" in preview
        assert "Bribe" in preview
        assert "will not fit" not in preview
        closed = entry_of(await gm.press("Confirm", preview))
        report = await bob("report", turn=1)
        assert all(phrase in report for phrase in ("Bribe", "Treasury 5,200", "A toll."))
        assert "Treasury 5,200" in await bob("domain show")
    await confirm(gm, "undo", entry=correction)
    assert "Bribe" not in await bob("report", turn=1)
    assert "Treasury 5,500" in await bob("domain show")


async def test_it_is_kept_on_top_of_new_prose_costs_and_effects(table):
    gm, bob, closed = await first_month(table)
    await correct(gm)
    await confirm(gm, "undo", entry=closed)
    await gm("turn report", character="Bob", text="A wet spring.")
    await gm("gm apply", effects="Bob: treasury -1000 for Flood", turn=1, note="The river rises.")
    await confirm(gm, "turn close")
    phrases = ("A wet spring.", "Flood", "The river rises.", "Bribe", "A toll.", "4,200")
    report = await read_all(bob, await bob("report", turn=1))
    chronicle = (await attachment(await bob("campaign chronicle", edition="player"))).decode()
    for phrase in phrases:
        assert phrase in report
        assert phrase in chronicle
    assert "Treasury 4,200" in await bob("domain show")


async def test_corrected_prose_is_kept_unless_newer_prose_is_written(table):
    gm, bob, closed = await first_month(table)
    correction = entry_of(await gm("turn report", character="Bob", turn=1, text="A dry spring."))
    await confirm(gm, "undo", entry=closed)
    preview = await gm("turn close")
    assert "The report's text for Bob" in preview
    closed = entry_of(await gm.press("Confirm", preview))
    assert "A dry spring." in await bob("report", turn=1)

    await confirm(gm, "undo", entry=closed)
    await gm("turn report", character="Bob", text="A wet spring.")
    preview = await gm("turn close")
    assert f"These will stay undone\n#{correction}" in preview
    await gm.press("Confirm", preview)
    assert "A wet spring." in await bob("report", turn=1)


async def test_a_correction_made_two_months_on_is_named_at_both_closes(table):
    gm, bob, closed = await first_month(table)
    await confirm(gm, "turn close")
    correction = await correct(gm)
    await confirm(gm, "undo", entry=closed)
    for when in ("when the month that you made it in is open again", "after this close"):
        preview = await gm("turn close")
        assert f"#{correction} corrects turn 1, and applies {when}" in preview
        await gm.press("Confirm", preview)
    assert "Bribe" in await bob("report", turn=1)
    assert "Treasury 10,700" in await bob("domain show")


async def test_the_second_close_posts_the_report_once_with_its_correction(table):
    gm, _, closed = await first_month(table)
    await correct(gm)
    await confirm(gm, "undo", entry=closed)
    await gm("campaign set", setting="reports", value="public")
    await confirm(gm, "turn close")
    posted = in_public(table.channel)
    assert posted.count("Turn 1: Bob") == 1
    assert "Treasury 5,200" in posted
