"""Which places are the table's, and who is let into those that are not."""

from tests.play.scenery import (
    all_that_reaches,
    confirm,
    in_public,
    join,
    new_thread,
    pinged,
    private_channel,
    read_all,
    realm,
    refused,
)


async def gated(table):
    """A server whose every channel is behind a member role, with a campaign made in one of them."""
    members = table.guild.create_role("Members")
    hall, tavern = [await private_channel(table, name, members) for name in ("hall", "tavern")]
    gm, ana, ben = table.gm, table.seat("ana"), table.seat("ben")
    for each in (gm, ana, ben):
        table.env.backend.add_member_role(table.guild.id, each.actor.id, members.id)
    await gm.at(hall)("campaign create", name="The Marches", system="realm")
    await ana.at(hall)("character create", name="Mira")
    await ben.at(hall)("character create", name="Bob")
    return gm.at(tavern), ana.at(tavern), ben.at(tavern)


async def test_a_channel_that_nobody_registered_is_private_until_a_gm_opens_it(table):
    bob, mira = await realm(table, "Bob", "Mira")
    den = await private_channel(table, "den", table.gm, bob)
    table.dice.will_show(3, 4)
    said = await bob.at(den)("say", text="I will poison him tonight")
    rolled = await bob.at(den)("roll", what="d6", note="measuring hemlock")
    await table.gm.at(den)("say", text="The apothecary winks", character="Bob")
    assert all("This place is private" in each and "/campaign bind" in each for each in (said, rolled))

    secrets = ("poison him", "hemlock", "apothecary")
    for reader in (bob, table.gm):
        log = await read_all(reader, await reader("log"))
        assert all(each in log for each in secrets)
    await table.gm("campaign bind", place=den)
    await bob.at(den)("roll", what="d6", note="a toast")
    reached = await all_that_reaches(mira)
    assert "a toast" in reached
    assert not any(each in reached for each in secrets)


async def test_what_two_players_share_in_private_is_in_both_their_logs(table):
    bob, mira, dorn = await realm(table, "Bob", "Mira", "Dorn")
    thread = await new_thread(bob, "plot", private=True, members=[mira])
    await bob.at(thread)("say", text="Dorn must not know")
    assert "Dorn must not know" in await mira("log")
    assert "must not know" not in await all_that_reaches(dorn)


async def test_a_server_behind_a_member_role_has_a_full_log(table):
    gm, ana, ben = await gated(table)
    table.dice.will_show(3, 4)
    assert "private" not in await ana("roll", what="d6", note="darts")
    await gm("scene start", name="Brawl")
    await ana.at(await new_thread(ana, "corner"))("roll", what="d6", note="arm wrestling")
    await ana.at(await private_channel(table, "den", gm, ana))("say", text="a whisper")
    log = await read_all(ben, await ben("log"))
    assert all(each in log for each in ("darts", "With Mira and Bob", "arm wrestling"))
    assert "a whisper" not in log


async def test_the_gms_own_room_is_no_measure_of_the_table(table):
    study = await private_channel(table, "study", table.gm)
    await table.gm.at(study)("campaign create", name="The Marches", system="realm")
    bob, mira = await join(table, "Bob", "WS 40"), await join(table, "Mira", "WS 40")
    await bob.at(await private_channel(table, "den", table.gm, bob))("say", text="a whisper")
    table.dice.will_show(3)
    await table.gm.at(study)("roll", what="d6", note="wandering monster")
    reached = await all_that_reaches(mira)
    assert not any(each in reached for each in ("a whisper", "wandering monster"))


async def test_a_private_channel_in_a_bound_category_is_still_private(table):
    bob, mira = await realm(table, "Bob", "Mira")
    category = table.guild.create_category("Marches")
    await table.gm("campaign bind", place=category)
    await bob.at(await private_channel(table, "den", table.gm, bob, category=category))("say", text="a whisper")
    assert "a whisper" not in await all_that_reaches(mira)


async def test_a_scene_in_a_private_thread_takes_and_pings_only_those_who_are_there(table):
    bob, mira = await realm(table, "Bob", "Mira")
    thread = await new_thread(table.gm, "crypt", private=True, members=[bob])
    gm, before = table.gm.at(thread), len(pinged(table))
    assert "With Bob." in await gm("scene start", name="Crypt")
    assert "Mira" not in await gm("gm call", what="WP")
    assert "I do not see that the player of Mira can read" in await gm("scene add", character="Mira")
    await gm("scene next")
    assert set(pinged(table)[before:]) == {bob.actor.id}
    assert mira.actor.id not in table.env.backend.get_thread(thread.id).thread_members


async def test_someone_who_leaves_a_private_scene_hears_no_more_of_it(table):
    bob, mira = await realm(table, "Bob", "Mira")
    thread = await new_thread(table.gm, "crypt", private=True, members=[bob, mira])
    await table.gm.at(thread)("scene start", name="Crypt")
    await bob.at(thread)("say", text="Before you go")
    await table.gm.at(thread)("scene remove", character="Mira")
    await bob.at(thread)("say", text="Now that she has gone")
    reached = await all_that_reaches(mira)
    assert "Before you go" in reached
    assert "Now that she" not in reached


async def test_a_private_channel_is_refused_with_who_else_can_read_it(table):
    [bob] = await realm(table, "Bob")
    gm, spectators, lurker = table.gm, table.guild.create_role("Spectators"), table.seat("lurker")
    den = await private_channel(table, "den", gm, bob, spectators, lurker)
    assert refused(await gm("campaign private", channel=den, character="Bob"), "@Spectators and lurker can read")
    shut = await private_channel(table, "shut", gm, bob, with_the_bot=False)
    assert refused(await gm("campaign private", channel=shut, character="Bob"), "View Channel")

    await gm("campaign private", channel=den, character="Bob", anyway=True)
    await gm("turn open")
    await gm("turn report", character="Bob", text="Spectators may read this")
    await confirm(gm, "turn close")
    assert "Spectators may read this" in in_public(den)


async def test_a_private_notice_that_failed_cannot_be_moved_to_the_table(table):
    bob, _ = await realm(table, "Bob", "Mira")
    thread = await new_thread(table.gm, "crypt", private=True, members=[bob], with_the_bot=False)
    await table.gm.at(thread)("scene start", name="Crypt", who="Bob")
    trouble = await table.gm.press("See to it", await table.gm("inbox"))
    assert refused(await table.gm.press("Post it here", trouble), "That notice is private")
    assert "Crypt" not in in_public(table.channel)
