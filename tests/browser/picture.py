"""Retakes the README's picture from the demo: `python -m tests.browser.picture`."""

import asyncio
import io
import shutil

from PIL import Image
from playwright.async_api import async_playwright

from bot.demo.stage import throwaway
from bot.demo.stories import STORIES
from tests.browser.visitor import QUIET, Visitor
from tests.manual.pages import DOCS

# Each column is one game, with the words that pick out its cards.
COLUMNS = (
    ("realm", ("yet to act",)),
    ("demigod", ("Kara: 3 successes", "Kara: 3 victories")),
    ("realm", ("Failure by 2 degrees", "Bob hits Goblin")),
    ("realm", ("Turn 1: Bob",)),
)


async def clear_the_news(player):
    """Read what waits, and open a fresh home card."""
    while "Open" in (inbox := await player("inbox")).buttons:
        await player.press("Open", inbox)
    await player("play")


async def column(page, system, phrases):
    async with throwaway() as table:
        *_, ben = await STORIES[system](table)
        await clear_the_news(ben)
        async with table.env.preview(table.channel, viewers=[ben.actor], layout="channel") as preview:
            await page.goto("about:blank")
            you = await Visitor(page).open(preview.url)
            return [Image.open(io.BytesIO(await you.cards.filter(has_text=each).last.screenshot())) for each in phrases]


async def main():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = await browser.new_page(viewport={"width": 360, "height": 1200})
        columns = [await column(page, *each) for each in COLUMNS]
    height = max(sum(card.height + 8 for card in cards) for cards in columns) + 16
    picture = Image.new("RGB", (360 * len(columns), height), columns[0][0].getpixel((355, 2)))
    for index, cards in enumerate(columns):
        top = 12
        for card in cards:
            picture.paste(card, (360 * index, top))
            top += card.height + 8
    picture.save(DOCS / "cards.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
