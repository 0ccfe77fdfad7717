"""An NPC whom a player has seen stays known to that player, and to nobody else."""

from tests.play.games.test_spell_effects import spellbook
from tests.play.history.test_leaving import moved
from tests.play.scenery import (
    all_that_reaches,
    attachment,
    confirm,
    entry_of,
    new_thread,
    offered,
    refused,
    suggestions,
)
from tests.play.war.field import details, firebolt, lords, wizard


async def a_baron(table):
    bob, mira = await lords(table, Bob="levy 60; treasury 100", Mira="levy 60; treasury 100")
    await table.gm("npc add", name="Vask", stats="WS 30")
    await table.gm("gm apply", effects="Vask: population 500; levy 60")
    await table.gm("place set", name="Blackfen", owner="Vask")
    return bob, mira


async def meet(gm):
    await gm("scene start", name="Court")
    await gm("scene add", character="Vask")
    return await confirm(gm, "scene end")


async def knows_vask(player):
    return "Vask" in await suggestions(player, "domain pay", "to")


async def test_an_npc_from_a_scene_that_has_ended_is_named_and_can_be_paid(table):
    bob, _ = await a_baron(table)
    assert not await knows_vask(bob)
    await meet(table.gm)
    await table.gm("gm apply", effects="Bob: reveal Blackfen")
    assert "held by Vask" in await bob("map", place="Blackfen")
    assert "That leaves 90" in await bob("domain pay", to="Vask", amount=10)


async def test_two_lords_who_have_been_seen_are_two_owners_on_the_map(table):
    bob, _ = await a_baron(table)
    await table.gm("npc add", name="Orla", stats="WS 30")
    await table.gm("place set", name="Highmoor", owner="Orla")
    await table.gm("scene start", name="Court", who="Bob, Vask, Orla")
    await confirm(table.gm, "scene end")
    await table.gm("gm apply", effects="Bob: reveal Blackfen; reveal Highmoor")
    assert "held by Vask" in await bob("map", place="Blackfen")
    assert "held by Orla" in await bob("map", place="Highmoor")


async def test_an_enemy_commander_is_known_during_a_battle_and_after_it(table):
    bob, mira = await a_baron(table)
    await firebolt(table.gm)
    await wizard(table.gm, "Bob")
    await table.gm("battle start", name="Ford", attackers="Bob", defenders="Vask")
    opened = await bob.press("Cast", await details(bob))
    assert "Vask" in offered(opened, "target")
    table.dice.will_show(9, 8, 4)
    assert "Bob casts Firebolt at Vask" in await bob.fill(opened, dice="2", target="Vask")
    await confirm(table.gm, "battle end")
    assert await knows_vask(mira)


async def test_an_npc_from_a_private_scene_or_battle_is_known_only_to_those_who_were_there(table):
    bob, mira = await a_baron(table)
    aside = table.gm.at(await new_thread(table.gm, "Aside", private=True, members=[table.gm, bob]))
    await meet(aside)
    assert await knows_vask(bob)
    await aside("battle start", name="Raid", attackers="Bob", defenders="Vask")
    assert not await knows_vask(mira)
    await confirm(aside, "battle end")
    assert not await knows_vask(mira)
    assert "Vask" not in await all_that_reaches(mira)


async def test_a_player_who_leaves_a_private_scene_knows_only_those_whom_they_met(table):
    bob, mira = await a_baron(table)
    await table.gm("npc add", name="Orla", stats="WS 30")
    aside = table.gm.at(await new_thread(table.gm, "Aside", private=True, members=[table.gm, bob, mira]))
    await aside("scene start", name="Court", who="Bob, Mira, Vask")
    await aside("scene remove", character="Mira")
    await aside("scene add", character="Orla")
    await confirm(aside, "scene end")
    assert await knows_vask(mira)
    assert "Orla" not in await suggestions(mira, "domain pay", "to")


async def test_an_npc_who_is_renamed_out_of_sight_is_a_stranger_again(table):
    bob, _ = await a_baron(table)
    await meet(table.gm)
    await table.gm("npc edit", character="Vask", name="The Traitor")
    assert await suggestions(bob, "domain pay", "to") == ["Bob", "Mira"]


async def test_undoing_the_scene_takes_the_sighting_back(table):
    bob, _ = await a_baron(table)
    started = entry_of(await table.gm("scene start", name="Court", who="Bob, Vask"))
    await confirm(table.gm, "scene end")
    await confirm(table.gm, "undo", entry=started)
    assert not await knows_vask(bob)


async def test_a_sighting_survives_an_export_and_import(table):
    bob, _ = await a_baron(table)
    await meet(table.gm)
    export = await attachment(await table.gm("campaign export"))
    _, channel = table.new_server("Elsewhere")
    await moved(table, table.gm, channel, manager=True)("campaign import", file=("campaign.json", export))
    assert await knows_vask(moved(table, bob, channel))


async def test_a_player_cannot_cast_at_or_roll_against_an_npc_who_has_left(table):
    mira, _ = await spellbook(table, Wither="armor -1")
    await confirm(table.gm, "scene end")
    assert refused(await mira("cast", spell="Wither", dice=1, target="Witch"), "Witch is not here")
    assert refused(await mira("roll", what="Agility", against="Witch"), "Witch is not here")


async def test_undoing_the_first_of_two_leavings_keeps_what_the_second_saw(table):
    _, mira = await a_baron(table)
    await table.gm("scene start", name="Court", who="Bob, Mira, Vask")
    first = entry_of(await table.gm("scene remove", character="Bob"))
    await table.gm("scene remove", character="Vask")
    await confirm(table.gm, "undo", entry=first)
    assert await knows_vask(mira)
