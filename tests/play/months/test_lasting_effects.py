"""Effects that last some turns leave things as they were, whatever else happens meanwhile."""

from tests.play.months.test_effects import lords
from tests.play.scenery import confirm, from_more, in_public, join, refused


async def test_a_thing_takes_one_lasting_change_at_a_time(table):
    (bob, _), gm = await lords(table), table.gm
    await gm("place set", name="Oakford")
    await gm("gm apply", effects="Bob: talent Brave: WP +10")
    await gm("gm apply", effects="Bob: WS +20 for 1 turn; holding Keep +100 for 1 turn; claim Oakford for 1 turn")
    for second in ("Bob: weapon skill -50", "Bob: lose holding keep", "Bob: holding Keep +5", "Mira: claim Oakford"):
        assert refused(await gm("gm apply", effects=f"{second} for 2 turns"), "already lasts until turn 1 closes")
    assert refused(await gm("gm apply", effects="Bob: talent Brave: WP +20 for 1 turn"), "has Brave for good")
    assert refused(await gm("gm apply", effects="Bob: tax 10 for 1 turn"), "sets the tax at will")
    await confirm(gm, "turn close")
    assert "Weapon Skill 45" in await bob("sheet")
    assert "45 → 50" in await gm("gm apply", effects="Bob: WS +5 for 1 turn")


async def test_a_group_is_changed_for_a_time_only_by_one_amount(table):
    await lords(table)
    gm = table.gm
    await gm("npc add", name="Goblin", stats="WS 30")
    await gm("scene start", name="Ford")
    await gm("scene add", character="Goblin", count=2)
    await gm("gm set", character="Goblin 1", stats="WS 50")
    assert refused(await gm("gm apply", effects="Goblin: WS 60 for 1 turn"), "different amounts")
    await gm("gm apply", effects="Goblin: WS +10 for 1 turn")
    await confirm(gm, "turn close")
    assert "Weapon Skill 50" in await gm("sheet", character="Goblin 1")
    assert "Weapon Skill 30" in await gm("sheet", character="Goblin 2")


async def test_what_has_changed_hands_meanwhile_stays_there_and_lent_gear_is_named(table):
    (bob, _), gm = await lords(table), table.gm
    await join(table, "Edda", "WS 30")
    await gm("place set", name="Oakford", owner="Mira")
    await gm("gm apply", effects="Bob: claim Oakford for 1 turn; item Axe: weapon for 1 turn")
    await gm("place set", name="Oakford", owner="Edda")
    await bob("item give", item="Axe", to="Mira")
    assert "“Lose Axe, as its time is up” does not fit Bob" in await confirm(gm, "turn close")
    assert "held by Edda" in await gm("map")


async def test_scheduled_follows_a_handover_and_a_removed_place(table):
    await lords(table)
    gm = table.gm
    await join(table, "Edda", "WS 30")
    await gm("place set", name="Elm")
    await gm("gm apply", effects="Bob: treasury -100 for 3 turns\nMira: claim Elm for 1 turn")
    await gm("domain give", character="Bob", to="Edda")
    await gm("place set", name="Elm", remove=True)
    scheduled = await from_more(gm, "Plans")
    assert "from 1 to 3, for Edda" in scheduled
    assert scheduled.buttons == ["New plan", "New event", "Cancel"]


async def test_a_renamed_place_is_still_among_the_spoils(table):
    await lords(table)
    gm = table.gm
    table.dice.otherwise = lambda sides: (sides + 1) // 2
    await gm("gm apply", effects="Bob: levy 100; reveal Oakford")
    await gm("battle start", name="Ford", attackers="Bob", defenders="Bandits: 20 levy")
    await gm("battle next", to_the_end=True)
    await gm.fill(await gm.press("Spoils", await gm("battle end")), effects="Bob: claim Oakford")
    await gm("place set", name="Oakford", rename="Elm")
    await confirm(gm, "battle end")
    assert "held by Bob" in await gm("map")


async def test_a_secret_never_ends_in_a_public_report(table):
    await lords(table)
    gm = table.gm
    await gm("campaign set", setting="reports", value="public")
    assert refused(await gm("gm apply", effects="Bob: item Bloodgem for 1 turn"), "Reports are public")
    await gm("gm apply", effects="Bob: condition Bloodlust: +10 for 1 turn")
    await confirm(gm, "turn close")
    assert "Blood" not in in_public(table.channel)
