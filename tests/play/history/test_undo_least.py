"""A defeat or a fall stands when it did not hang on the hit that is undone."""

import pytest

from tests.play.games.test_demigod_scenes import arena, clash
from tests.play.scenery import confirm, entry_of, exported, realm, refused


@pytest.mark.parametrize(("threshold", "stands"), [(6, True), (7, False)])
async def test_six_victories_stand_without_the_two_before_if_they_win_alone(table, threshold, stands):
    kara, orin = await arena(table, "Kara", "Orin")
    gm = table.gm
    await gm("gm goal", target="Titan", goal="Topple", kind="nonlethal", threshold=threshold)
    clash(table, (2, 4), (1, 5))
    two = await kara("attack", target="Titan", using="Might", goal="Topple")
    clash(table, (5, 5), (0, 5))
    assert "defeated" in await orin("attack", target="Titan", using="Might", goal="Topple", modifier=1)
    before = (await exported(gm))["rows"]

    undone = await confirm(gm, "undo", entry=entry_of(two))
    board = await gm("scene status")
    assert ("defeated" in board) == stands
    assert ("6/6" if stands else "0/7") in board
    await confirm(gm, "undo", entry=entry_of(undone))
    assert (await exported(gm))["rows"] == before


async def ogre(table):
    players = await realm(table, "Mira")
    await table.gm("npc add", name="Ogre", stats="T 5, wounds 7")
    return players


async def hit(table, amount):
    return entry_of(await table.gm("gm damage", character="Ogre", amount=amount))


@pytest.mark.parametrize(("second", "wounds"), [(20, "0/7"), (7, "0/7"), (6, "7/7"), (5, "7/7")])
async def test_a_blow_that_fells_stands_without_the_one_before_if_it_fells_alone(table, second, wounds):
    await ogre(table)
    gm = table.gm
    first = await hit(table, 2)
    await hit(table, second)
    before = (await exported(gm))["rows"]
    undone = await confirm(gm, "undo", entry=first)
    assert f"Wounds {wounds}" in await gm("sheet", character="Ogre")
    await confirm(gm, "undo", entry=entry_of(undone))
    assert (await exported(gm))["rows"] == before


async def test_a_felling_blow_comes_back_only_if_it_still_fells(table):
    await ogre(table)
    gm = table.gm
    first, second = await hit(table, 2), await hit(table, 5)
    undone = entry_of(await confirm(gm, "undo", entry=second))
    await confirm(gm, "undo", entry=first)
    assert refused(await gm("undo", entry=undone), "would no longer do what it did")


async def test_a_dispel_gives_back_all_that_the_felling_spell_now_took(table):
    await realm(table, "Mira")
    gm = table.gm
    await gm("gm set", character="Mira", stats="power 3")
    await gm("npc add", name="Ogre", stats="T 5, wounds 7")
    await gm("npc add", name="Shaman", stats="power 3")
    await gm("spell add", name="Bolt", casting_value=5, damage="10")
    await gm("spell grant", character="Mira", spell="Bolt")
    await gm("scene start", name="Ford", who="Mira, Ogre, Shaman")
    first = await hit(table, 2)
    table.dice.will_show(6, 5)
    await gm("cast", spell="Bolt", dice=1, target="Ogre", character="Mira")
    await confirm(gm, "undo", entry=first)
    assert "Wounds 0/7" in await gm("sheet", character="Ogre")

    table.dice.will_show(9, 8)
    asked = await gm("dispel", dice=2, character="Shaman")
    assert "Wounds 7/7" in await gm("sheet", character="Ogre"), asked
