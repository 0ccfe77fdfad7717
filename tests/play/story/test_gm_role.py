"""A GM by role is in the players' private threads for as long as they hold it."""

from datetime import timedelta

import pytest

from tests.play.scenery import archive, confirm, from_more, in_public, labels, new_thread, realm, refused
from tests.play.story.stage import stored
from tests.play.story.test_private_threads import people_in, thread_of


def give(table, sitter, role):
    table.env.backend.get_member(table.guild.id, sitter.actor.id).role_ids.append(role.id)


def take(table, sitter, role):
    """Discord tells a bot without the members intent nothing of this."""
    table.env.backend.get_member(table.guild.id, sitter.actor.id).role_ids.remove(role.id)


def threads_with(table, name):
    return {each.name for each in table.channel.threads if name in people_in(table, each)}


async def with_a_keeper(table):
    """Bob and Mira have their threads, and Keeper is a GM by role."""
    bob, _ = await realm(table, "Bob", "Mira")
    keeper, role = table.seat("Keeper"), table.guild.create_role("Keepers", mentionable=True)
    give(table, keeper, role)
    await table.gm("campaign gm", role=role)
    await keeper("play")
    await from_more(table.gm, "Private threads")
    assert threads_with(table, "Keeper") == {"Bob and the GM", "Mira and the GM"}
    return bob, keeper, role


@pytest.mark.parametrize("is_archived", [False, True])
async def test_one_who_has_lost_it_is_removed_before_a_secret_is_sent(table, is_archived):
    _, keeper, role = await with_a_keeper(table)
    thread = thread_of(table, "Bob and the GM")
    if is_archived:
        await archive(table, thread)
    take(table, keeper, role)
    readers = set()

    def note_readers(event, payload):
        if event == "MESSAGE_CREATE" and payload["channel_id"] == str(thread.id) and payload["type"] == 0:
            readers.update(people_in(table, thread))

    table.env.backend.subscribers.append(note_readers)
    await table.gm("gm call", what="Agility", character="Bob", secret=True, reason="The trapdoor")
    assert readers == {"GM", "bob_player"}
    assert "The trapdoor" in in_public(thread)
    assert not threads_with(table, "Keeper")


@pytest.mark.parametrize("sign", ["their command", "a message", "a reply", "a day", "a restart"])
async def test_one_who_has_lost_it_is_removed_at_the_first_sign(table, sign):
    bob, keeper, role = await with_a_keeper(table)
    in_his_thread = bob.at(thread_of(table, "Bob and the GM"))
    if sign == "a message":
        await table.restart(reads_messages=False)
    take(table, keeper, role)
    match sign:
        case "their command":
            await keeper("help")
        case "a message":
            await in_his_thread.write("// A word with the GM")
        case "a reply":
            table.dice.will_show(3)
            await in_his_thread("roll", what="d6")
        case "a day":
            await table.env.advance_time(timedelta(hours=25).total_seconds())
        case "a restart":
            await table.restart()
    assert not threads_with(table, "Keeper")
    assert threads_with(table, "GM") == {"Bob and the GM", "Mira and the GM"}


async def test_nobody_is_let_in_whom_the_bot_could_not_remove(table):
    _, _, role = await with_a_keeper(table)
    lurker = table.seat("Lurker")
    give(table, lurker, role)
    await from_more(table.gm, "Private threads")
    assert not threads_with(table, "Lurker")
    await lurker("play")
    assert len(threads_with(table, "Lurker")) == 2


async def test_the_threads_follow_a_change_of_the_campaigns_role(table):
    bob, keeper, _ = await with_a_keeper(table)
    wardens = table.guild.create_role("Wardens", mentionable=True)
    give(table, bob, wardens)
    await table.gm("campaign gm", role=wardens)
    assert not threads_with(table, "Keeper")
    assert len(threads_with(table, "bob_player")) == 2
    await table.gm("campaign gm", role=wardens, remove=True)
    assert threads_with(table, "bob_player") == {"Bob and the GM"}
    assert refused(await keeper("gm plan"), "Only a GM")


async def test_a_gm_by_name_and_by_role_stays_until_both_have_gone(table):
    _, keeper, role = await with_a_keeper(table)
    await table.gm("campaign gm", user=keeper.actor)
    await table.gm("campaign gm", user=keeper.actor, remove=True)
    assert len(threads_with(table, "Keeper")) == 2
    await table.gm("campaign gm", user=keeper.actor)
    take(table, keeper, role)
    await keeper("play")
    assert len(threads_with(table, "Keeper")) == 2
    await table.gm("campaign gm", user=keeper.actor, remove=True)
    assert not threads_with(table, "Keeper")


async def test_a_holder_who_erases_their_data_leaves(table):
    _, keeper, _ = await with_a_keeper(table)
    await confirm(keeper, "privacy erase")
    assert not threads_with(table, "Keeper")
    assert str(keeper.actor.id) not in await stored(table)


async def test_a_secret_is_held_back_from_a_gms_own_thread_that_a_former_gm_is_still_in(table):
    [bob] = await realm(table, "Bob")
    gm, helper = table.gm, table.seat("Helper")
    await gm("campaign gm", user=helper.actor)
    thread = await new_thread(gm, "Bob's corner", private=True, members=[bob, helper])
    await gm("campaign private", channel=thread, character="Bob")
    await gm("campaign gm", user=helper.actor, remove=True)
    await gm("gm call", what="Agility", character="Bob", secret=True, reason="The trapdoor")
    assert "trapdoor" not in in_public(thread)
    assert "trapdoor" in await bob.press("Open")
    assert "Helper can read that channel too" in await gm.press("Check", await gm("campaign show"))


@pytest.mark.parametrize("is_still_a_gm", [False, True])
async def test_after_an_erasure_a_gms_own_thread_gets_no_secret_until_it_is_chosen_again(table, is_still_a_gm):
    bob, keeper, _ = await with_a_keeper(table)
    gm, helper = table.gm, table.seat("Helper")
    before = labels(gm).count("Open")
    await confirm(keeper, "privacy erase")
    assert labels(gm).count("Open") == before
    await gm("campaign gm", user=helper.actor)
    thread = await new_thread(gm, "Bob's corner", private=True, members=[bob, helper])
    await gm("campaign private", channel=thread, character="Bob")
    await gm("campaign gm", user=helper.actor, remove=not is_still_a_gm)
    await confirm(helper, "privacy erase")
    assert "erased" not in in_public(table.channel)
    assert "Look over its members" in await gm.press("Open")
    assert str(helper.actor.id) not in await stored(table)
    await gm("gm call", what="Agility", character="Bob", secret=True, reason="The trapdoor")
    assert "trapdoor" not in in_public(thread)
    assert "trapdoor" in await bob.press("Open")
    assert "erased their data may still be in" in await gm.press("Check", await gm("campaign show"))
    await gm("campaign private", channel=thread, character="Bob")
    await gm("gm call", what="Agility", character="Bob", secret=True, reason="The portcullis")
    assert "portcullis" in in_public(thread)


async def test_an_erasure_forgets_that_the_person_was_accepted_in_a_private_channel(table):
    [bob] = await realm(table, "Bob")
    gm, helper = table.gm, table.seat("Helper")
    await gm("campaign gm", user=helper.actor)
    await gm("campaign gm", user=helper.actor, remove=True)
    thread = await new_thread(gm, "Bob's corner", private=True, members=[bob, helper])
    await gm("campaign private", channel=thread, character="Bob", anyway=True)
    await confirm(helper, "privacy erase")
    assert str(helper.actor.id) not in await stored(table)
