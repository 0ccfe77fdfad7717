from playwright.async_api import expect

from tests.play.history.test_leaving import mid_fight
from tests.play.places.test_exploring import begin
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


async def test_the_map_fits_a_phone_and_a_spoiler_is_covered_until_it_is_tapped(table, page, tmp_path):
    gm, bob, _, _ = await begin(table)
    await gm("gm apply", effects="Bob: reveal Blackfen: Lights move there")
    await bob("say", text="The reeve is ||a spy||.")
    file = tmp_path / "chronicle.html"
    file.write_bytes(await attachment(await bob("campaign chronicle", edition="player")))
    await page.goto(file.as_uri())

    assert await page.get_by_alt_text("A map of 2 places").evaluate("map => map.naturalWidth") > 0
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    spoiler = page.get_by_text("a spy", exact=True)
    await expect(spoiler).to_have_css("color", "rgba(0, 0, 0, 0)")
    await spoiler.click()
    await expect(spoiler).not_to_have_css("color", "rgba(0, 0, 0, 0)")
