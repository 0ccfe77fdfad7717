from tests.play.places.test_exploring import begin, resolve
from tests.play.scenery import all_that_reaches, confirm, entry_of


async def plan(table):
    gm, bob, mira, dorn = await begin(table)
    await bob("orders", both="Scout")
    await resolve(gm, "reveal Blackfen: Mist; reveal Oakford: A fair")
    await gm("gm apply", effects="Mira: claim Blackfen; WP +1", turn=1)
    await gm("project set", character="Dorn", name="Road", total=1, advance=1, done="reveal blackfen")
    return gm, bob, mira, dorn


async def test_removing_a_place_cancels_and_names_each_effect_that_waits_on_it(table):
    gm, bob, *_ = await plan(table)
    removed = await gm("place set", name="Blackfen", remove=True)
    assert "Cancelled with it: “reveal Blackfen” for Bob, in the outcome of Bob's order." in removed
    assert "“claim Blackfen” for Mira, in the event scheduled for turn 1." in removed
    assert "“reveal Blackfen” for Dorn, in the finishing of Dorn's Road." in removed
    closed = await confirm(gm, "turn close")
    assert "left out" not in closed
    assert "Blackfen" not in await gm("map")
    assert "A fair" in await bob("map", place="Oakford")
    assert "Cancelled" not in await all_that_reaches(bob)


async def test_undoing_the_removal_brings_those_effects_back(table):
    gm, bob, mira, _ = await plan(table)
    await confirm(gm, "undo", entry=entry_of(await gm("place set", name="Blackfen", remove=True)))
    await confirm(gm, "turn close")
    assert "Mist" in await bob("map", place="Blackfen")
    assert "held by Mira" in await mira("map", place="Blackfen")


async def test_an_event_that_has_run_its_course_is_not_named(table):
    gm, *_ = await plan(table)
    await confirm(gm, "turn close")
    assert "Cancelled" not in await gm("place set", name="Blackfen", remove=True)
