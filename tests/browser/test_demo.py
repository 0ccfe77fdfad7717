import asyncio
import re
import sys
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from bot.demo import welcome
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


@asynccontextmanager
async def served(page, *options):
    """The real command, which opens on the whole welcome card for every viewer. It is left with the GM."""
    demo = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "demo", *options, stdout=asyncio.subprocess.PIPE
    )
    try:
        url = re.search(r"http://127\.0\.0\.1\S+", (await demo.stdout.readline()).decode())[0]
        you = await Visitor(page).open(url)
        for following in ("Ana", "Ben", "GM"):
            await expect(you.cards.last.get_by_text(welcome.TITLE)).to_be_in_viewport(ratio=1)
            await expect(you.cards.last.get_by_text(welcome.TYPING)).to_be_in_viewport(ratio=1)
            await you.become(following)
        yield you
    finally:
        demo.terminate()
    assert welcome.TYPING in (await demo.stdout.read()).decode()
    assert await demo.wait() == 0


@pytest.mark.parametrize(("system", "effect"), [("demigod", "Reed pipes"), ("realm", "Palisade")])
async def test_the_welcome_card_leads_to_a_post_effects_the_map_and_a_battle(page, system, effect):
    async with served(page, "--system", system) as you:
        await you.become("Ben")
        await you.press("Hold")
        await you.write("I leap! [[Agility]]")
        await expect(you.cards.last).to_contain_text(re.compile("(Orin|Bob): .*Agility", re.DOTALL))
        await you.press("Play", on=welcome.TITLE)
        await you.press("Report")
        await expect(you.cards.last).to_contain_text(effect)
        await you.press("Map")
        await expect(you.cards.last.get_by_alt_text("A map of")).to_be_visible()
        await you.become("GM")
        await you.press("Fight the round")
        await expect(you.cards.filter(has_text="Round 1 is fought").last).to_contain_text("/36")


async def test_the_welcome_card_of_an_empty_server_plays_the_campaign_that_is_made(page):
    async with served(page, "--empty") as you:
        await you.command("campaign create", name="Olympus", system="demigod")
        await you.press("Play", on=welcome.TITLE)
        await you.sees("Setting up")
