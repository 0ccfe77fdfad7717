"""Discord is slow, or refuses, and the bot carries on."""

import asyncio

from bot.store.models.characters import Character
from bot.store.models.outbox import Notice
from tests.process import campaigns
from tests.process.people import until


async def test_a_reply_that_fails_after_the_commit(discord, host, records):
    gm = discord.guild()
    bot = await host.start()
    await campaigns.demigod(gm)
    points = (await records.one(Character)).points

    for status in (429, 500):
        fault = discord.fail("POST /interactions", status, times=1)
        award = await gm.does("gm xp", amount=1)
        assert fault.hits == 1
        assert award.public_text

    discord.fail("POST /interactions", 403, times=1)
    blocked = await gm("gm xp", amount=10)
    [entry] = await records.entries_for(blocked)
    assert blocked.private
    assert f"That was done, as #{entry.number}" in blocked

    discord.fail("POST /interactions", 404, times=1, code=10062)
    unheard = await gm.send("gm xp", amount=100)
    await bot.logs("10062")
    [entry] = await records.entries_for(unheard)
    assert not unheard.messages
    assert "100" in await gm("log", entry=entry.number)

    assert (await records.one(Character)).points == points + 112


async def test_slow_answers_are_deferred_and_keep_their_audience(discord, host, records):
    gm = discord.guild()
    await host.start(FACES="100=95")
    bob = await campaigns.realm(gm)
    fate = await bob.button("Use fate", await bob("roll", what="Agility"))
    stranger = gm.friend("Stranger")

    def working():
        """The cards that tell of a slow press."""
        return [each for each in discord.messages.values() if each.text == "Working on it…"]

    async with records.locked(gm.place.guild_id):
        press, wrong_press = await bob.tap(fate), await stranger.tap(fate)
        public = await bob.send("roll", what="Agility", note="in the open")
        secret = await bob.send("roll", what="Agility", note="hush", secret=True)
        refused = await bob.send("gm xp", amount=5)
        waiting = (press, wrong_press, public, secret, refused)
        await until(lambda: all(each.deferred for each in waiting))
        assert "Agility" in await bob.suggestions("roll", "what", "ag")
        assert "Bob" in await bob("sheet")
        await until(lambda: len(working()) == 2)
        assert all(each.private for each in working())
        assert not any(each.messages for each in waiting)
    await asyncio.gather(*(each.answer() for each in waiting))
    await until(lambda: not working())

    assert "in the open" in public.public_text
    assert "Bob" in press.public_text
    assert "hush" in secret
    assert "Only a GM" in refused
    assert all(each.private for each in (secret, refused, wrong_press))
    await records.drained()
    assert not [each for each in discord.said_in(gm.place) if "hush" in each.text and not each.private]


async def test_a_deferral_that_fails_does_not_lose_the_answer(discord, host, records):
    gm = discord.guild()
    await host.start()
    bob = await campaigns.realm(gm)

    for status, late in ((500, True), (403, False)):
        fault = discord.fail("POST /interactions", status, times=1, late=late)
        async with records.locked(gm.place.guild_id):
            roll = await bob.send("roll", what="Agility")
            await until(lambda fault=fault: fault.hits)
        assert "Agility" in (await roll.answer()).public_text


async def test_no_channel_holds_up_another(discord, host, records):
    gm = discord.guild()
    hanging, forbidden, deleted, limited, flaky, sound = places = [discord.channel(gm.place.guild_id) for _ in range(6)]
    await host.start()
    bob = await campaigns.realm(gm)
    hang = discord.fail(f"POST /channels/{hanging.id}/")
    refusal = discord.fail(f"POST /channels/{forbidden.id}/", 403, code=50013)
    discord.fail(f"POST /channels/{deleted.id}/", 404, code=10003)
    discord.fail(f"POST /channels/{limited.id}/", 429, times=2)
    discord.fail(f"POST /channels/{flaky.id}/", 500, times=1, late=True)

    for number, place in enumerate(places):
        await gm.at(place).does("scene start", name=f"Scene {number}")
    await until(lambda: all(discord.posted_in(place) for place in (limited, sound)) and discord.repeats_dropped)

    async def both_have_failed():
        return len(await records.rows(Notice, Notice.failure != "")) == 2

    await until(both_have_failed)
    inbox = await gm("inbox")
    assert "I need the View Channel and Send Messages permissions" in inbox
    assert "Its channel has been deleted" in inbox
    assert hang.hits
    assert not discord.posted_in(hanging)

    hang.lifted.set()
    refusal.lifted.set()
    await bob.does("character edit", stats="WS 40")
    await until(lambda: discord.posted_in(hanging) and discord.posted_in(forbidden))
    assert [len(discord.posted_in(place)) for place in places] == [1, 1, 0, 1, 1, 1]


async def test_a_busy_guild_does_not_starve_a_quiet_one(discord, host, records):
    busy, quiet = discord.guild(), discord.guild()
    await host.start()
    bob, other_bob = await campaigns.realm(busy), await campaigns.realm(quiet)

    async with records.locked(busy.place.guild_id):
        flood = [await bob.send("roll", what="Agility") for _ in range(300)]
        lone = await other_bob.send("roll", what="Agility")
        await until(lambda: lone.acknowledged_at)
    await lone.answer()
    served_first = sum(each.answered.is_set() for each in flood)
    await asyncio.gather(*(each.answer() for each in flood))

    assert lone.entry
    assert served_first < len(flood) / 2
    assert len(await records.entries_for(*flood)) == len(flood)


async def test_say_in_a_thread_goes_through_its_channels_webhook(discord, host):
    gm = discord.guild()
    thread = discord.channel(gm.place.guild_id, parent_id=gm.place.id)
    await host.start()
    bob = await campaigns.realm(gm)

    await bob.at(thread)("say", text="Who goes there?")
    [post] = await until(lambda: discord.posted_in(thread))
    await bob("say", text="Only me.")
    await until(lambda: discord.posted_in(gm.place))

    assert (post.text, post.body["username"]) == ("Who goes there?", "Bob")
    assert [(hook, query.get("thread_id")) for hook, query in discord.webhook_calls] == [
        (gm.place.id, str(thread.id)),
        (gm.place.id, None),
    ]


async def test_an_edit_that_waits_holds_up_no_post_and_later_changes_are_merged(discord, host, records):
    gm = discord.guild()
    await host.start()
    bob = await campaigns.realm(gm)
    await gm.does("scene start", name="Ford")
    await records.drained()
    slow = discord.fail("PATCH /channels/")
    await gm.does("gm set", character="Bob", stats="wounds 9")
    await until(lambda: slow.hits)
    for wounds in (8, 7, 6):
        await gm.does("gm set", character="Bob", stats=f"wounds {wounds}")
    await bob("say", text="Still here")
    await until(lambda: any(each.text == "Still here" for each in discord.posted_in(gm.place)))

    counted = discord.fail("PATCH /channels/", late=True, times=9)
    slow.lifted.set()
    await until(lambda: any("Bob 6/" in each.text for each in discord.posted_in(gm.place)) and counted.hits)
    counted.lifted.set()
    await records.drained()
    assert (slow.hits, counted.hits) == (1, 1)
