"""A private thread for each player, and Write to."""

import discord

from bot.client import PERMISSIONS
from tests.play.scenery import all_that_reaches, confirm, entry_of, from_more, in_public, join, offered, realm, refused
from tests.play.story.stage import replies_to, stored


def thread_of(table, name):
    [thread] = (each for each in table.channel.threads if each.name == name)
    return thread


def people_in(table, thread):
    return {table.names[each] for each in table.env.backend.get_thread(thread.id).thread_members if each in table.names}


async def with_threads(table):
    players = await realm(table, "Bob", "Mira")
    await table.gm.press("Private threads", await table.gm("play"))
    return players


async def test_each_player_gets_one_for_their_secrets_and_their_story(table):
    bob, mira = await with_threads(table)
    gm, thread = table.gm, thread_of(table, "Bob and the GM")
    assert people_in(table, thread) == {"GM", "bob_player"}
    await gm("gm call", what="Agility", character="Bob", secret=True)
    table.dice.will_show(17)
    await bob.at(thread).write("I creep out. [[Agility]]")
    assert "17 vs 30" in in_public(thread)
    assert "something private" not in in_public(table.channel).replace("something private for the GM", "")
    assert "I creep out" in await bob("log")
    assert "creep" not in await all_that_reaches(mira)
    assert str(thread.id) not in await mira("campaign show")

    await join(table, "Dorn", "WS 30")
    assert people_in(table, thread_of(table, "Dorn and the GM")) == {"GM", "dorn_player"}
    await from_more(gm, "Private threads")
    assert len(table.channel.threads) == 3
    assert "All is well" in await gm.press("Check", await gm("campaign show"))


async def test_a_thread_stays_with_its_player_through_a_handover_and_its_undo(table):
    _, mira = await with_threads(table)
    gm, bobs, miras = table.gm, thread_of(table, "Bob and the GM"), thread_of(table, "Mira and the GM")
    given = await gm("character give", character="Bob", player=mira.actor)
    await gm("gm call", what="Agility", character="Bob", secret=True, reason="First secret")
    await confirm(gm, "undo", entry=entry_of(given))
    await gm("gm call", what="Agility", character="Bob", secret=True, reason="Second secret")
    assert "First secret" in in_public(miras)
    assert "Second secret" in in_public(bobs)
    assert "First secret" not in in_public(bobs)
    assert "Second secret" not in in_public(miras)


async def test_gms_are_let_in_and_shut_out_as_they_come_and_go(table):
    await with_threads(table)
    helper, thread = table.seat("Helper"), thread_of(table, "Bob and the GM")
    await table.gm("campaign gm", user=helper.actor)
    assert "Helper" in people_in(table, thread)
    await table.gm("campaign gm", user=helper.actor, remove=True)
    assert people_in(table, thread) == {"GM", "bob_player"}
    await table.gm("campaign gm", user=helper.actor)
    await confirm(helper, "privacy erase")
    assert people_in(table, thread) == {"GM", "bob_player"}
    assert str(helper.actor.id) not in await stored(table)


async def test_a_deleted_thread_is_made_again_when_the_gm_asks(table):
    bob, _ = await with_threads(table)
    table.env.backend.delete_channel(thread_of(table, "Bob and the GM").id)
    await from_more(table.gm, "Private threads")
    await bob.at(thread_of(table, "Bob and the GM")).write("Home again")
    assert "Home again" in await bob("log")


async def test_write_to_opens_one_thread_that_the_table_does_not_hear_of(table):
    bob, mira = await with_threads(table)
    dorn = await join(table, "Dorn", "WS 30")
    before = in_public(table.channel)
    for _ in range(2):
        form = await from_more(bob, "Write to")
        assert list(offered(form, "to")) == ["Mira", "Dorn"]
        assert (await bob.fill(form, to="Mira")).private
    thread = thread_of(table, "Bob and Mira")
    assert people_in(table, thread) == {"GM", "bob_player", "mira_player"}
    table.dice.will_show(3, 4)
    assert "Bob: 7" in replies_to(mira.at(thread), await bob.at(thread).write("Dorn must fall. [[2d6]]"))
    assert "must fall" in await mira("log")
    assert in_public(table.channel) == before
    assert "must fall" not in await all_that_reaches(dorn)
    assert "thread" not in await dorn("log")


async def test_write_to_keeps_no_story_unless_a_gm_has_turned_it_on(table):
    bob, mira = await realm(table, "Bob", "Mira")
    await bob.fill(await from_more(bob, "Write to"), to="Mira")
    await bob.at(thread_of(table, "Bob and Mira")).write("Unread")
    assert "Unread" not in await mira("log")


async def test_the_missing_permission_is_named(table):
    await realm(table, "Bob", "Mira")
    backend, gm = table.env.backend, table.gm
    for role_id in (table.guild.id, *backend.get_member(table.guild.id, backend.bot_user.id).role_ids):
        allowed = discord.Permissions(backend.get_guild(table.guild.id).roles[role_id].permissions)
        allowed.create_private_threads = False
        backend.edit_role(table.guild.id, role_id, {"permissions": allowed.value})
    assert PERMISSIONS.create_private_threads
    assert refused(await gm.press("Private threads", await gm("play")), "Create Private Threads")
    assert "Create Private Threads" in await gm.press("Check", await gm("campaign show"))
