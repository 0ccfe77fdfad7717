from tests.play.scenery import confirm, realm, refused


async def test_the_preview_warns_of_what_a_gm_would_miss(table):
    gm, (bob, _) = table.gm, await realm(table, "Bob", "Mira")
    await gm("domain set", character="Bob", stats="population 20, tax 60")
    await gm("domain set", character="Mira", stats="population 20, treasury 9000")
    await gm("domain staff", character="Bob", role="levy", count=11)
    for role in ("levy", "mason"):
        await gm("domain staff", character="Mira", role=role, count=10)
    await gm("turn open")
    preview = await gm("turn close")
    assert "⚠ Bob: ends the month 420 in debt; prosperity falls from 100 to 98; 11 troops but 10 workers." in preview
    assert "⚠ Mira" not in preview
    await bob("domain tax", rate=50)
    assert "prosperity falls" not in await gm("turn close")


async def test_a_stalled_project_is_warned_of_until_it_is_paused_or_moves(table):
    gm, (bob,) = table.gm, await realm(table, "Bob")
    await gm("domain set", character="Bob", stats="treasury 1000")
    await gm("turn open")
    await gm("project set", character="Bob", name="Mill", total=2, cost=100)
    assert "has not moved" not in await gm("turn close")
    await gm.press("Confirm")
    assert "Mill costs 100 a month and has not moved" in await gm("turn close")

    assert "0/2 paused" in await gm("project set", character="Bob", name="Mill", paused=True)
    assert "has not moved" not in await gm("turn close")
    await confirm(gm, "turn close")
    report = await bob("report")
    assert "0/2 paused" in report
    assert "Treasury 900" in report

    assert "paused" not in await gm("project set", character="Bob", name="Mill", advance=1)
    preview = await gm("turn close")
    assert "Treasury 800" in preview
    assert "has not moved" not in preview
    assert refused(await gm("project set", character="Bob", name="Mill", advance=1, paused=True), "is finished")
