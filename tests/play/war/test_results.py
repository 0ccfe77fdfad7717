"""The GM's stance on the board, and what the end of a battle says."""

from tests.play.scenery import confirm, in_public, read_all, refused
from tests.play.war.field import details, lords, steady
from tests.play.war.test_heroes import deploy


async def test_the_gms_stance_on_the_board_is_not_given_to_a_band_on_the_players_side(table):
    [bob] = await lords(table, Bob="levy 60")
    await table.gm("battle start", name="Ford", attackers="Bob; Militia: 30 levy", defenders="Bandits: 60 levy")
    assert "Bandits, round 1: Skirmish" in await table.gm.press("Skirmish")
    assert "Militia 30/30 standing · no stance yet" in await read_all(bob, await details(bob))


async def test_the_board_sets_no_stance_for_someone_who_commands_on_both_sides(table):
    await lords(table, Bob="levy 60", Mira="levy 60")
    await table.gm("battle start", name="Ford", attackers="Bob; Militia: 30 levy", defenders="Mira; Bandits: 60 levy")
    assert refused(await table.gm.press("Skirmish"), "both sides", "Details")
    assert (await read_all(table.gm, await details(table.gm))).count("no stance yet") == 4


async def edit(table, units):
    await table.gm.fill(await table.gm.press("Edit", await details(table.gm)), units=units)


async def test_a_reserve_that_decides_the_result_is_named_without_its_numbers(table):
    [bob] = await lords(table, Bob="levy 90")
    steady(table, d10=1)
    await table.gm("battle start", name="Ford", attackers="Bob", defenders="Bandits: 60 levy")
    await deploy(bob, center="60 levy")
    await deploy(table.gm, 0, center="60 levy")
    await table.gm("battle next")
    await edit(table, "Bob levy center: fallen 9\nBandits levy center: fallen 7")
    fought = await table.gm("battle next", to_the_end=True)
    assert "The attackers hold the field" in fought
    assert "The attackers' reserve decided it" in fought
    preview = await table.gm("battle end")
    assert "reserve decided" not in await table.gm.press("Defenders win", preview)
    assert "The attackers' reserve decided it" in await confirm(table.gm, "battle end")
    assert "/90" not in in_public(table.channel)


async def test_a_result_that_is_plain_to_see_says_nothing_of_a_reserve(table):
    [bob] = await lords(table, Bob="levy 90")
    steady(table)
    await table.gm("battle start", name="Ford", attackers="Bob", defenders="Bandits: 12 levy")
    await deploy(bob, center="60 levy")
    await table.gm("battle next", to_the_end=True)
    await confirm(table.gm, "battle end")
    assert "reserve decided" not in in_public(table.channel)


async def lose_five_of(table, bob):
    """Eight of Bob's levy fall in a lost battle, and five of them die."""
    steady(table, d10=1)
    await table.gm("battle start", name="Ford", attackers="Bob", defenders="Bandits: 60 levy")
    await deploy(bob, center="60 levy")
    await table.gm("battle next")
    await edit(table, "Bob levy center: fallen 8")
    return await table.gm("battle end")


async def test_the_aftermaths_population_counts_settlements(table):
    [bob] = await lords(table, Bob="levy 60")
    await table.gm("place set", name="Oakford", population="300", owner="Bob")
    preview = await lose_five_of(table, bob)
    assert "800 → 795" in preview
    await table.gm.press("Confirm", preview)
    assert "Population 795" in await bob("domain show")


async def test_the_dead_leave_the_settlements_of_a_domain_that_has_no_other_people(table):
    [bob] = await lords(table, Bob="levy 60")
    await table.gm("domain set", character="Bob", stats="population 0")
    await table.gm("place set", name="Oakford", population="300", owner="Bob")
    preview = await lose_five_of(table, bob)
    assert "300 → 295" in preview
    await table.gm.press("Confirm", preview)
    assert "Population 295" in await bob("domain show")
    await confirm(table.gm, "undo")
    assert "Population 300" in await bob("domain show")
