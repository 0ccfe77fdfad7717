"""What a fight and a month cost in taps on a phone, and whether the forms' controls send what they show."""

from playwright.async_api import expect

from tests.browser.visitor import Visitor
from tests.play.scenery import confirm, realm

NPCS = "Ogre: WS 40, wounds 20, weapon Club SB+2\nGoblin: wounds 6, weapon Spear"


async def test_a_fight_and_a_month_take_few_taps(table, page):
    [bob], gm = await realm(table, "Bob"), table.gm
    await gm("item add", name="Sword", kind="weapon", character="Bob")
    await gm("turn open")
    async with table.env.preview(table.channel, viewers=[gm.actor, bob.actor], layout="channel") as preview:
        you = await Visitor(page).open(preview.url)

        await you.press("Play")
        await you.press("Add NPCs")
        await you.fill(NPCS)
        await you.press("Start a scene")
        await you.fill("The Ford", "3 Goblins")
        await you.sees("Enemies to act: Ogre, Goblin 1, Goblin 2, Goblin 3")
        assert you.effort() == {"taps": 5, "forms": 2}

        await you.become(bob.actor.name)
        table.dice.will_show(99)
        await you.press("Attack")
        await expect(you.form.get_by_role("radio", name="Ogre")).to_be_checked()
        await you.pick("Goblin 2")
        await you.fill()
        await expect(you.cards.filter(has_text="Bob misses Goblin 2")).to_contain_text("Sword")
        assert you.effort() == {"taps": 3, "forms": 1}

        await you.become("GM")
        table.dice.will_show(99, 99, 99, 99)
        await you.press("Play")
        await you.press("NPCs attack")
        await expect(you.form.get_by_role("checkbox")).to_be_checked()
        await you.fill()
        for said in ("Ogre misses Bob", "Goblin 3 misses Bob", "The Ford · Round 2"):
            await you.sees(said)
        assert you.effort() == {"taps": 3, "forms": 1}

        await you.become(bob.actor.name)
        await you.press("Send orders")
        await you.fill("Dig a well", "Hire men")
        await you.sees("Hire men")
        assert you.effort() == {"taps": 2, "forms": 1}

        await gm("turn report", character="Bob", text="The well is dry.")
        await confirm(gm, "turn close")
        await preview.refresh()
        await you.press("Read my report")
        await you.sees("The well is dry.")
        assert you.effort() == {"taps": 1, "forms": 0}


async def test_lists_and_boxes_can_be_changed_from_their_defaults(table, page):
    await realm(table, "Bob", "Eve")
    await table.gm.fill(await table.gm("npc add"), npcs=NPCS)
    async with table.env.preview(table.channel, viewers=[table.gm.actor], layout="channel") as preview:
        you = await Visitor(page).open(preview.url)
        await you.press("Start a scene")
        await you.select("who", "Eve")
        await you.select("npcs", "Goblin")
        await you.fill("The Ford")
        await you.sees("To act: Eve")
        await you.does_not_see("Enemies to act: Ogre, Goblin")

        table.dice.will_show(99)
        await you.press("Attack")
        await you.pick("Then start round 2")
        await you.fill()
        await you.sees("Ogre misses Eve")
        await you.sees("The Ford · Round 2")

        table.dice.will_show(20)
        await you.press("Play")
        await you.press("Act as")
        await you.pick("Bob")
        await you.fill()
        await you.press("Roll")
        await you.select("what", "Toughness · 42.0%")
        await you.fill()
        await you.sees("20 vs 42")
