"""Faults that the sweeps turned up, each in its shortest form."""

from tests.play.scenery import (
    all_that_reaches,
    attachment,
    custom_id,
    demigods,
    exported,
    in_public,
    new_thread,
    realm,
    refused,
    replay,
)


async def test_acting_at_the_table_does_not_add_a_player_to_a_private_boards_audience(table):
    mira, bob = await realm(table, "Mira", "Bob")
    thread = await new_thread(table.gm, "crypt", private=True, members=[mira])
    await table.gm.at(thread)("scene start", name="Crypt", who="Mira")
    await table.gm("scene start", name="Feast", who="Bob")
    await bob("scene skip")
    # Only Mira has heard anything in private, and one player needs no group.
    assert (await exported(table.gm))["rows"].get("groups", []) == []


async def test_a_round_of_a_private_scene_that_waits_for_a_place_posts_no_board(table):
    [mira] = await realm(table, "Mira")
    thread = await new_thread(table.gm, "crypt", private=True, members=[mira])
    await table.gm.at(thread)("scene start", name="Crypt", who="Mira")
    await mira.at(thread)("scene skip")
    export = await attachment(await table.gm("campaign export"))
    await table.gm.at(thread)("scene next")
    copy = table.gm.at(table.guild.create_text_channel("copy"))
    await copy("campaign import", file=("campaign.json", export))

    await copy.press("Next round", await copy.press("Board", await copy("inbox")))
    assert "Round 2" in await copy("log")
    assert "not delivered" not in await copy("inbox")
    assert "Crypt" not in in_public(copy.channel)


async def test_a_tier_button_for_an_npcs_ability_is_refused(table):
    await demigods(table)
    await table.gm("npc add", name="Ogre", stats="might 3, Club 2")
    [ability] = (await exported(table.gm))["rows"]["abilities"]
    campaign = custom_id(await table.gm("campaign show"), "Check").split(":")[1]
    assert refused(await replay(table.gm, f"tier:{campaign}:{ability['id']}:0:0:0:0"), "needs no tier")


async def test_a_tier_given_in_the_players_own_thread_is_not_pinged_at_the_table(table):
    [kara] = await demigods(table, "Kara")
    thread = await new_thread(table.gm, "aside", private=True, members=[table.gm, kara])
    await kara.at(thread)("ability propose", name="Dark Pact", description="Nobody knows")
    posts = len(table.channel.history())
    await table.gm.at(thread)("ability tier", character="Kara", name="Dark Pact", decision="1")
    assert len(table.channel.history()) == posts
    assert "Dark Pact is Tier 1" in in_public(thread)


async def test_an_unseen_heir_to_a_domain_is_not_named_to_its_last_holder(table):
    [bob] = await realm(table, "Bob")
    await table.gm("domain set", character="Bob", stats="population 500")
    await table.gm("place set", name="Oakford", owner="Bob")
    await table.gm("npc add", name="Usurper", stats="WS 30")
    assert "passes to Usurper" in await table.gm("domain give", character="Bob", to="Usurper")
    assert "passes to a stranger" in await bob("log")
    assert "Usurper" not in await all_that_reaches(bob)
