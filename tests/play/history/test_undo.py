from tests.play.scenery import confirm, custom_id, entry_of, realm, refused, replay


async def test_undo_lists_what_rests_on_an_entry_and_can_itself_be_undone(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    sword = entry_of(await gm("item add", name="Sword", kind="weapon", character="Bob"))
    await gm("gm set", character="Bob", stats="S 50")
    await gm("item edit", item="Sword", value="SB+1", character="Bob")
    assert refused(await bob("undo"), "Only a GM")

    preview = await gm("undo", entry=sword)
    assert "1 other entry will go with it" in preview
    assert "Strength" not in preview
    button = custom_id(preview, "Confirm")
    undone = await gm.press("Confirm", preview)
    assert refused(await replay(gm, button), "already been undone")
    sheet = await bob("sheet")
    assert "Sword" not in sheet
    assert "Strength 50" in sheet

    assert "brings back" in await confirm(gm, "undo", entry=entry_of(undone))
    assert "Sword (SB+1" in await bob("sheet")


async def test_undoing_again_and_again_walks_backwards(table):
    [bob] = await realm(table, "Bob")
    for strength in (40, 50, 60):
        await table.gm("gm set", character="Bob", stats=f"S {strength}")
    for strength in (50, 40, 34):
        await confirm(table.gm, "undo")
        assert f"Strength {strength}" in await bob("sheet")


async def test_a_preview_that_has_gone_stale_is_shown_again(table):
    [bob] = await realm(table, "Bob")
    await table.gm("gm set", character="Bob", stats="S 40")
    preview = await table.gm("undo")
    await table.gm("gm set", character="Bob", stats="S 50")
    again = await table.gm.press("Confirm", preview)
    assert "nothing was undone" in again
    assert "Strength 50" in again
    assert "Strength 50" in await bob("sheet")


async def test_a_name_is_never_held_twice(table):
    await realm(table)
    gm = table.gm
    await gm("npc add", name="Ogre", stats="S 60")
    retired = entry_of(await gm("character retire", character="Ogre"))
    await gm("npc add", name="ogre", stats="S 70")
    await confirm(gm, "undo", entry=retired)
    npcs = await gm("npc list")
    assert "S 60" in npcs
    assert "S 70" not in npcs


async def test_only_a_gm_sees_an_entrys_changes(table):
    [bob] = await realm(table, "Bob")
    number = entry_of(await table.gm("gm set", character="Bob", stats="S 40"))
    detail = await table.gm("log", entry=number)
    assert "\nBob: Strength 34 → 40" in detail
    assert "\nBob: Strength" not in await bob("log", entry=number)
    assert f"Undo #{number}?" in await table.gm.press("Undo", detail)
