"""What has no command of its own is an option of one, or a button that everyone who needs it can reach."""

from tests.play.scenery import from_inbox, from_more, realm, refused


async def test_a_removal_takes_no_other_change(table):
    [bob], gm = await realm(table, "Bob"), table.gm
    await gm("project set", character="Bob", name="Keep", total=4)
    await gm("place set", name="Oakford")
    for change in ({"advance": 1}, {"cost": 0}, {"paused": False}):
        assert refused(await gm("project set", character="Bob", name="Keep", remove=True, **change), "Either remove")
    for change in ({"terrain": "moor"}, {"rename": "Elmstead"}):
        assert refused(await gm("place set", name="Oakford", remove=True, **change), "Either remove")
    assert refused(await gm("campaign bind", name="Another", remove=True), "Leave out the name")
    assert refused(await bob("place set", name="Oakford", remove=True), "Only a GM")
    assert "Keep" in await from_more(bob, "Projects")
    assert "Oakford" in await gm("map")


async def test_a_place_is_renamed_and_changed_at_once(table):
    await realm(table)
    gm = table.gm
    assert refused(await gm("place set", name="Oakford", rename="Elmstead"))
    await gm("place set", name="Oakford")
    assert "Oakford is now Elmstead" in await gm("place set", name="Oakford", rename="Elmstead", terrain="moor")
    assert "Elmstead is now Ashby" in await gm("place set", name="Elmstead", rename="Ashby", terrain="moor")
    assert "moor" in await gm("map", place="Ashby")


async def test_opening_an_open_turn_sets_or_clears_its_deadline(table):
    [bob], gm = await realm(table, "Bob"), table.gm
    await gm("turn open")
    assert "a new deadline" in await gm("turn open", deadline="3d")
    assert "Orders are due" in await from_more(bob, "Turn")
    assert "no deadline" in await gm("turn open", deadline="none")
    assert "Orders are due" not in await from_more(bob, "Turn")
    assert "Turn 7 is open" in await gm("turn open", deadline="3d", number=7)


async def test_a_gm_has_a_players_buttons_and_an_archive_its_lists(table):
    [bob], gm = await realm(table, "Bob"), table.gm
    await gm("project set", character="Bob", name="Keep", total=4)
    await gm("gm set", character="Bob", stats="power 1")
    await gm("spell add", name="Fog", casting_value=5)
    await gm("spell offer", character="Bob", choices="Fog")
    assert "Bob learns Fog" in await gm.press("Learn", await from_inbox(gm, "Pick"))
    assert "are off" in await from_more(gm, "Stop reminding me")

    as_bob = await gm.fill(await from_more(gm, "Act as"), character="Bob")
    more = await gm.press("More", as_bob)
    assert "Keep" in await gm.press("Projects", more)
    assert "Roll stats" in more.buttons

    await gm("campaign archive")
    for sitter in (gm, bob):
        assert "Keep" in await from_more(sitter, "Projects")
        assert "Fog" in await from_more(sitter, "Spells")
