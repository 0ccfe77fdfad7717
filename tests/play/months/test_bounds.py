"""An effect that adds to a bounded number stops at its bound, and says so."""

import pytest

from tests.play.scenery import confirm, demigods, entry_of, realm, refused, teach


async def test_a_plague_spares_no_domain_whose_prosperity_is_at_its_limit(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("gm apply", effects="Bob: population 100, prosperity 2\nMira: population 100")
    await gm("turn open")
    await gm("gm apply", effects="everyone: population -10%, prosperity -5", months=2)
    preview = await gm("turn close")
    assert "left out" not in preview
    assert "Prosperity 2 → 0 (its limit)" in preview
    await gm.press("Confirm", preview)
    await confirm(gm, "turn close")
    assert "Population 90 → 81\nProsperity 0 (its limit)" in await bob("report")
    assert (await mira("report")).text.endswith("Population 90 → 81\nProsperity 95 → 90")


@pytest.mark.parametrize(
    ("effect", "result"),
    [
        ("prosperity +150", "Prosperity 100 → 200"),
        ("tax -60", "Tax 50 → 0"),
        ("population -500", "Population 100 → 0"),
        ("resources -20", "Resources 10 → 0"),
        ("levy -5", "Levy on the payroll 2 → 0"),
        ("WS +70", "Weapon Skill 45 → 100"),
        ("WS -70", "Weapon Skill 45 → 1"),
        ("Climb +20", "Climb 90 → 100"),
        ("wounds +3", "Wounds 14"),
        ("armor -1", "Armor 0"),
        ("power +9", "Power 0 → 4"),
        ("fate -9", "Fate 3 → 0"),
        ("max fate +1, fate +5", "Fate 3 → 4"),
        ("holding Inn: income -80", "Inn income 50 → 0"),
        ("project Mill +9", "Mill progress 1 → 4"),
    ],
)
async def test_each_number_of_a_realm_character_stops(table, effect, result):
    await realm(table, "Bob")
    start = "Bob: population 100, resources 10, skill Climb 90; levy 2; project Mill 1/4; holding Inn: income 50"
    await table.gm("gm apply", effects=start)
    assert f"{result} (its limit)" in await table.gm("gm apply", effects=f"Bob: {effect}")


async def test_a_demigods_ranks_stop_and_the_rest_of_the_line_applies(table):
    [kara] = await demigods(table, "Kara")
    await teach(table, kara, "Kara", Flight=(1, 1))
    applied = await table.gm("gm apply", effects="Kara: might -9, Flight -3, wits +1")
    assert "Might 4 → 0 (its limit)" in applied
    assert "Flight rank 1 → 0 (its limit)" in applied
    assert "Wits 3 → 4\n" in applied


async def test_each_of_a_group_stops_at_its_own_bound_and_undo_restores_it(table):
    await realm(table, "Bob")
    gm = table.gm
    await gm("npc add", name="Goblin", stats="WS 30")
    await gm("scene start", name="Ford")
    await gm("scene add", character="Goblin", count=2)
    await gm("gm set", character="Goblin 2", stats="WS 95")
    applied = await gm("gm apply", effects="Goblin: WS +10")
    assert "Weapon Skill 30 → 40\n" in applied
    assert "Weapon Skill 95 → 100 (its limit)" in applied
    await confirm(gm, "undo", entry=entry_of(applied))
    assert "Weapon Skill 95 → 96" in await gm("gm apply", effects="Goblin 2: WS +1")


async def test_setting_a_number_out_of_range_is_still_refused_and_so_is_a_command(table):
    await realm(table, "Bob")
    gm = table.gm
    assert refused(await gm("gm apply", effects="Bob: WS 170"), "from 1 to 100")
    assert refused(await gm("gm apply", effects="Bob: prosperity 300"), "from 0 to 200")
    assert refused(await gm("gm set", character="Bob", stats="WS +70"), "from 1 to 100")
