"""Retakes the README's picture from the demo: `python -m tests.browser.picture`."""

import asyncio
import io
import shutil

from PIL import Image
from playwright.async_api import async_playwright

from bot.demo import stories, tours
from bot.demo.stage import throwaway
from tests.browser.visitor import QUIET, Visitor
from tests.manual.pages import DOCS

WIDTH, MARGIN = 360, 12
NARRATION = "The goblin finds its feet, and lowers its spear."
POST = "I duck under the point and come up swinging. [[attack Goblin 2]]"
EVENT = "Refugees from the burned valley are at your gate, and the snows are a week away."
CHOICES = "Let them in: population +80; treasury -200 for Grain | Turn them away: prosperity -3"


async def photograph(page, table, player, count):
    """The last few messages in the channel, as the player sees them."""
    async with table.env.preview(table.channel, viewers=[player.actor], layout="channel") as preview:
        await page.goto("about:blank")
        you = await Visitor(page).open(preview.url)
        shots = [Image.open(io.BytesIO(await you.cards.nth(index).screenshot())) for index in range(-count, 0)]
    # The page casts a shadow on their left edge, and the message box touches the last one.
    return [shot.crop((14, 0, shot.width, shot.height - 2)) for shot in shots]


async def play(page, table):
    """Play on from the Realm story, and return a column of cards each for a post, an event and the month's report."""
    gm, _, ben = await stories.realm(table)
    await tours.read_the_news(ben)
    await stories.tap(gm, "Next round")
    await gm.write(NARRATION)
    table.dice.will_show(23, 7)
    await ben.write(POST)
    post = await photograph(page, table, ben, 3)

    await gm("gm event", text=EVENT, choices=CHOICES, character="Bob")
    await ben.press("Open")
    event = await photograph(page, table, ben, 1)
    await ben.press("Let them in")
    event += await photograph(page, table, ben, 1)

    await gm("turn report", character="Bob", text="The newcomers say that an army is behind them.")
    await gm.press("Confirm", await gm("turn close"))
    await ben.press("Read my report")
    return [post, event, await photograph(page, table, ben, 1)]


async def main():
    async with async_playwright() as playwright, throwaway() as table:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        columns = await play(await browser.new_page(viewport={"width": WIDTH, "height": 1600}), table)
    height = max(sum(card.height + MARGIN for card in cards) for cards in columns) + MARGIN
    picture = Image.new("RGB", (WIDTH * len(columns), height), columns[0][0].getpixel((columns[0][0].width - 5, 2)))
    for index, cards in enumerate(columns):
        top = MARGIN
        for card in cards:
            picture.paste(card, (WIDTH * index + MARGIN, top))
            top += card.height + MARGIN
    picture.save(DOCS / "cards.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
