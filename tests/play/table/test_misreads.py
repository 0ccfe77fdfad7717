"""Loosely written words that could be taken for another name, number, weapon or goal."""

import pytest

from tests.play.house.pages import numbers, write
from tests.play.scenery import confirm, demigods, realm, refused, successes
from tests.play.story.stage import ambush, replies_to, temple
from tests.play.table.test_newcomers import paste


async def test_a_word_that_belongs_to_a_number_does_not_end_an_npcs_name(table):
    await realm(table)
    for line in ("Goblin Leather Armor 1", "Troll Total wounds 20", "Archer Ranged Weapon Bow 3"):
        assert refused(await paste(table.gm, line), "Put a colon right after the name")
    assert "Mad Max is ready" in await paste(table.gm, "Mad Max, WS 40")
    assert "Max is ready" in await paste(table.gm, '"Max" WS 40')


async def test_hit_points_are_no_demigods_points(table):
    await demigods(table)
    assert refused(await paste(table.gm, "Ogre Hit points 20"), "all of “Ogre Hit”")


async def test_a_dash_or_a_bracket_does_not_always_end_an_abilitys_name(table):
    [kara] = await demigods(table, "Kara")

    async def propose(text):
        return await kara.fill(await kara("ability propose"), text=text)

    assert refused(await propose("I can fly - but only at night"), "cannot tell the name")
    assert refused(await propose("Blink (Tier 2)"), "the GM sets its tier")
    assert "proposes Sun–Moon Dance\n" in await propose("Sun–Moon Dance — I dance")


@pytest.mark.parametrize(
    ("written", "weapon"),
    [
        ("shoot Ogre", "Longbow"),
        ("stab Ogre", "Sword"),
        ("I punch the Ogre", "unarmed"),
        ("kick Ogre with Sword", "Sword"),
    ],
)
@pytest.mark.parametrize("last", ["Sword", "Longbow"])
async def test_a_blow_is_made_with_a_weapon_that_suits_it(table, last, written, weapon):
    bob, _ = await ambush(table)
    await table.gm("item add", name="Longbow", kind="weapon", value="3", character="Bob")
    table.dice.will_show(90, 90)
    await bob("attack", target="Ogre", using=last)
    await table.gm("scene next")
    assert f"· {weapon}\n" in replies_to(bob, await bob.write(f"[[{written}]]"))


async def test_a_shot_needs_a_ranged_weapon_and_gives_no_secret_one_away(table):
    bob, _ = await ambush(table)
    assert refused(await bob("say", text="[[shoot Ogre]]"), "Say what Bob shoots with")
    await table.gm("gm apply", effects="Bob: item Hand crossbow: weapon 3 ranged")
    assert refused(await bob("say", text="[[shoot Ogre]]"), "Say what Bob shoots with")


async def test_a_group_shoots_with_its_bows(table):
    await ambush(table)
    gm = table.gm
    await paste(gm, "Goblin: WS 30, weapon Spear SB")
    await gm("item add", name="Bow", kind="weapon", value="3", character="Goblin")
    await gm("scene add", character="Goblin", count=2)
    table.dice.will_show(90, 90)
    assert replies_to(gm, await gm.write("Goblin: [[shoot Bob]]")).count("· Bow\n") == 2


async def test_a_goal_that_is_called_as_the_cards_would_call_it_is_that_goal(table):
    kara, orin = await temple(table)
    gm = table.gm
    await gm("npc add", name="Cultist", stats="might 3")
    await gm("scene add", character="Cultist", count=2)

    async def attack(words, dice=4):
        table.dice.will_show(*successes(1, dice), *successes(1, 3))
        result = replies_to(orin, await orin.write(f"[[attack {words}]]"))
        await gm("scene next")
        return result

    assert "Goal: Overcome Titan\n" in await attack("Titan +2 to hit", dice=6)
    assert ", lethal (a tie scores 1)\nGoal: Wound Titan\n" in await attack("Titan to wound the Titan")
    assert "1/5" in await attack("Cultist to Overcome Cultist")
    assert "2/5" in await attack("Cultist to Overcome Cultist")
    assert refused(await kara("say", text="[[attack Cultist 2 to Overcome Titan]]"), "against Titan, not Cultist 2")
    assert "nonlethal (a tie scores 1)\nGoal: Curse Titan\n" in await attack('Titan to "Curse Titan"')


async def test_a_house_number_in_the_singular_takes_no_other_things_name(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await write(gm, "Numbers\nMines, Soldiers\n\nHoldings\nMine: income 5")
    await gm("turn open")
    assert refused(await gm("gm apply", effects="Bob: Mine +1"), "Mine is a holding")
    await gm("gm apply", effects="Bob: soldier +5 for 1 turn")
    await gm("gm set", character="Bob", stats="skill Soldier 30")
    await confirm(gm, "turn close")
    assert (await numbers(bob))["Soldiers"] == 0
    assert "Soldier 30" in await bob("sheet")


async def test_a_setting_takes_no_words_that_were_meant_for_another(table):
    await realm(table)
    assert refused(await table.gm("campaign set", setting="name", value="Default"), "has no default")
    assert refused(await table.gm("campaign set", setting="reminder hours", value="2 days"), "must be a whole number.")
