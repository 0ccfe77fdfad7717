"""A channel ends up with one up-to-date copy of a board or a post, whatever became of an earlier attempt to send it."""

import pytest

from bot.store.models.journal import Entry
from bot.store.models.outbox import Notice
from tests.process import campaigns
from tests.process.people import until


def boards(discord, gm):
    return [each for each in discord.posted_in(gm.place) if "Bob " in each.text and "Ford" in each.text]


@pytest.mark.parametrize("is_repost", [False, True])
async def test_a_board_that_changes_between_its_post_and_a_kill_is_edited(discord, host, records, is_repost):
    gm = discord.guild()
    bot = await host.start()
    await campaigns.realm(gm)
    if is_repost:
        await gm.does("scene start", name="Ford")
        await records.drained()
    unheard = discord.fail(f"POST /channels/{gm.place.id}/messages", late=True, times=1)
    await (gm.does("scene next") if is_repost else gm.does("scene start", name="Ford"))
    await until(lambda: unheard.hits)
    [first] = boards(discord, gm)
    await gm.does("gm set", character="Bob", stats="wounds 9")
    await bot.kill()
    assert "Bob 9/" not in first.text

    await host.start()
    await records.drained()

    assert boards(discord, gm) == [first]
    assert "Bob 9/" in first.text
    assert (await records.one(Notice, Notice.topic == "scene")).message_ids == (first.id,)


async def test_a_repost_whose_answer_is_lost_is_found_by_the_retry(discord, host, records):
    gm = discord.guild()
    await host.start()
    await campaigns.realm(gm)
    await gm.does("scene start", name="Ford")
    await records.drained()
    discord.fail(f"POST /channels/{gm.place.id}/messages", 503, late=True, times=1)
    await gm.does("scene next")
    await until(lambda: records.rows(Notice, Notice.failure != ""))

    await gm.does("gm set", character="Bob", stats="wounds 9")
    await records.drained()

    [board] = boards(discord, gm)
    assert "Bob 9/" in board.text


async def test_a_board_comes_back_just_after_being_taken_down_and_needs_no_edit(discord, host, records):
    gm = discord.guild()
    await host.start()
    await campaigns.realm(gm)
    edits = discord.fail("PATCH /channels/", 400)
    await gm.does("scene start", name="Ford")
    await records.drained()
    for expected in (0, 1):
        latest = max(each.number for each in await records.rows(Entry))
        await gm.press("Confirm", await gm("undo", entry=latest))
        await records.drained()
        assert len(boards(discord, gm)) == expected
    assert not edits.hits


async def test_a_post_from_say_that_a_kill_left_unrecorded_is_not_sent_again(discord, host, records):
    gm = discord.guild()
    bot = await host.start()
    bob = await campaigns.realm(gm)
    await bob("say", text="Aye.")
    await records.drained()
    for copies, is_late in ((2, True), (3, False)):
        unheard = discord.fail(f"POST /webhooks/{gm.place.id}/", late=is_late, times=1)
        await bob("say", text="Aye.")
        await until(lambda fault=unheard: fault.hits)
        await bot.kill()

        bot = await host.start()
        await records.drained()

        said = [each.id for each in discord.posted_in(gm.place) if each.text == "Aye."]
        notices = await records.rows(Notice, Notice.topic == "post")
        assert len(said) == copies
        assert sorted(each.message_ids for each in notices) == [(each,) for each in said]
