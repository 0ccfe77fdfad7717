"""Ordinary messages: the intent that they need, and catching up on those that the gateway never brought."""

import pytest

from bot.store.models.posts import Post
from tests.process import campaigns
from tests.process.gateway import GUILD_MESSAGES, GUILDS, MESSAGE_CONTENT
from tests.process.payloads import CONTENT_APPROVED, CONTENT_LIMITED
from tests.process.people import until
from tests.process.story import Story


async def texts_become(records, *texts):
    async def are_so():
        return tuple(each.text for each in sorted(await records.rows(Post), key=lambda post: post.entry)) == texts

    await until(are_so)


@pytest.mark.parametrize("flag", [CONTENT_APPROVED, CONTENT_LIMITED])
async def test_with_the_intent_a_message_is_kept_edited_and_deleted(discord, host, records, flag):
    discord.gateway.application_flags = flag
    story = Story(discord.guild(), records)
    bot = await host.start()
    assert list(discord.gateway.intents.values()) == [GUILDS | GUILD_MESSAGES | MESSAGE_CONTENT]
    await story.begin()

    message = await story.bob.write("I knock, hush.")
    await texts_become(records, "I knock, hush.")
    await discord.chat.edit(message, "I knock twice, hush.")
    await texts_become(records, "I knock twice, hush.")
    await discord.chat.delete(message)
    await texts_become(records, "")
    assert "intent is off" not in bot.output
    assert "ERROR" not in bot.output


async def test_without_the_intent_it_runs_and_story_names_the_switch(discord, host):
    discord.gateway.application_flags = 0
    gm = discord.guild()
    bot = await host.start()
    assert list(discord.gateway.intents.values()) == [GUILDS | GUILD_MESSAGES]
    await bot.logs("The Message Content intent is off")
    bob = await campaigns.realm(gm)

    refusal = await gm("story")
    assert "Message Content Intent" in refusal
    assert refusal.private
    assert not refusal.entry
    await bob.does("roll", what="Agility")


async def test_an_intent_that_is_turned_off_during_the_start_is_explained(discord, host):
    logging_in = discord.fail("PUT /applications")
    bot = await host.spawn("run")
    await until(lambda: logging_in.hits)
    discord.gateway.application_flags = 0
    logging_in.lifted.set()

    assert await bot.exit_code() == 1
    assert "The Message Content intent has just been turned off" in bot.output
    assert "Traceback" not in bot.output


async def test_catching_up_through_a_kill_keeps_each_post_and_roll_once(discord, host, records):
    story = Story(gm := discord.guild(), records)
    async with host.respawning() as bot:
        await bot.start()
        await story.begin()
        await story.write(4)
        await story.kept()
        await bot.kill()
        # The channel's share is more than a page of history.
        await story.write(160)
        await story.write(1, by=gm)
        await story.write(15)
        await discord.chat.archive(story.thread)

        # However quick the machine, the bot cannot get past the GM's post before it is killed.
        stuck = discord.fail(f"GET /guilds/{gm.place.guild_id}/members/{gm.id}")
        await bot.start()
        await story.kept(20)
        await bot.kill()
        assert await story.count() < len(story.written)
        stuck.lifted.set()

        await bot.start()
        await story.kept()
        await records.drained()
    await story.check()
    assert not any("ERROR" in each.output for each in host.processes)


async def test_a_new_session_catches_up_before_any_live_message(discord, host, records):
    story = Story(discord.guild(), records)
    bot = await host.start()
    await story.begin()
    await story.write(4)
    await story.kept()
    # The first session's own catch-up must not be the one that finds them.
    await bot.logs("Ready")

    await discord.gateway.end_sessions()
    await story.write(12)
    slow = discord.fail(r"GET /channels/\d+/messages$")
    await until(lambda: discord.gateway.sessions == 2)
    await story.write(4)
    await until(lambda: slow.hits)
    await story.write(4)
    # Its answer shows that the gateway has brought every message before it.
    await story.gm("log")
    assert await story.count() == 4
    slow.lifted.set()

    await story.kept()
    await records.drained()
    await story.check()
    assert "ERROR" not in bot.output
