"""Effects and reports when a domain changes hands, a closed month is corrected, or a close is made again."""

from tests.play.months.test_effects import lords, resolve, says
from tests.play.scenery import all_that_reaches, confirm, decide, entry_of, from_more, join, refused


async def test_what_was_to_befall_a_domain_goes_with_it(table):
    gm, (bob, _) = table.gm, await lords(table)
    dorn = await join(table, "Dorn", "WS 30")
    await gm("gm apply", effects="Bob: resource Tin 20")
    await bob("orders", both="Raid")
    await resolve(gm, "WP +1, treasury +500 for Loot; Tin +5")
    await gm("gm apply", effects="Bob, Mira: population +10; holding Inn: income 5", turn=1, months=2)
    given = await gm("domain give", character="Bob", to="Dorn")
    assert "Dorn: add 500 to the treasury (Loot)" in given
    assert "Loot" not in await all_that_reaches(dorn) + await all_that_reaches(bob)

    await confirm(gm, "undo", entry=entry_of(given))
    assert "Bob and Mira: add 10 to population" in await from_more(gm, "Plans")
    await gm("domain give", character="Bob", to="Dorn")
    await confirm(gm, "turn close")
    assert "has no domain" in await bob("domain show")
    assert "Willpower 30 → 31" in await bob("report")
    assert says(await dorn("domain show"), "Treasury 2,510", "Population 110", "Tin 25", "Holdings: Inn")
    await gm("domain give", character="Dorn", to="Bob")
    assert refused(await gm("gm apply", effects="Dorn: treasury +5", turn=1), "passed on since turn 1")
    assert "Gains a domain" in await gm("gm apply", effects="Dorn: treasury +5")


async def test_a_report_says_when_the_ledger_has_been_corrected_under_it(table):
    gm, (bob, mira) = table.gm, await lords(table)
    gift = await gm("gm apply", effects="Mira: treasury +50")
    await bob("domain pay", to="Mira", amount=10, monthly=True)
    for _ in range(2):
        await confirm(gm, "turn close")
    for typed in ("treasury 1500", "gold -10%"):
        assert refused(await gm("gm apply", effects=f"Bob: {typed}", turn=1), "then or now")
    oak = await gm("gm apply", effects="Bob: treasury -300 for Oak", turn=1)
    first = await bob("report", turn=1)
    assert "Net +690 · Treasury 1,690" in first
    assert "Oak: −300" in first
    assert "ledger" not in first
    assert says(await bob("report", turn=2), "Treasury 2,980", "now ends this month at 2,680")
    assert "ledger" not in await mira("report", turn=2)

    await confirm(gm, "undo", entry=entry_of(oak))
    assert "ledger" not in await bob("report", turn=2)
    await confirm(gm, "undo", entry=entry_of(gift))
    assert says(await mira("report", turn=1), "Treasury 2,060", "now ends this month at 2,010")


async def test_later_play_with_what_an_effect_gave_comes_back_after_a_second_close(table):
    gm, (bob, _) = table.gm, await lords(table)
    dorn = await join(table, "Dorn", "WS 30")
    await bob("orders", both="Build")
    await resolve(gm, "item Gem; item Arrow x5; project Wall 0/4; holding Inn: income 5\nDorn: population 10")
    close = await confirm(gm, "turn close")
    await bob("item give", item="Gem", to="Mira")
    await gm("gm apply", effects="Bob: project Wall +1; holding Inn: income +2; lose Arrow x2\nDorn: levy +3")
    for _ in range(2):
        await confirm(gm, "undo", entry=entry_of(close))
        close = await confirm(gm, "turn close")
        assert "no longer fit" not in close
    assert says(await bob("domain show"), "1/4", "Inn income: +7")
    assert "Arrow ×3" in await bob("sheet")
    assert "Gem" in await gm("sheet", character="Mira")
    assert "3 × levy" in await dorn("domain show")


async def test_using_the_last_of_a_stack_does_not_take_those_that_a_correction_added(table):
    gm, (bob, _) = table.gm, await lords(table)
    await gm("gm apply", effects="Bob: item Arrow x2")
    close = await confirm(gm, "turn close")
    await gm("gm apply", effects="Bob: lose Arrow x2")
    await confirm(gm, "undo", entry=entry_of(close))
    await gm("gm apply", effects="Bob: item Arrow x10")
    assert "no longer fit" in await confirm(gm, "turn close")
    assert "Arrow ×12" in await bob("sheet")


async def test_a_wound_at_the_close_comes_after_the_months_healing(table):
    gm, (bob, _) = table.gm, await lords(table)
    await gm("gm apply", effects="Bob: wounds -5")
    await gm("gm apply", effects="Bob: wounds -2", turn=1)
    await confirm(gm, "turn close")
    report = (await bob("report")).text
    assert "Wounds 14 → 12" in report
    assert "14/14" not in report


async def test_healing_that_was_scheduled_does_not_raise_the_dead(table):
    gm, _ = table.gm, await lords(table)
    await gm("gm apply", effects="Mira: wounds 5", turn=1)
    await gm("gm damage", character="Mira", amount=60)
    table.dice.will_show(10)
    await gm("gm damage", character="Mira", amount=60)
    await gm.press("Confirm", await decide(gm, "Choose", "Accept death"))
    assert "Mira is dead, and that would bring them back" in await confirm(gm, "turn close")
    assert "dead" in (await gm("sheet", character="Mira")).text.lower()
