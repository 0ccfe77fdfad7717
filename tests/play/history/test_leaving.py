"""Taking a campaign elsewhere, and leaving nothing behind."""

import gzip
import json
from pathlib import Path

import discord
import pytest
from sqlalchemy import make_url, select

from bot.store import formats
from bot.store.tables import metadata
from tests.play.scenery import (
    attachment,
    confirm,
    custom_id,
    entry_of,
    exported,
    in_public,
    latest,
    realm,
    refused,
    replay,
)

DAY = 24 * 3600


async def mid_fight(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("item add", name="Sword", kind="weapon", character="Bob")
    await gm("npc add", name="Troll", stats="T 42, armor 1")
    await gm("npc add", name="Lurker", stats="S 77")
    await gm("domain set", character="Bob", stats="population 500, resources 1000")
    await gm("turn open", deadline="3d")
    await bob("orders", first="Bob's sealed plan")
    await mira("orders", first="Mira's sealed plan")
    await gm("turn report", character="Bob", text="For <script>alert(1)</script> Bob's **eyes**")
    await confirm(gm, "turn close")
    await gm("scene start", name="The Bridge")
    await gm("scene add", character="Troll")
    await bob("say", text="First draft of a boast")
    await bob("say", text="*Stand aside,* <img src=x onerror=alert(1)> ![x](https://example.com/x.png)", edit=True)
    table.dice.will_show(23, 7, 2)
    hit = await bob("attack", target="Troll", using="Sword")
    await bob("roll", what="d6", note="Bob's whisper", secret=True)
    return bob, mira, hit


def moved(table, sitter, channel, manager=False):
    """The same person, in another server."""
    guild = channel.guild
    roles = [guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))] if manager else []
    return type(sitter)(table, guild.add_member(sitter.actor.user, roles=roles), channel)


async def stored_text(table):
    def everything(session):
        # A row's own repr leaves out the middle of a long value.
        return repr([tuple(row) for each in metadata.tables.values() for row in session.execute(select(each))])

    return await table.env.bot.database.read(everything)


async def test_a_campaign_exported_in_mid_fight_is_played_on_in_another_server(table):
    bob, _, hit = await mid_fight(table)
    assert refused(await bob("campaign export"), "Only a GM", "/privacy export")
    file = await attachment(await table.gm("campaign export"))
    assert str(table.channel.id).encode() not in file
    old_messages = len(table.channel.history())

    elsewhere = table.new_server("Elsewhere")[1]
    gm, new_bob = moved(table, table.gm, elsewhere, manager=True), moved(table, bob, elsewhere)
    assert refused(await new_bob("campaign import", file=("c.json", file)), "Manage Server")
    assert "has been imported" in await gm("campaign import", file=("c.json.gz", gzip.compress(file)))
    assert await attachment(await gm("campaign export")) == file
    assert "Troll 9/14" in latest(new_bob, "The Bridge · Round 1")
    assert refused(await replay(new_bob, custom_id(hit, "Use fate")), "no longer here")

    table.dice.will_show(10)
    assert "Troll 6/14" in await new_bob("fate use", entry=entry_of(hit))
    await confirm(gm, "undo", entry=entry_of(hit))
    assert "Wounds 14/14" in await gm("sheet", character="Troll")
    await confirm(gm, "turn close")
    assert "Treasury 11,000" in await new_bob.press("Read my report")
    assert "Bob's sealed plan" in await new_bob("report", turn=1)
    assert len(table.channel.history()) == old_messages
    assert "Wounds 9/14" in await table.gm("sheet", character="Troll")


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda file: json.dumps(file)[:-40], "cut short"),
        (lambda file: json.dumps(file | {"version": formats.CURRENT + 1}), "newer Turnwright"),
        (lambda file: json.dumps(file | {"rows": file["rows"] | {"members": []}}), "damaged"),
        (lambda file: json.dumps(file | {"journal": file["journal"][1:]}), "entry 1"),
        (lambda file: json.dumps(file).replace('"is_pc": true', '"is_pc": true, "channel_id": 5'), "damaged"),
    ],
)
async def test_a_bad_file_is_refused_with_the_reason_and_imports_nothing(table, damage, why):
    await realm(table, "Bob")
    file = damage(await exported(table.gm)).encode()
    gm = table.seat("other", table.new_server("Elsewhere")[1], manager=True)
    assert refused(await gm("campaign import", file=("c.json", file)), why)
    assert refused(await gm("log"), "no campaign here yet")


async def test_a_player_exports_their_own_part(table):
    bob, mira, _ = await mid_fight(table)
    own = (await attachment(await bob("privacy export"))).decode()
    assert all(phrase in own for phrase in ("Bob's sealed plan", "Bob's whisper", "Sword"))
    assert not any(phrase in own for phrase in ("Mira's sealed plan", "Lurker", str(mira.actor.id)))
    there = table.gm.at(table.guild.create_text_channel("copy"))
    assert refused(await there("campaign import", file=("c.json", own.encode())), "one player's part")


async def test_the_chronicle_has_three_editions(table):
    bob, _, _ = await mid_fight(table)
    assert refused(await bob("campaign chronicle", edition="gm"), "Only a GM")
    public = (await attachment(await table.gm("campaign chronicle"))).decode()
    players = (await attachment(await bob("campaign chronicle", edition="player"))).decode()
    gms = (await attachment(await table.gm("campaign chronicle", edition="gm"))).decode()

    assert public.index("Turn 2</h2>") < public.index("<h3>The Bridge</h3>") < public.index("<em>Stand aside,</em>")
    assert "First draft" not in gms
    for secret, readers in (
        ("Bob's sealed plan", (players, gms)),
        ("data:image/svg", (players, gms)),
        ("Mira's sealed", (gms,)),
        ("Lurker", (gms,)),
    ):
        assert [secret in each for each in (public, players, gms)] == [
            each in readers for each in (public, players, gms)
        ]
    assert "&lt;script&gt;" in gms


async def test_a_player_erases_their_data_and_the_campaign_goes_on(table, database_url):
    bob, mira, hit = await mid_fight(table)
    await bob("orders", first="Bob's withdrawn plan")
    await bob("orders", withdraw=True)
    assert "/privacy erase" in await bob("privacy show")
    theirs = (
        str(bob.actor.id),
        "bob_player",
        "Bob's sealed plan",
        "Bob's withdrawn plan",
        "Bob's whisper",
        "Stand aside",
    )
    before = await stored_text(table)
    assert all(each in before for each in theirs)

    assert "has been erased" in await confirm(bob, "privacy erase")
    after = await stored_text(table)
    assert [each for each in theirs if each in after] == []
    assert "Mira's sealed plan" in after
    assert "Stand aside" not in in_public(table.channel)
    if database_url.startswith("sqlite"):
        file = Path(make_url(database_url).database)
        assert not any(b"withdrawn plan" in each.read_bytes() for each in file.parent.glob(f"{file.name}*"))

    assert refused(await bob("privacy erase"), "Nothing is stored")
    await table.gm("character give", character="Bob", player=mira.actor)
    await confirm(table.gm, "undo", entry=entry_of(hit))
    assert "Wounds 14/14" in await table.gm("sheet", character="Troll")


async def test_a_server_that_removed_the_bot_is_purged_but_an_outage_is_not(table):
    await realm(table, "Bob")
    stormy = table.seat("stormy", table.new_server("Stormy")[1], manager=True)
    await stormy("campaign create", name="Weathered", system="realm")
    backend = table.env.backend
    backend.emit("GUILD_DELETE", {"id": str(stormy.channel.guild.id), "unavailable": True})
    backend.remove_guild(table.guild.id)
    await table.env.advance_time(29 * DAY)
    assert "The Marches" in await stored_text(table)
    await table.env.advance_time(3 * DAY)
    left = await stored_text(table)
    assert "Weathered" in left
    assert "The Marches" not in left
    assert "Bob" not in left
