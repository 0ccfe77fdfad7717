import asyncio
import re
import sys
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from bot.demo import guide, welcome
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
        # The option with suggestions goes last, since their arrival shuts the list of other options.
        await you.command("roll", modifier=20, what="Agility")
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
    """A visitor who has opened the link that the real command prints."""
    demo = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "demo", *options, stdout=asyncio.subprocess.PIPE
    )
    try:
        url = re.search(r"http://127\.0\.0\.1\S+", (await demo.stdout.readline()).decode())[0]
        yield await Visitor(page).open(url)
    finally:
        demo.terminate()
    assert welcome.TYPING in (await demo.stdout.read()).decode()
    assert await demo.wait() == 0


async def read_the_guide(you):
    """The words of the last card, all of which must be on the screen without scrolling."""
    await expect(you.cards.last).to_be_in_viewport(ratio=0.99)
    return await you.cards.last.inner_text()


async def do_as_told(you):
    """Make the one move that the guide asks for. A button must be on the screen, unless it says to scroll."""
    told = re.search(
        r"As (\w+), (?:press (.+) (?:above|below)( \(scroll up\))?\.|send this in the message box:\s+(.+))",
        await read_the_guide(you),
    )
    who, label, scrolls, post = told.groups()
    if who != await you.page.locator("#viewer-picker option:checked").inner_text():
        await you.become(who)
        assert told[0] in await read_the_guide(you)
    if post:
        await you.write(post)
    else:
        button = you.cards.get_by_role("button", name=label, exact=True).last
        if scrolls:
            await button.scroll_into_view_if_needed()
        await expect(button).to_be_in_viewport(ratio=0.99)
        await you.press(label)


# Each game's welcome, and what the bot itself says of the roll, the GM's ruling and the event's effect.
TOURS = {
    "demigod": ("month 2.*scene The Storm Cliff", "to Cultist 1's", "Sea Speech is Tier 2", "Black pearl"),
    "realm": ("month 2.*scene Ambush at the Ford", "Weapon Skill 45", "approved Dorn", "Grain"),
    "custom": ("a custom game.*Kingdom.*Summer 1200", r"Isolde: \d+", "approved Maud", "Provinces 2 → 3"),
}


@pytest.mark.parametrize("system", TOURS)
async def test_a_visitor_who_does_only_as_told_rolls_rules_answers_an_event_and_closes_a_month(page, system):
    opening, roll, ruling, effect = TOURS[system]
    async with served(page, "--system", system) as you:
        assert re.search(opening, await read_the_guide(you), re.DOTALL)
        assert "custom" in await read_the_guide(you)
        await do_as_told(you)
        await do_as_told(you)
        await expect(you.cards.filter(has_text=re.compile(roll)).last).to_be_in_viewport()
        while guide.FINISHED not in (told := await read_the_guide(you)):
            assert you.taps < 15, "The tour is too long, or goes in a circle"
            await do_as_told(you)
            await expect(you.cards.last).not_to_have_text(told, use_inner_text=True)
        await you.sees(ruling)
        await expect(you.cards.nth(-2)).to_contain_text(re.compile(f"Turn 2.*{effect}", re.DOTALL))
        assert you.work() == (0, 0)


async def test_the_guide_waits_for_a_visitor_who_strays_and_lets_them_skip_to_the_map_and_a_battle(page):
    async with served(page) as you:
        await do_as_told(you)
        for stray in ("Hello?", "Stop! [[attack Nobody]]"):
            await you.write(stray)
            assert "1 of 5" in await read_the_guide(you)
        await do_as_told(you)
        await do_as_told(you)
        await you.press("Tier 2")
        await you.sees("Only a GM")
        assert "As GM, press Tier 2" in await read_the_guide(you)
        while guide.FINISHED not in await read_the_guide(you):
            await you.press(guide.SKIP)
        await you.press(guide.MORE)

        await you.become("Ben")
        await you.press("Play", on="The map: as Ben, Play › Map.")
        await you.press("Map")
        await expect(you.cards.last.get_by_alt_text("A map of")).to_be_in_viewport()
        await you.become("GM")
        await you.press("Play", on="as GM, Play › Battle › Fight the round.")
        await expect(you.cards.last).to_contain_text("Children of Thunder")
        await expect(you.cards.last).to_be_in_viewport(ratio=0.5)
        await you.press("Battle")
        await you.press("Fight the round")
        await expect(you.cards.filter(has_text="Round 1 is fought").last).to_contain_text("/36")


async def test_the_welcome_card_of_an_empty_server_plays_the_campaign_that_is_made(page):
    async with served(page, "--empty") as you:
        assert welcome.TYPING in await read_the_guide(you)
        await you.command("campaign create", name="Olympus", system="demigod")
        await you.press("Play", on=welcome.TITLE)
        await you.sees("Setting up")
