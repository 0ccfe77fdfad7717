from tests.play.history.test_leaving import mid_fight
from tests.play.scenery import attachment


async def test_the_chronicle_reads_on_a_phone_and_in_print_and_text_stays_text(table, page, tmp_path):
    bob, _, _ = await mid_fight(table)
    await bob("say", text="W" * 400 + " [click](javascript:alert(1))")
    file = tmp_path / "chronicle.html"
    file.write_bytes(await attachment(await table.gm("campaign chronicle", edition="gm")))
    fetched, dialogs = [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("dialog", lambda dialog: dialogs.append(dialog))
    await page.goto(file.as_uri())

    text = await page.inner_text("main")
    assert "For <script>alert(1)</script> Bob's eyes" in text
    assert "<img src=x onerror=alert(1)>" in text
    assert await page.locator("script, a[href^=javascript]").count() == 0
    assert (fetched, dialogs) == ([file.as_uri()], [])
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    assert await page.locator("img").evaluate("chart => chart.naturalWidth") > 0

    await page.emulate_media(media="print")
    assert not await page.locator("nav").is_visible()
    assert (await page.pdf()).startswith(b"%PDF")
