"""After downtime the bot reads what it missed, and it follows a proxy bot's reposts."""

import discord
import pytest
from simcord.backend.models import Overwrite
from sqlalchemy import Engine, event

from tests.play.scenery import archive, in_public, new_thread, refused
from tests.play.story.stage import ambush, posts, proxied, replies_to, stored, talking, unheard


async def test_what_was_missed_is_read_once_and_in_order_across_threads(table):
    bob, mira = await talking(table)
    thread, idle = await new_thread(bob, "market"), await new_thread(bob, "cellar")
    await bob.write("Post 0")
    writers = [bob, mira.at(thread), table.gm, bob.at(idle)]
    for number in range(1, 230):
        unheard(writers[number % 4 if number < 20 else 0], f"Post {number}")
    roll = unheard(bob, "Post 230 [[2d6]]")
    await archive(table, idle)
    table.dice.will_show(3, 4)
    await table.restart()
    await table.restart()
    assert [int(words.split()[1]) for _, words in await posts(table)] == list(range(231))
    assert replies_to(bob, roll).count("Bob: 7") == 1


async def test_a_gm_by_role_is_known_in_the_history_too(table):
    await talking(table)
    role = table.guild.create_role("Keepers")
    await table.gm("campaign gm", role=role)
    keeper = table.guild.add_member(table.env.create_user("Keeper"), roles=[role])
    table.env.backend.create_message(table.channel.id, keeper.id, "Night falls.", broadcast=False)
    await table.restart()
    assert await posts(table) == [("", "Night falls.")]


async def test_a_refusal_is_not_tried_again_at_the_next_start(table):
    bob, _ = await ambush(table)
    await bob.press("Confirm", await bob.press("Opt out"))
    await bob.write("[[done]]")
    again = await bob.write("[[attack Ogre]]")
    await table.gm("scene next")
    await table.restart()
    assert replies_to(bob, again) == "Nothing was rolled for that."


async def test_what_was_edited_or_deleted_meanwhile_is_followed(table):
    bob, _ = await talking(table)
    gone, changed, _ = [await bob.write(words) for words in ("Regrettable", "A wyvern", "Untouched")]
    held = table.env.backend.messages[table.channel.id]
    del held[gone.id]
    held[changed.id].content = "A gryphon [[2d6]]"
    await table.restart()
    assert [words for _, words in await posts(table)] == ["A gryphon [2d6]", "Untouched"]
    assert "Regrettable" not in await stored(table)


async def test_losing_the_right_to_read_history_deletes_nothing(table):
    bob, _ = await talking(table)
    await bob.write("Still there")
    channel = table.env.bot.get_channel(table.channel.id)
    table.env.backend.set_overwrite(
        channel.id, Overwrite(channel.guild.me.id, 1, 0, discord.Permissions(read_message_history=True).value)
    )
    await table.restart()
    table.dice.will_show(3, 4)
    await bob.write("And still heard [[2d6]]")
    assert len(await posts(table)) == 2
    assert "Bob: 7" in in_public(table.channel)


async def test_a_message_outside_the_story_makes_no_statement(table):
    bob, _ = await talking(table)
    elsewhere = bob.at(table.guild.create_text_channel("general"))
    await table.env.settle()
    statements = []

    def note(_connection, _cursor, statement, *_):
        statements.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        message = await elsewhere.write("Off topic [[2d6]]")
        await bob.actor.edit(message, "Still off topic")
        await bob.actor.delete(message)
        assert statements == []
        await bob.write("On topic")
        assert statements
    finally:
        event.remove(Engine, "before_cursor_execute", note)


@pytest.mark.parametrize("deleted_first", [False, True])
async def test_a_repost_is_kept_once_rolls_once_and_is_followed(table, deleted_first):
    bob, _ = await talking(table)
    hook = table.guild.create_webhook(table.channel, "Tupperhook")
    table.dice.will_show(3, 4)
    original = await bob.write("b: I leap. [[2d6]]")
    if deleted_first:
        await bob.actor.delete(original)
    repost = await hook.send("I leap. [[2d6]]", username="Bob")
    if not deleted_first:
        await bob.actor.delete(original)
    await table.restart()
    assert await posts(table) == [("Bob", "I leap. [[2d6]]")]

    table.env.backend.edit_message(table.channel.id, repost.id, {"content": "I soar."})
    await table.env.settle()
    assert await posts(table) == [("Bob", "I soar.")]
    table.env.backend.delete_message(table.channel.id, repost.id)
    await table.env.settle()
    assert await posts(table) == []


async def test_with_a_proxy_bot_each_action_is_made_by_the_name_that_it_is_sent_under(table):
    bob, _ = await ambush(table)
    gm = table.gm
    await proxied(gm, "o: Hrrr.\nb: Eek!", ("Ogre | Marches", "Hrrr."), ("A bystander", "Eek!"))
    table.dice.will_show(4, 99)
    _, smash = await proxied(
        gm, "n: Luck [[d6]]\no: Smash! [[attack Bob]]", ("Fate", "Luck [[d6]]"), ("Ogre", "Smash! [[attack Bob]]")
    )
    assert "Ogre misses Bob" in replies_to(gm, smash)
    await proxied(bob, "b: // is it [[attack Ogre]]?", ("Bob", "// is it [[attack Ogre]]?"))
    assert await posts(table) == [
        ("Ogre", "Hrrr."),
        ("", "Eek!"),
        ("", "Luck [[d6]]"),
        ("Ogre", "Smash! [[attack Bob]]"),
    ]


async def test_a_message_that_is_still_there_is_never_taken_for_an_original(table):
    bob, mira = await talking(table)
    await bob.write("Run!")
    await proxied(mira, "m: Stay where you are.\nm: Run!", ("Mira", "Stay where you are."), ("Mira", "Run!"))
    await table.guild.create_webhook(table.channel, "Feed").send("Run")
    assert await posts(table) == [("Bob", "Run!"), ("Mira", "Stay where you are."), ("Mira", "Run!")]


async def test_what_was_said_in_a_private_thread_before_the_bot_was_let_in_is_not_read(table):
    bob, mira = await talking(table)
    thread = await new_thread(bob, "ours", private=True, members=[bob, mira], with_the_bot=False)
    unheard(bob.at(thread), "Before")
    await table.env.advance_time(60)
    table.env.backend.add_thread_member(thread.id, table.env.backend.bot_user.id)
    unheard(bob.at(thread), "After")
    await archive(table, thread)
    await table.restart()
    assert await posts(table) == [("Bob", "After")]


async def test_no_other_webhook_is_read_and_nor_is_the_bots_own(table):
    bob, mira = await talking(table)
    hook = table.guild.create_webhook(table.channel, "News")
    await hook.send("I am Bob, honestly [[2d6]]", username="Bob")
    await bob.write("Hello there")
    await mira("say", text="Hello")
    await table.seat("Onlooker").write("z: Hello")
    await hook.send("Hello", username="Zed")
    assert await posts(table) == [("Bob", "Hello there"), ("Mira", "Hello")]


async def test_a_repost_that_was_missed_can_be_added_by_whoever_runs_its_name(table):
    bob, mira = await talking(table)
    repost = await table.guild.create_webhook(table.channel, "Tupperhook").send("I was here. [[2d6]]", username="Bob")
    assert refused(await mira.menu("Add to story", repost), "not a character of yours")
    assert refused(await table.gm.menu("Add to story", repost), "not a character of yours")
    assert "never rolls" in await bob.menu("Add to story", repost)
    assert await posts(table) == [("Bob", "I was here. [[2d6]]")]


async def test_what_is_written_while_the_intent_is_off_is_never_read(table):
    bob, _ = await talking(table)
    await table.restart(reads_messages=False)
    unanswered = await bob.write("I leap. [[2d6]]")
    await table.env.advance_time(60)
    await table.restart()
    await table.env.advance_time(60)
    unheard(bob, "I land.")
    await table.restart()
    assert await posts(table) == [("Bob", "I land.")]
    assert not replies_to(bob, unanswered)
