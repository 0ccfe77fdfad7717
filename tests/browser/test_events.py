"""What an event and a promise cost on a phone."""

from tests.browser.test_month import NAMES
from tests.browser.visitor import Visitor
from tests.play.scenery import realm

CHOICES = """\
Let them in: population +80; treasury -200 for Grain; remind in 3: The refugees want land
Turn them away (default): prosperity -3
Arm them: levy +10"""


async def test_an_event_is_one_form_and_one_tap_and_its_promise_comes_back_unasked(table, page):
    bob, mira, *_ = await realm(table, *NAMES)
    await table.gm("gm apply", effects="everyone: population 500, treasury 1000")
    await table.gm("turn open", number=2)
    viewers = [table.gm.actor, bob.actor]
    async with table.env.preview(table.channel, viewers=viewers, layout="channel") as preview:
        you = await Visitor(page).open(preview.url)
        await you.command("play")
        you.work()
        await you.press("Event")
        await you.fill("Refugees from the burned valley are at your gate.", CHOICES)
        await you.sees("is put to Bob, Mira, Dorn, Elsa, Finn and Greta")
        assert you.effort() == {"taps": 2, "forms": 1}

        await you.become(bob.actor.name)
        await you.command("play")
        you.work()
        await you.press("Let them in")
        await you.sees("Bob's answer")
        assert you.effort() == {"taps": 1, "forms": 0}

        await you.become(table.gm.actor.name)
        for number in (2, 3, 4):
            await you.command("turn close")
            await you.press("Confirm")
            await you.sees(f"Turn {number} is closed")
        await you.does_not_see("Plan for turn 5")
        await you.command("play")
        await you.sees("Plan for turn 5: Bob: The refugees want land")

    assert "Population 500 → 580" in await bob("report", turn=2)
    assert "Turn them away" in await mira("report", turn=2)
