"""What the real Discord demands: permissions, pings that a phone can show, and few edits."""

import discord
import pytest

from bot.demo.table import buttons_of, text_of
from rules.errors import Refusal
from tests.play.games.test_realm_magic import wizards
from tests.play.scenery import (
    confirm,
    custom_id,
    demigods,
    in_public,
    new_thread,
    private_channel,
    realm,
    refused,
    replay,
    requests,
    suggestions,
)

V2 = discord.MessageFlags(components_v2=True).value


def muted(table, name="muted"):
    return table.guild.create_text_channel(
        name, overwrites={table.guild.me: discord.PermissionOverwrite(send_messages=False)}
    )


async def test_a_campaign_does_not_begin_where_the_bot_cannot_post(table):
    thread = await new_thread(table.gm, "secret", private=True, with_the_bot=False)
    assert refused(
        await table.gm.at(muted(table))("campaign create", name="A", system="realm"), "Give me Send Messages"
    )
    assert refused(await table.gm.at(thread)("campaign create", name="A", system="realm"), "Mention me")


@pytest.mark.parametrize(("place", "cure"), [("channel", "Give me Send Messages"), ("thread", "Mention me")])
async def test_where_the_bot_cannot_post_the_reply_carries_it(table, place, cure):
    [bob] = await realm(table, "Bob")
    where = muted(table) if place == "channel" else await new_thread(bob, "den", private=True, with_the_bot=False)
    table.dice.will_show(4)
    said = await bob.at(where)("say", text="Hear me [[d6]]")
    assert cure in said
    assert "Post" not in said
    assert "Bob\nHear me 🎲 d6\nLog #4\nBob: 4" in in_public(where)


async def test_a_prompt_that_cannot_be_posted_is_not_said_to_have_been(table):
    [kara] = await demigods(table, "Kara")
    study = await private_channel(table, "study", table.gm)
    await table.gm("campaign private", channel=study)
    table.env.inject_error("POST", f"/channels/{study.id}/messages", status=403, code=50013)
    proposed = await kara("ability propose", name="Flight", description="I ride the gale")
    assert "has been asked" not in proposed
    assert "It is in the GM's inbox" in proposed
    assert "Give a tier to Flight" in await table.gm("inbox")


async def test_every_ping_is_a_plain_line_that_becomes_its_card(table):
    _, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("campaign private", channel=await private_channel(table, "den", gm, mira), character="Mira")
    await gm("turn open")
    before = len(table.channel.history())
    await gm("gm call", what="Agility", character="Bob", reason="Jump")
    assert len(table.channel.history()) == before + 1
    assert [button.label for button in buttons_of(table.channel.history()[-1])] == ["Roll"]
    for name in ("Bob", "Mira"):
        await gm("gm call", what="Intelligence", character=name, reason="Hush", secret=True)
    await confirm(gm, "turn close")

    pings = [body for _, body in requests(table, "POST") if body.get("allowed_mentions", {}).get("users")]
    assert not any(body.get("flags", 0) & V2 for body in pings)
    lines = [body["content"].partition(" <@")[0] for body in pings]
    assert {"The GM calls for a roll.", "There is something private for Bob.", "Turn 1 has ended"} <= set(lines)
    assert not any("Hush" in line or "Intelligence" in line for line in lines)
    assert not any(message.content for message in table.channel.history())


async def test_a_gm_role_is_pinged_and_one_that_cannot_be_is_warned_of(table):
    [kara] = await demigods(table, "Kara")
    quiet, loud = table.guild.create_role("Quiet"), table.guild.create_role("Loud", mentionable=True)
    assert "I cannot ping @Quiet" in await table.gm("campaign gm", role=quiet)
    assert "cannot ping" not in await table.gm("campaign gm", role=loud)
    await kara("ability propose", name="Flight", description="I ride the gale")
    assert [int(each) for each in requests(table, "POST")[-1][1]["allowed_mentions"]["roles"]] == [loud.id]


async def test_a_number_with_labelled_suggestions_takes_the_number_or_the_label(table):
    mira, _ = await wizards(table, scene=False)
    await table.gm("domain set", character="Mira", stats="population 500")
    offered = await mira.actor.autocomplete(mira.channel, "cast", "dice", "", spell="Bolt")
    assert offered[1]["value"] == "2"
    for typed in ("2", " 2 dice", offered[1]["name"]):
        table.dice.will_show(1, 2)
        assert "3 vs 12" in await mira("cast", spell="Bolt", dice=typed)
    [label] = [each for each in await suggestions(mira, "domain tax", "rate") if each.startswith("40%")]
    assert "50% → 40%" in await mira("domain tax", rate=label)
    for typed in ("two", "1.5", "2 3"):
        assert refused(await mira("cast", spell="Bolt", dice=typed), "must be a whole number", typed)
    # These are refused by way of the tree's error handler, whose calls SimCord keeps.
    assert [type(each.__cause__) for each in table.env.errors] == [Refusal] * 3


async def test_only_a_board_that_has_changed_is_edited(table):
    bob, _ = await realm(table, "Bob", "Mira")
    thread = await new_thread(table.gm, "elsewhere")
    await table.gm("scene start", name="Ford", who="Bob")
    await table.gm.at(thread)("scene start", name="Mill", who="Mira")
    before = len(requests(table, "PATCH"))
    await table.gm("gm set", character="Mira", stats="WS 50")
    await bob("scene skip")
    edits = [(path, str(body)) for path, body in requests(table, "PATCH")[before:] if "· Round" in str(body)]
    assert [(str(table.channel.id) in path, "Acted:" in body) for path, body in edits] == [(True, True)]


async def test_each_person_has_one_named_card_that_opens_all_of_theirs(table):
    bob, mira = await realm(table, "Bob", "Mira")
    for name, reason in (("Bob", "First"), ("Mira", "Second"), ("Bob", "Third")):
        await table.gm("gm call", what="WP", character=name, reason=reason, secret=True)
    cards = [text.partition("\n")[0] for each in table.channel.history() if "private" in (text := text_of(each))]
    assert cards == ["There is something private for Mira.", "There is something private for Bob."]
    for player, theirs in ((mira, ["Second"]), (bob, ["First", "Third"])):
        opened = await player.press("Open")
        assert [each for each in ("First", "Second", "Third") if each in opened] == theirs


async def test_bind_asks_only_for_kinds_of_channel_that_the_api_lists(table):
    [(_, commands)] = [(each.path, each.json) for each in table.env.http_requests if each.method == "PUT"]
    [campaign] = [each for each in commands if each["name"] == "campaign"]
    kinds = {kind for sub in campaign["options"] for each in sub["options"] for kind in each.get("channel_types", ())}
    assert kinds == {0, 4, 5, 10, 11, 12, 15}


async def test_check_names_the_cure_for_each_fault(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm, backend = table.gm, table.env.backend
    thread = await new_thread(gm, "letters", private=True, members=[bob])
    await gm("campaign private", channel=thread, character="Bob")
    assert "Check" not in (await bob("campaign show")).buttons
    shown = await gm("campaign show")
    assert "All is well" in await gm.press("Check", shown)
    assert refused(await replay(bob, custom_id(shown, "Check")), "Only a GM")

    no_hooks = {table.guild.me: discord.PermissionOverwrite(manage_webhooks=False)}
    assert "Give me Send Messages" in await gm("campaign bind", place=muted(table))
    await gm("campaign bind", place=table.guild.create_text_channel("bare", overwrites=no_hooks))
    await gm("campaign gm", role=table.guild.create_role("Quiet"))
    backend.add_thread_member(thread.id, mira.actor.id)
    checked = await gm.press("Check", shown)
    cures = (
        "4 things to mend",
        "Give me Send Messages",
        "Give me Manage Webhooks",
        "mira_player",
        "@mention this role",
    )
    assert [each for each in cures if each not in checked] == []
