"""A shared sheet holds what the table knows, and its owner sees first what is left out."""

import pytest

from bot.demo.table import text_of
from tests.play.scenery import (
    attachment,
    confirm,
    custom_id,
    demigods,
    entry_of,
    new_thread,
    realm,
    refused,
    replay,
    teach,
)


async def aside_with(table, player):
    return await new_thread(table.gm, "aside", private=True, members=[table.gm, player])


async def shared(player, **options):
    """The sheet as it is posted."""
    answer = await player("sheet", share=True, **options)
    if "Confirm" in answer.buttons:
        await player.press("Confirm", answer)
    return text_of(player.channel.history()[-1])


@pytest.fixture
async def bob(table):
    [bob] = await realm(table, "Bob")
    return bob


@pytest.fixture
async def in_private(table, bob):
    return table.gm.at(await aside_with(table, bob))


@pytest.mark.parametrize(
    ("stats", "secret"),
    [
        ("skill Poison 45", "Poison 45"),
        ("power 3", "Power 3"),
        ("rune lore 2", "Rune Lore 2"),
        ("armor 4", "Armor 4"),
        ("WS +10", "Weapon Skill 55"),
        ("skill Climb 70", "Climb 70"),
    ],
)
async def test_a_number_set_in_private_is_shown_to_its_owner_as_left_out(table, bob, in_private, stats, secret):
    await table.gm("gm set", character="Bob", stats="skill Climb 40")
    before = await shared(bob)
    assert "Climb 40" in before
    await in_private("gm set", character="Bob", stats=stats)
    posts = len(table.channel.history())
    preview = await bob("sheet", share=True)
    assert preview.private
    assert secret in preview.text.partition("Left out:")[2].partition("Shown instead:")[0]
    assert len(table.channel.history()) == posts
    assert await shared(bob) == before
    assert secret in await bob("sheet")


async def test_a_sheet_with_no_secret_is_posted_at_once(table, bob):
    await table.gm("gm set", character="Bob", stats="power 2, skill Climb 40")
    posted = await bob("sheet", share=True)
    assert not posted.private
    assert "Power 2 · Climb 40" in posted


async def test_a_number_is_known_once_it_is_set_at_the_table_and_not_if_that_is_undone(table, bob, in_private):
    await in_private("gm set", character="Bob", stats="power 2, skill Poison 45")
    told = await table.gm("gm set", character="Bob", stats="power +1")
    assert (await shared(bob)).endswith("\nPower 3")
    await confirm(table.gm, "undo", entry=entry_of(told))
    assert "Power" not in await shared(bob)


async def test_a_change_to_gear_in_private_is_left_out(table, bob, in_private):
    await table.gm("item add", name="Mail", kind="armor", value="2", character="Bob")
    before = await shared(bob)
    await in_private("item edit", item="Mail", value="5", character="Bob")
    assert "Armor 5" in await bob("sheet")
    assert await shared(bob) == before


async def test_a_skill_from_a_months_outcome_stays_private_through_a_handover_and_an_import(table, bob):
    gm, heir = table.gm, table.seat("heir")
    await gm("turn open")
    await bob("orders", first="Study venoms")
    await gm.fill(await gm.press("Outcome", await gm("turn resolve")), outcome="Done", effects="skill Poison 45")
    await confirm(gm, "turn close")
    await gm("character give", character="Bob", player=heir.actor)
    assert "Poison 45" in await heir("sheet")
    assert "Poison" not in await shared(heir)

    copy = gm.at(table.guild.create_text_channel("copy"))
    await copy("campaign import", file=("c.json", await attachment(await gm("campaign export"))))
    assert "Poison" not in await shared(copy, character="Bob")


async def test_a_champions_secrets_are_kept_and_the_gms_npc_is_shared_whole(table, bob, in_private):
    for name in ("Hobb", "Ogre"):
        await table.gm("npc add", name=name, stats="WS 40")
    await table.gm("character give", character="Hobb", player=bob.actor)
    for name in ("Hobb", "Ogre"):
        await in_private("gm set", character=name, stats="skill Poison 45")
    assert "Poison" not in await shared(bob, character="Hobb")
    assert "Poison 45" in await shared(table.gm, character="Ogre")


async def test_only_whoever_runs_the_character_can_confirm(table, bob, in_private):
    await in_private("gm set", character="Bob", stats="power 2")
    button = custom_id(await bob("sheet", share=True), "Confirm")
    assert refused(await replay(table.seat("stranger"), button), "not your character")


async def test_a_demigods_points_do_not_give_away_what_was_gained_or_spent_in_private(table):
    [kara] = await demigods(table, "Kara")
    thread = await aside_with(table, kara)
    await teach(table, kara, "Kara", Flight=(1, 1))
    before = await shared(kara)
    await kara.at(thread)("ability propose", name="Dark Pact", description="Nobody knows")
    await table.gm("ability tier", character="Kara", name="Dark Pact", decision="1")
    await kara.at(thread)("ability buy", ranks="Dark Pact 1, Flight 2")
    await table.gm.at(thread)("gm xp", amount=7, character="Kara")
    assert await shared(kara) == before

    known = int(before.partition(" points left")[0].rpartition(" ")[2])
    assert f"Points to spend: {known} → {known + 10}." in await table.gm("gm xp", amount=10)
    assert f"{known + 10} points left" in await shared(kara)
    assert f"{known + 10} points left" not in await kara("sheet")
