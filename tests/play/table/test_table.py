import discord

from tests.play.scenery import (
    confirm,
    demigods,
    in_public,
    latest,
    new_thread,
    pinged,
    realm,
    refused,
    replay,
    successes,
)


def posts(channel):
    return [(each.author.name, each.content) for each in channel.history() if each.webhook_id and each.content]


async def test_the_inbox_spans_campaigns_oldest_first_and_its_buttons_work_anywhere(table):
    [ana] = await demigods(table, "Kara")
    gm, marches = table.gm, table.guild.create_text_channel("marches")
    await gm.at(marches)("campaign create", name="The Marches", system="realm")
    await ana.at(marches)("character create", name="Mira")
    await gm.at(marches)("gm call", what="Agility", reason="Older")
    await table.env.advance_time(60)
    await gm("turn open")

    inbox = await ana("inbox")
    assert inbox.buttons == ["Answer", "Send orders"]
    assert "The Marches" in inbox
    table.dice.will_show(12)
    assert (await ana.press("Roll", await ana.press("Answer", inbox))).private
    assert "12 vs 30" in in_public(marches)
    assert "12 vs 30" not in in_public(table.channel)
    await ana.fill(await ana.press("Send orders", inbox), first="Rest")
    assert "Nothing waits on you" in await ana("inbox")


async def test_the_gm_sees_who_holds_things_up_and_nudges_them(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("turn open")
    await gm("scene start", name="Ford")
    await mira("orders", first="Wait")
    await mira("scene skip")
    inbox = await gm("inbox")
    assert f"Waiting on <@{bob.actor.id}>\nBob has yet to act in round 1 of “Ford”\nBob has sent no orders" in inbox
    assert inbox.buttons.count("Nudge") == 1
    await gm.press("Nudge", inbox)
    assert pinged(table)[-1] == bob.actor.id
    await bob.press("I'm done", await bob.press("Board", await bob.press("Open my inbox")))
    await bob("orders", first="March")
    assert refused(await gm.press("Nudge", inbox), "Nothing waits on that player")

    await gm.press("Next round", await gm.press("Board", await gm("inbox")))
    await confirm(gm, "scene end")
    for _ in range(2):
        await gm.fill(await gm.press("Outcome", await gm("turn resolve")), outcome="Fine")
    await gm.press("Confirm", await gm.press("Close", await gm("inbox")))
    assert (await gm("inbox")).buttons == ["Nudge", "Nudge"]


async def test_the_party_at_a_glance(table):
    bob, _ = await realm(table, "Bob", "Mira")
    await table.gm("gm set", character="Mira", stats="wounds 3, fate 1")
    await table.gm("gm condition", name="Limping", modifier=-10, ends="turn", character="Mira")
    assert "Wounds 3/14 · Fate 1/3 · Limping" in await bob("party")
    await table.gm("turn open")
    await confirm(table.gm, "turn close")
    assert (await bob("party")).text.endswith("Wounds 14/14 · Fate 2/3")


async def test_a_post_goes_under_the_characters_name_and_rolls_once(table):
    [kara] = await demigods(table, "Kara")
    assert refused(await kara("character portrait", link="javascript:alert(1)"), "https link")
    await kara("character portrait", link="https://cdn.discordapp.com/attachments/1/2/kara.png?ex=abc")
    table.dice.will_show(*successes(3, 4), 4, 5)
    said = await kara("say", text="*I heave* [[Might]] and hope, @everyone [[2d6]]")
    assert posts(table.channel) == [("Kara", "*I heave* 🎲 Might (1) and hope, @everyone 🎲 2d6 (2)")]
    sent = next(each.json for each in table.env.http_requests if each.json and "username" in each.json)
    assert sent["avatar_url"] == "https://cdn.discordapp.com/attachments/1/2/kara.png"
    assert sent["allowed_mentions"]["parse"] == []
    assert in_public(table.channel).index("I heave") < in_public(table.channel).index("Kara: 3 successes")
    assert "(4 5) = 9" in await kara("log", entry=int(said.text.rpartition("#")[2]))

    await table.restart()
    await kara.fill(await kara.press("Edit", said), text="I heave again [[Might]] [[3d6]]")
    assert posts(table.channel) == [("Kara", "I heave again 🎲 Might [[3d6]]")]
    await confirm(table.gm, "undo", entry=int(said.text.rpartition("#")[2]))
    assert posts(table.channel) == [("Kara", "I heave again 🎲 Might [[3d6]]")]


async def test_a_bad_roll_posts_nothing_and_a_long_post_is_split(table):
    kara, orin = await demigods(table, "Kara", "Orin")
    assert refused(await kara("say", text="I try [[Mihgt]]"), "Did you mean Might?", "I try [[Mihgt]]")
    assert refused(await orin("say", text="I yield", character="Kara"), "not your character")
    assert posts(table.channel) == []
    await kara.fill(await kara("say"), text="Thunder rolls. " * 200)
    assert " ".join(text for _, text in posts(table.channel)) == ("Thunder rolls. " * 200).strip()
    await kara("say", text="Short.", edit=True)
    assert posts(table.channel) == [("Kara", "Short.")]


async def test_the_gm_speaks_as_an_npc_in_a_thread(table):
    await demigods(table)
    await table.gm("npc add", name="Oracle", stats="wits 6")
    thread = await new_thread(table.gm, "shrine")
    await table.gm.at(thread)("say", text="Beware.", character="Oracle")
    sent = next(each for each in table.env.http_requests if each.json and "username" in each.json)
    assert (sent.json["username"], int(sent.params["thread_id"])) == ("Oracle", thread.id)


async def test_it_still_posts_without_webhooks_or_with_a_name_that_discord_refuses(table):
    clyde, kara = await demigods(table, "Clyde", "Kara")
    await clyde("say", text="**Hello**")
    assert "Clyde\nHello" in latest(kara, "Hello")
    bare = table.guild.create_text_channel(
        "bare", overwrites={table.guild.me: discord.PermissionOverwrite(manage_webhooks=False)}
    )
    await kara.at(bare)("say", text="No hooks here")
    await kara.at(bare)("say", text="Nor now", edit=True)
    assert "Kara\nNor now" in in_public(bare)
    assert "No hooks" not in in_public(bare)
    assert posts(table.channel) == posts(bare) == []


async def test_an_unknown_button_is_explained(table):
    assert refused(await replay(table.gm, "from-a-later-release:1:2"), "out of date")
