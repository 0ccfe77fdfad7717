"""What is kept of ordinary messages, and how it is edited, deleted and opted out of."""

import re

import discord
import pytest

from bot.demo.table import text_of
from bot.services.history import indexing
from tests.play.scenery import (
    all_that_reaches,
    attachment,
    confirm,
    entry_of,
    in_public,
    new_thread,
    private_channel,
    realm,
    refused,
)
from tests.play.story.stage import chronicle, posts, replies_to, stored, talking


async def test_nothing_is_read_until_a_gm_says_so_and_then_only_there_and_from_the_table(table):
    bob, _ = await realm(table, "Bob", "Mira")
    await bob.write("Before it is on")
    assert refused(await bob("story"), "Only a GM")
    notice = await table.gm("story")
    assert not notice.private
    assert notice.buttons == ["Opt out"]
    onlooker = table.seat("Onlooker")
    await onlooker.write("Nice! [[2d6]]")
    await bob.at(table.guild.create_text_channel("general")).write("In another channel")
    await bob.write("In the channel")
    await bob.at(await new_thread(bob, "market")).write("In its thread")
    await table.gm("story", on=False)
    await bob.write("After it is off")
    assert await posts(table) == [("Bob", "In the channel"), ("Bob", "In its thread")]
    assert str(onlooker.actor.id) not in await stored(table)


async def test_a_forum_is_turned_on_from_any_of_its_posts_and_a_thread_by_itself(table):
    [bob] = await realm(table, "Bob")
    forum = table.guild.create_forum_channel("quests")
    first, second = [await new_thread(bob.at(forum), name) for name in ("one", "two")]
    assert "this forum" in await table.gm.at(first)("story")
    await bob.at(second).write("In the forum")
    thread = await new_thread(bob, "side")
    assert "this thread" in await table.gm.at(thread)("story")
    await bob.write("In its channel")
    assert await posts(table) == [("Bob", "In the forum")]


async def test_what_is_out_of_character_is_left_out(table):
    bob, mira = await talking(table)
    for words in ("// brb [[2d6]]", "OOC: back", "(ooc) again", "((all aside))", "pk;edit oops"):
        await bob.write(words)
    await bob.write(f"Oochre dust ((sorry, typo)) covers {mira.actor.mention} <:skull:123456789012345678>.")
    assert await posts(table) == [("Bob", "Oochre dust covers Mira :skull:.")]


async def test_an_edit_changes_the_words_and_never_rolls(table, monkeypatch):
    monkeypatch.setattr(indexing, "BATCH", 2)
    bob, mira = await talking(table)
    message = await bob.write("A wyvern lands.")
    await bob.write("It is large.")
    assert "wyvern lands" in await mira("log", search="wyvern")
    await bob.actor.edit(message, "A gryphon lands. [[2d6]]")
    assert "gryphon lands" in await mira("log", search="gryphon")
    assert "wyvern" not in await stored(table)
    await bob.actor.edit(message, "// never mind")
    assert await posts(table) == [("Bob", "It is large.")]


async def test_an_edit_does_not_reach_someone_who_has_left_the_thread(table):
    bob, mira = await talking(table)
    aside = bob.at(await new_thread(table.gm, "aside", private=True, members=[table.gm, bob, mira]))
    message = await aside.write("We are all friends")
    assert "friends" in await mira("log")
    table.env.backend.remove_thread_member(aside.channel.id, mira.actor.id)
    await bob.actor.edit(message, "I never liked her")
    assert "never liked" in await bob("log")
    assert "never liked" not in await all_that_reaches(mira)


async def test_a_deleted_message_is_gone_from_everything_and_its_dice_stand(table):
    bob, mira = await talking(table)
    table.dice.will_show(3, 4)
    rolled = await bob.write("Regrettable words [[2d6]]")
    slip = await bob.write("[[Regrettable slip]]")
    await table.gm("story", on=False)
    await table.restart()
    for message in (rolled, slip):
        await bob.actor.delete(message)
    assert "Regrettable" not in await stored(table) + await all_that_reaches(mira)
    assert "Bob: 7" in await mira("log")
    assert refused(await bob.press("Why?"), "has been deleted")


async def test_a_post_from_say_is_deleted_by_its_author_or_a_gm(table):
    bob, mira = await talking(table)
    said = await bob("say", text="Regrettable words")
    assert "Delete" not in (await mira("log", entry=entry_of(said))).buttons
    assert "is gone" in await bob.press("Confirm", await bob.press("Delete", said))
    await bob("say", text="Regrettable again")
    await confirm(bob, "say", delete=True)
    rude = await bob("say", text="Regrettable still")
    await table.gm("campaign archive")
    await table.gm.press("Confirm", await table.gm.press("Delete", await table.gm("log", entry=entry_of(rude))))
    assert "Regrettable" not in await stored(table) + in_public(table.channel)


async def test_opting_out_deletes_what_was_kept_and_rolls_still_work(table):
    bob, mira = await talking(table)
    first = await bob.write("Private musing")
    await bob("say", text="Said on purpose")
    await mira.write("Still here")
    asked = await bob.press("Opt out")
    assert "1 post of yours" in asked
    await bob.press("Confirm", asked)
    await bob.actor.edit(first, "Private musing, edited")
    table.dice.will_show(3, 4)
    assert "Bob: 7" in replies_to(bob, await bob.write("Private again [[2d6]]"))
    assert "Private" not in await stored(table)

    await bob.press("Opt back in", await bob.press("Opt out", await bob("privacy show")))
    await bob.write("Back")
    assert [words for _, words in await posts(table)] == ["Said on purpose", "Still here", "Back"]


async def test_an_erasure_takes_posts_and_a_later_edit_does_not_bring_one_back(table):
    bob, _ = await talking(table)
    message = await bob.write("Erasable words")
    await bob.write("[[Erasable slip]]")
    await confirm(bob, "privacy erase")
    await bob.actor.edit(message, "Erasable still")
    await bob.write("Erasable, from an onlooker now")
    assert "Erasable" not in await stored(table)


async def test_posts_and_an_opt_out_travel_with_an_export_and_the_story_starts_off(table):
    bob, mira = await talking(table)
    await bob.write("Before the move")
    await mira.press("Confirm", await mira.press("Opt out"))
    file = await attachment(await table.gm("campaign export"))
    copy = table.guild.create_text_channel("copy")
    gm = table.gm.at(copy)
    await gm("campaign import", file=("c.json", file))
    await bob.at(copy).write("Not yet on")
    await gm("story")
    await mira.at(copy).write("Not kept")
    await bob.at(copy).write("After the move")
    book = await chronicle(gm)
    assert "Before the move" in book
    assert "After the move" in book
    assert "Not " not in book
    assert "After the move" not in await chronicle(table.gm)


async def test_an_archived_campaign_reads_nothing_even_after_it_reopens(table):
    bob, _ = await talking(table)
    await table.gm("campaign archive")
    await bob.write("While it slept [[2d6]]")
    await table.gm("campaign archive", reopen=True)
    await table.restart()
    assert await posts(table) == []


async def test_without_the_intent_add_to_story_takes_one_message(table):
    bob, mira = await realm(table, "Bob", "Mira")
    await table.restart(reads_messages=False)
    assert refused(await table.gm("story"), "Message Content Intent", "Add to story")
    message = await bob.write("I leap. [[2d6]]")
    assert refused(await mira.menu("Add to story", message), "Only a GM")
    table.dice.will_show(3, 4)
    assert "It is kept" in await bob.menu("Add to story", message)
    assert "Bob: 7" in replies_to(bob, message)
    await bob.actor.edit(message, "I stumble. [[2d6]]")
    assert await posts(table) == [("Bob", "I leap. [[2d6]]")]
    assert "already in the story" in await table.gm.menu("Add to story", message)
    await table.restart(reads_messages=False)
    assert await posts(table) == [("Bob", "I stumble. [[2d6]]")]
    await bob.actor.delete(message)
    assert "stumble" not in await stored(table)


async def test_add_to_story_keeps_to_the_table_and_to_opting_out(table):
    bob, mira = await talking(table)
    elsewhere = table.guild.create_text_channel("general")
    gm = table.gm.at(elsewhere)
    onlooker = table.seat("Onlooker", elsewhere)
    assert refused(await gm.menu("Add to story", await onlooker.write("Hello")), "no character here")
    await mira.press("Confirm", await mira.press("Opt out"))
    assert "opted out" in await gm.menu("Add to story", await mira.at(elsewhere).write("Hello"))
    slip = await bob.at(elsewhere).menu("Add to story", await bob.at(elsewhere).write("[[Agilty]]"))
    assert "Did you mean Agility?" in slip
    await bob("say", text="Sent by the bot")
    assert refused(await bob.menu("Add to story", table.channel.last_message), "bot's message")
    assert [words for _, words in await posts(table)] == ["[Agilty]", "Sent by the bot"]


async def test_the_story_needs_the_channels_history_and_check_says_so(table):
    await realm(table, "Bob")
    closed = {table.guild.me: discord.PermissionOverwrite(read_message_history=False)}
    assert refused(
        await table.gm.at(table.guild.create_text_channel("bare", overwrites=closed))("story"), "Read Message History"
    )
    await table.gm("story")
    await table.restart(reads_messages=False)
    assert "Message Content Intent" in await table.gm.press("Check", await table.gm("campaign show"))


async def test_no_word_outlives_its_message_in_a_rolls_note_or_behind_why(table):
    bob, mira = await talking(table)
    table.dice.will_show(3)
    await bob.actor.delete(await bob.write("[[d6 Regrettable note]]"))
    await bob.actor.edit(await bob.write("[[Regrettable slip]]"), "Mended")
    await bob.write("[[Regrettable again]]")
    await bob.press(
        "Confirm",
        await bob.press(
            "Delete", await bob("log", entry=max(map(int, re.findall(r"#(\d+)", (await bob("log")).text))))
        ),
    )
    await mira.press("Confirm", await mira.press("Opt out"))
    unkept = await mira.write("[[Regrettable too]]")
    assert refused(await table.gm.menu("Add to story", unkept), "read before")
    del table.env.backend.messages[table.channel.id][unkept.id]
    await table.restart()
    assert "Regrettable" not in await stored(table)


async def test_a_private_channel_is_not_named_by_a_mention_of_it(table):
    await talking(table)
    secret = await private_channel(table, "mira-is-the-traitor", table.gm)
    await table.gm.write(f"Take it from {table.channel.mention} to {secret.mention}")
    assert await posts(table) == [("", "Take it from #table to #channel")]


async def test_an_edit_that_adds_or_drops_a_name_changes_who_speaks(table):
    await talking(table)
    await table.gm("npc add", name="old_tom", stats="WS 20")
    message = await table.gm.write("Grr")
    await table.gm.actor.edit(message, "old_tom: Grr")
    assert await posts(table) == [("old_tom", "Grr")]
    await table.gm.actor.edit(message, "The wind howls.")
    assert await posts(table) == [("", "The wind howls.")]


async def delete_in_discord(table, *messages):
    for message in messages:
        table.env.backend.delete_message(message.channel.id, message.id)
    await table.env.settle()


def saying(channel, words):
    return [each for each in channel.history() if words in text_of(each)]


@pytest.mark.parametrize("where", ["channel", "thread"])
@pytest.mark.parametrize("reads_messages", [True, False])
async def test_deleting_a_message_from_say_deletes_its_post(table, where, reads_messages):
    [bob] = await realm(table, "Bob")
    await table.restart(reads_messages)
    there = bob.at(await new_thread(bob, "Inn")) if where == "thread" else bob
    table.dice.will_show(3, 4)
    await there("say", text="Regrettable words [[2d6]]")
    await there("say", text="Fair words")
    await delete_in_discord(table, *saying(there.channel, "Regrettable"))
    assert "Regrettable" not in await stored(table)
    assert await posts(table) == [("Bob", "Fair words")]
    assert "Bob: 7" in await bob("log")


async def test_a_message_from_say_that_was_deleted_during_downtime_is_found(table):
    [bob] = await realm(table, "Bob")
    for words in ("Fair words", "Regrettable words", "Last words"):
        await bob("say", text=words)
    [gone] = saying(table.channel, "Regrettable")
    del table.env.backend.messages[table.channel.id][gone.id]
    await table.restart()
    assert [words for _, words in await posts(table)] == ["Fair words", "Last words"]


async def test_a_long_post_outlives_the_bots_own_deletions_and_not_a_moderators(table):
    [bob] = await realm(table, "Bob")
    await bob.fill(await bob("say"), text="Long words. " * 330)
    await bob("say", edit=True, text="Short words.")
    await table.restart()
    assert await posts(table) == [("Bob", "Short words.")]
    await bob.fill(await bob("say"), text="Long words. " * 330)
    first, *rest = saying(table.channel, "Long words")
    await delete_in_discord(table, rest[-1])
    assert "Long words" not in await stored(table)
    assert first in saying(table.channel, "Long words")


async def test_a_deleted_threads_story_is_kept_as_private_as_it_was(table):
    bob, mira = await talking(table)
    thread = await new_thread(table.gm, "Cellar", private=True, members=[bob])
    await bob.at(thread).write("Written below")
    number = entry_of(await bob.at(thread)("say", text="Said below"))
    table.env.backend.delete_channel(thread.id)
    await table.restart()
    assert [words for _, words in await posts(table)] == ["Written below", "Said below"]
    assert "below" not in await all_that_reaches(mira)
    await bob.press("Confirm", await bob.press("Delete", await bob("log", entry=number)))
    assert "Said below" not in await stored(table)
