"""Orders of undoing that random play once got wrong, kept as plain stories."""

from tests.play.scenery import attachment, confirm, demigods, entry_of, exported, latest, realm, refused, teach


async def test_a_burn_goes_with_the_spent_die_that_it_took(table):
    [bob] = await realm(table, "Bob")
    table.dice.will_show(90, 80)
    used = entry_of(await bob.press("Use fate", await bob("roll", what="Agility")))
    await table.gm("fate burn", character="Bob")
    assert "Fate 2/2" in await bob("sheet")
    await confirm(table.gm, "undo", entry=used)
    assert "Fate 3/3" in await bob("sheet")


async def test_damage_goes_with_the_wounds_that_made_room_for_it(table):
    gm = table.gm
    await realm(table)
    await gm("npc add", name="Ogre", stats="wounds 10")
    raised = entry_of(await gm("gm set", character="Ogre", stats="max wounds 30"))
    await gm("gm damage", character="Ogre", amount=20)
    await confirm(gm, "undo", entry=raised)
    assert "Wounds 10/10" in await gm("sheet", character="Ogre")


async def test_a_rank_goes_with_the_last_of_the_rungs_under_it(table):
    [kara] = await demigods(table, "Kara")
    await teach(table, kara, "Kara", Storm=(1, 0), Flight=(1, 0), Lore=(1, 0))
    first, second, top = [entry_of(await kara("ability buy", ranks=each)) for each in ("Storm 1", "Flight 1", "Lore 2")]
    await confirm(table.gm, "undo", entry=first)
    assert "Lore 2" in await kara("sheet")
    assert f"#{top}" in await confirm(table.gm, "undo", entry=second)
    assert "100 points left" in await kara("sheet")


async def test_a_rank_cannot_come_back_without_a_rung(table):
    [kara] = await demigods(table, "Kara")
    await teach(table, kara, "Kara", Storm=(1, 0), Flight=(1, 0), Lore=(1, 0))
    bought = [entry_of(await kara("ability buy", ranks=each)) for each in ("Storm 1", "Flight 1", "Lore 2")]
    undos = [entry_of(await confirm(table.gm, "undo", entry=number)) for number in reversed(bought)]
    assert refused(await table.gm("undo", entry=undos[0]), f"#{bought[2]} rests on #{bought[0]}")


async def test_a_purchase_goes_with_the_cheaper_tier_that_paid_for_it(table):
    [kara] = await demigods(table, "Kara")
    await teach(table, kara, "Kara", Giant=(4, 2), Flight=(4, 1), Speed=(4, 0))
    cheaper = entry_of(await table.gm("ability tier", character="Kara", name="Giant", decision="1"))
    await kara("ability buy", ranks="Speed 1")
    await confirm(table.gm, "undo", entry=cheaper)
    assert "10 points left" in await kara("sheet")


async def test_a_redo_that_displaced_an_entry_can_be_undone(table):
    [bob] = await realm(table, "Bob")
    await table.gm("gm set", character="Bob", stats="S 40")
    undone = entry_of(await confirm(table.gm, "undo"))
    await table.gm("gm set", character="Bob", stats="S 50")
    redone = entry_of(await confirm(table.gm, "undo", entry=undone))
    assert "Strength 40" in await bob("sheet")
    await confirm(table.gm, "undo", entry=redone)
    assert "Strength 50" in await bob("sheet")


async def test_two_holders_of_a_name_cannot_both_be_brought_back(table):
    await realm(table)
    undos = []
    for strength in (60, 70):
        await table.gm("npc add", name="Ogre", stats=f"S {strength}")
        undos.append(entry_of(await confirm(table.gm, "undo")))
    await confirm(table.gm, "undo", entry=undos[0])
    assert refused(await table.gm("undo", entry=undos[1]), "clashes with")


async def test_what_two_leavers_saw_stays_until_both_are_undone(table):
    await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("npc add", name="Ogre", stats="S 60")
    await gm("scene start", name="Ford", who="Bob, Mira, Ogre")
    first, second = [entry_of(await gm("scene remove", character=name)) for name in ("Bob", "Mira")]
    await confirm(gm, "undo", entry=first)
    assert [each["name"] for each in (await exported(gm))["rows"]["sightings"]] == ["Ogre"]
    await confirm(gm, "undo", entry=second)
    assert (await exported(gm))["rows"]["sightings"] == []


async def test_a_scene_that_ended_before_an_import_comes_back_with_a_way_on(table):
    await realm(table, "Bob")
    await table.gm("scene start", name="Ford")
    ended = entry_of(await confirm(table.gm, "scene end"))
    file = await attachment(await table.gm("campaign export"))
    gm = table.seat("other", table.new_server("Elsewhere")[1], manager=True)
    await gm("campaign import", file=("c.json", file))
    await confirm(gm, "undo", entry=ended)
    assert latest(gm, "To go on with “Ford”, use /scene start")
    await gm("scene start", name="Ford")
    assert "Bob" in await gm("scene status")
