"""An edit keeps its message's mentions, and no file is uploaded against the three seconds."""

import re

from discord import InteractionResponseType

from tests.play.scenery import attachment, demigods, realm, requests

DEFERRALS = (
    InteractionResponseType.deferred_channel_message.value,
    InteractionResponseType.deferred_message_update.value,
)


def allowed_by(body, kind):
    return {int(each) for each in body["allowed_mentions"].get(kind, ())}


async def test_a_reply_keeps_its_mentions_when_it_becomes_a_card(table):
    [kara] = await demigods(table, "Kara")
    role = table.guild.create_role("Keepers", mentionable=True)
    await table.gm("campaign gm", role=role)
    await kara("ability propose", name="Flight", description="I ride the gale")
    _, edit = requests(table, "PATCH")[-1]
    assert allowed_by(edit, "users") == {table.gm.actor.id}
    assert allowed_by(edit, "roles") == {role.id}


async def test_notices_and_boards_keep_their_mentions_through_every_edit(table):
    bob, mira = await realm(table, "Bob", "Mira")
    before = len(requests(table, "PATCH"))
    await table.gm("turn open")
    await table.gm("gm call", what="WP", character="Mira", secret=True)
    await table.gm("scene start", name="Ford")
    await bob("scene skip")
    await table.gm("scene next")
    await bob("scene skip")
    everyone = set()
    for _, edit in requests(table, "PATCH")[before:]:
        mentioned = set(map(int, re.findall(r"<@(\d+)>", str(edit))))
        assert allowed_by(edit, "users") == mentioned, edit
        everyone |= mentioned
    assert {bob.actor.id, mira.actor.id} <= everyone


def first_response(table):
    return [each for each in table.env.http_requests if each.path.endswith("/callback")][-1].json


async def test_a_file_follows_a_deferral_and_stays_private(table):
    [bob] = await realm(table, "Bob")
    exported = await table.gm("campaign export")
    assert first_response(table)["type"] in DEFERRALS
    assert exported.private
    assert b"The Marches" in await attachment(exported)

    form = await bob("say")
    given_back = await bob.fill(form, text="*Hush* [[")
    assert first_response(table)["type"] in DEFERRALS
    assert given_back.private
    assert await attachment(given_back) == b"*Hush* [["

    await bob("sheet")
    assert first_response(table)["type"] not in DEFERRALS
