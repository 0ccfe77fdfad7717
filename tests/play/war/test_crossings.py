"""Battles, crossed with the rest of the table's life."""

import pytest

from tests.play.scenery import all_that_reaches, confirm, entry_of, in_public, new_thread, refused, suggestions
from tests.play.war.field import details, firebolt, lords, steady, wizard

FORD = {"name": "The Ford", "attackers": "Bob", "defenders": "Bandits: 60 levy"}


async def test_a_battle_set_aside_with_its_month_comes_back_whole(table):
    gm, (bob,) = table.gm, await lords(table, Bob="levy 90")
    steady(table)
    close = await confirm(gm, "turn close")
    await gm("battle start", **FORD)
    await gm("battle next", to_the_end=True)
    await confirm(gm, "battle end")
    await confirm(gm, "undo", entry=entry_of(close))
    assert "What was on hold is back: 3 log entries" in await confirm(gm, "turn close")
    assert "84 × levy" in await bob("domain show")


@pytest.mark.parametrize(("meanwhile", "left"), [("battle end", 86), ("battle next", 90)])
async def test_an_aftermath_set_aside_stays_undone_if_the_battle_has_moved_on(table, meanwhile, left):
    gm, (bob,) = table.gm, await lords(table, Bob="levy 90")
    steady(table)
    await gm("battle start", **FORD)
    await gm("battle next")
    close = await confirm(gm, "turn close")
    await confirm(gm, "battle end")
    await confirm(gm, "undo", entry=entry_of(close))
    await (confirm(gm, meanwhile) if meanwhile == "battle end" else gm(meanwhile))
    assert "The Ford ends" in await confirm(gm, "turn close")
    assert f"{left} × levy" in await bob("domain show")


async def test_a_round_set_aside_is_not_fought_in_a_battle_that_has_ended(table):
    gm, _ = table.gm, await lords(table, Bob="levy 90")
    steady(table)
    await gm("battle start", **FORD)
    close = await confirm(gm, "turn close")
    await gm("battle next")
    await confirm(gm, "undo", entry=entry_of(close))
    await confirm(gm, "battle end")
    assert "Round 1 is fought" in await confirm(gm, "turn close")


@pytest.mark.parametrize(("men", "is_back"), [(30, True), (31, False)])
async def test_a_battle_comes_back_only_if_its_men_are_free_and_finds_its_own_channel(table, men, is_back):
    gm, _ = table.gm, await lords(table, Bob="levy 90")
    close = await confirm(gm, "turn close")
    await gm("battle start", **FORD | {"attackers": "Bob: 60 levy"})
    await confirm(gm, "undo", entry=entry_of(close))
    await gm("battle start", name="The Hill", attackers=f"Bob: {men} levy", defenders="Wolves: 9 levy")
    await confirm(gm, "turn close")
    assert ("“The Ford” needs a channel" in await gm("inbox")) == is_back
    assert ("The Ford" in await gm("inbox")) == is_back


async def test_a_private_battle_is_not_named_to_outsiders_nor_waits_for_one(table):
    gm, (bob, mira, cy) = table.gm, await lords(table, Bob="levy 90", Mira="levy 9", Cy="levy 30")
    steady(table)
    await gm("campaign set", setting="reports", value="public")
    thread = await new_thread(gm, "aside", private=True, members=[gm, bob, cy])
    there = gm.at(thread)
    await there("battle start", name="Nightfall", attackers="Bob; Cy", defenders="Wolves: 60 levy")
    await gm("character give", character="Cy", player=mira.actor)
    await bob.at(thread).press("Charge")
    assert "All the players have chosen" in in_public(thread)
    await there("battle next", to_the_end=True)
    spoils = await there.press("Spoils", await there("battle end"))
    await there.press("Confirm", await there.fill(spoils, effects="Mira: treasury +5 for Her share"))
    await confirm(gm, "turn close")
    seen = await all_that_reaches(mira)
    assert ("Her share" in seen, "Died this month" in seen, "Nightfall" in seen) == (True, True, False)
    assert "after Nightfall" in await all_that_reaches(bob)


async def test_a_side_typed_amiss_is_refused_with_the_way_to_write_it(table):
    gm, _ = table.gm, await lords(table, Bob="levy 90", Mira="levy 9", Cy="levy 9")
    await gm("character retire", character="Cy")
    for attackers, advice in {
        "Orcs: 120 levy, Trolls: 30 archers": "Put ; between allies",
        "Bob, Mira": "Put ; between allies",
        "Bob and Mira: 9 levy": "Put ; between allies",
        "Bob 60 levy": "a colon",
        "120 levy": "a colon",
        "Cy: 9 levy": "Cy is retired",
    }.items():
        assert refused(await gm("battle start", **FORD | {"attackers": attackers}), advice)
    assert "Salt and Iron 9/9" in await gm("battle start", **FORD | {"defenders": "Salt and Iron: 9 levy"})


async def test_a_lord_can_come_alone_and_leave_her_troops_at_home(table):
    gm, (_, mira) = table.gm, await lords(table, Bob="levy 90", Mira="levy 9")
    steady(table)
    await gm("battle start", **FORD | {"attackers": "Bob; Mira: alone"})
    assert "Mira has one action" in await details(mira)
    assert "Attackers 81/90 standing · Bob and Mira" in await gm("battle next")


async def test_the_gm_finds_their_own_hero_first_and_her_numbers_stay_hidden(table):
    gm, (bob, mira) = table.gm, await lords(table, Bob="levy 30", Mira="levy 30")
    await firebolt(gm)
    await gm("npc add", name="Shade", stats="WP 60", hidden=True)
    for name in ("Shade", "Mira"):
        await wizard(gm, name)
    steady(table)
    own = await gm("battle start", name="The Ford", attackers="Bob; Mira", defenders="Shade: 120 levy")
    assert "left" in await suggestions(mira, "cast", "target")
    assert "left" not in await suggestions(bob, "cast", "target")
    assert refused(await mira("cast", spell="Firebolt", dice=1, target="lef"), "Did you mean left?")
    table.dice.will_show(6, 5, 4)
    await gm.fill(await gm.press("Cast", own), spell="Firebolt", dice="3", target="left")
    fought = await gm("battle next")
    assert "14 levy fled" in fought
    assert "100% of 15 blows" in await gm.press("Dice", fought)
    dice = await bob.press("Dice")
    assert ("Shade: a spell" in dice, "100% of 15 blows" in dice) == (True, False)


async def test_the_gm_is_told_that_dismissed_men_fight_on(table):
    gm, _ = table.gm, await lords(table, Bob="levy 90")
    await gm("battle start", **FORD | {"attackers": "Bob: 60 levy"})
    dismissal = {"character": "Bob", "role": "levy", "count": 30, "change": "dismiss"}
    assert "battle" not in await gm("domain staff", **dismissal)
    assert "60 are in a battle" in await gm("domain staff", **dismissal)


async def test_undoing_an_undo_puts_no_men_in_two_battles(table):
    gm, _ = table.gm, await lords(table, Bob="levy 90")
    await gm("battle start", **FORD)
    undone = await confirm(gm, "undo")
    await gm("battle start", **FORD | {"name": "The Hill"})
    assert refused(await confirm(gm, "undo", entry=entry_of(undone)), "no longer free")
    assert "The Ford" not in await gm("inbox")
    await confirm(gm, "battle end")
    await confirm(gm, "undo", entry=entry_of(undone))
    assert "The Ford" in await gm("inbox")
