"""A name that is nearly a known one never quietly makes a goal, a band, a champion or an ability."""

import pytest

from tests.play.scenery import demigods, exported, refused, successes
from tests.play.war.field import details, lords


async def test_a_goal_one_letter_off_an_open_one_asks(table):
    [kara], gm = await demigods(table, "Kara"), table.gm
    await gm("npc add", name="Titan", stats="level 5, might 2")
    await gm("scene start", name="The Temple")
    await gm("scene add", character="Titan")
    table.dice.will_show(*successes(2, 4), *successes(1, 2))
    await kara("attack", target="Titan", using="Might", goal="Take the crown")
    await gm("scene next")
    slip = await kara("attack", target="Titan", using="Might", goal="Take the crwn")
    assert refused(slip, "Did you mean Take the crown?")
    assert refused(await gm("gm goal", target="Titan", goal="Take the crowm", kind="curse", threshold=3), "Did you")
    table.dice.will_show(*successes(2, 4), *successes(1, 2))
    await kara("attack", target="Titan", using="Might", goal='"Take the crow"')
    assert [goal["name"] for goal in (await exported(gm))["rows"]["goals"]] == ["Take the crown", "Take the crow"]


async def test_a_side_that_is_nearly_a_character_is_no_band(table):
    gm, (bob, _) = table.gm, await lords(table, Bob="levy 60", Mira="levy 30")
    for npc in ("Sir Hobb", "Bandit"):
        await gm("npc add", name=npc, stats="WS 60")
    await gm("character give", character="Sir Hobb", player=bob.actor)

    async def start(attackers):
        return await gm("battle start", name="Raid", attackers=attackers, defenders="Bandits: 9 levy")

    assert refused(await start("Mirra: 20 levy"), "Did you mean Mira?")
    assert refused(await start("Hobb: 20 levy"), "Did you mean Sir Hobb?")
    assert refused(await start("Bob; Hobb: alone"), "Did you mean Sir Hobb?")
    assert refused(await start("Raiders (mounted): 20 levy"), "I cannot place “(mounted)”")
    assert "On no payroll: Mirra and Bandits" in await start('"Mirra": 20 levy')


async def test_a_champion_is_the_one_with_a_sheet_or_is_refused(table):
    gm, [bob] = table.gm, await lords(table, Bob="levy 60")
    await gm("npc add", name="Sir Hobb", stats="WS 60")
    await gm("character give", character="Sir Hobb", player=bob.actor)
    assert refused(await bob("orders", second="Fight the duel", champion="Hobb"), "Did you mean Sir Hobb?")
    assert "Hobb" in await bob("orders", second="Fight the duel", champion='"Hobb"')
    assert "Win the duel" in await bob("orders", second="Win the duel")


async def test_a_smith_at_the_forge_sends_their_troops_and_stays(table):
    gm, (bob, mira) = table.gm, await lords(table, Bob="levy 60", Mira="levy 30")
    await gm("gm apply", effects="everyone: rune lore 1; item Hammer: weapon good")
    await bob("rune inscribe", item="Hammer", word="Thunder")
    alone = await gm("battle start", name="Raid", attackers="Mira; Bob: alone", defenders="Bandits: 9 levy")
    assert refused(alone, "at work on a rune")
    started = await gm("battle start", name="Raid", attackers="Bob; Mira", defenders="Bandits: 90 levy")
    assert "their troops go without them: Bob" in started
    assert not any(label.startswith("Lead") for label in (await details(bob)).buttons)
    assert any(label.startswith("Lead") for label in (await details(mira)).buttons)
    assert "Bob, round 1: Charge" in await bob.press("Charge")
    assert refused(await mira("rune inscribe", item="Hammer", word="Frost"), "is at “Raid”")


@pytest.mark.parametrize(
    "second",
    ["Range: about a mile", "Range: About a mile", "Snag: it rains on me", "  - Winds: Up to a gale", "Max range: Far"],
)
async def test_a_second_line_of_a_description_is_no_second_ability(table, second):
    [kara] = await demigods(table, "Kara")
    seen = await kara.fill(await kara("ability propose"), text=f"Storm Call: I summon lightning\n{second}")
    assert refused(seen, "Nothing was sent", "2 abilities: Storm Call and", "I summon lightning")
    assert (await exported(table.gm))["rows"]["abilities"] == []


async def test_abilities_are_phrases_and_quotes_make_any_line_one(table):
    [kara] = await demigods(table, "Kara")
    text = 'Walk on water: I do not sink\nI\'m a giant: Very tall\n"Range": my shots fly far'
    assert "Walk on water, I'm a giant and Range" in await kara.fill(await kara("ability propose"), text=text)
    assert refused(await kara("ability propose", name="Walk on watr", description="Again"), "Did you mean")
    assert refused(await kara("ability propose", name="Flight (short)", description="Hops"), "I cannot place")
