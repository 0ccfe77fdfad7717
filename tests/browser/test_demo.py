import asyncio
import re
import sys

import pytest

from tests.browser.visitor import Visitor


async def test_the_first_night_in_the_browser(table, page):
    people = [table.gm, table.seat("Ana"), table.seat("Ben")]
    async with table.env.preview(table.channel, viewers=[each.actor for each in people], layout="channel") as preview:
        you = await Visitor(page).open(preview.url)
        await you.command("campaign create", name="Olympus", system="demigod")
        await you.become("Ana")
        await you.press("Make a character")
        await you.fill("Kara", "might 4, wits 3")
        await you.press("Propose abilities")
        await you.fill("Storm Call: I call down lightning")
        await table.restart()
        await preview.refresh()
        await page.reload()
        await you.become("Ben")
        await you.press("Tier 2")
        await you.sees("Only a GM")
        await you.become("GM")
        await you.press("Tier 2")
        await you.become("Ana")
        await you.press("Buy ranks")
        await you.fill("Storm Call 1")
        table.dice.will_show(9, 8, 6, 5, 1)
        await you.command("roll", what="Might + Storm Call")
        await you.sees("Kara: 3 successes")

        await you.become("GM")
        await you.command("campaign archive")
        await you.command("campaign create", name="The Marches", system="realm")
        await you.command("turn open")
        await you.become("Ben")
        await you.command("character create", name="Bob", stats="Ag 30")
        table.dice.will_show(70)
        await you.command("roll", what="Agility", modifier=20)
        await you.sees("70 vs 50")
        await you.press("Send orders")
        await you.fill("Dig a well")
        await you.become("GM")
        await you.command("turn report", character="Bob", text="The well is dry.")
        await you.press("Preview the close")
        await you.press("Confirm")
        await you.become("Ben")
        await you.press("Read my report")
        await you.sees("The well is dry.")
        await you.become("Ana")
        await you.press("Read my report")
        await you.sees("There is no report for you")
        await you.does_not_see("The well is dry.")


@pytest.mark.parametrize(
    ("system", "button", "then"),
    [("demigod", "Give tiers", "Silver Tongue"), ("realm", "Rule on it", "The Curse on Mira")],
)
async def test_the_command_serves_a_campaign_under_way(page, system, button, then):
    command = [sys.executable, "-m", "bot", "demo", "--system", system]
    demo = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        url = re.search(r"http://127\.0\.0\.1\S+", (await demo.stdout.readline()).decode())[0]
        you = await Visitor(page).open(url)
        await you.press(button)
        await page.get_by_text(then).last.wait_for()
    finally:
        demo.terminate()
    assert await demo.wait() == 0
