import unicodedata

import pytest

from bot.services.history import indexing
from tests.play.scenery import (
    all_that_reaches,
    attachment,
    confirm,
    custom_id,
    entry_of,
    in_public,
    read_all,
    realm,
    refused,
    replay,
)


@pytest.fixture(autouse=True, params=[1, 5, 1000], ids=["indexed", "partly indexed", "not indexed"])
def _batch(request, monkeypatch):
    monkeypatch.setattr(indexing, "BATCH", request.param)


async def test_the_gm_keeps_notes_that_no_player_ever_sees(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    assert (await gm("gm note", character="Bob", text="A changeling")).private
    await gm("gm note", character="Bob", text="Owes the witch")
    assert "The GM's notes\nA changeling\nOwes the witch" in await gm("sheet", character="Bob")
    await gm("turn open")
    await bob("orders", first="Dig a well")
    assert "Notes on Bob: A changeling · Owes the witch" in await gm("turn resolve")
    assert b"Owes the witch" in await attachment(await gm("campaign chronicle", edition="gm"))

    assert refused(await bob("gm note", character="Bob"), "Only a GM")
    await gm("sheet", character="Bob", share=True)
    heard = await all_that_reaches(bob) + (await bob("sheet")).text
    await gm("character give", character="Bob", player=mira.actor)
    heard += await all_that_reaches(mira) + (await mira("sheet", character="Bob")).text
    heard += (await attachment(await gm("campaign chronicle", edition="player"))).decode()
    assert "changeling" not in heard
    assert "Nothing that you can see" in await mira("log", search="changeling")
    assert "A changeling" in await gm("log", search="changeling")


async def test_notes_are_rewritten_removed_undone_and_exported(table):
    await realm(table, "Bob")
    gm = table.gm
    await gm("gm note", character="Bob", text="A changeling")
    stale = await gm("gm note", character="Bob")
    await gm("gm note", character="Bob", text="Owes the witch")
    assert refused(await gm.fill(stale, text="An elf"), "Something has changed", "An elf")
    assert refused(await gm("gm note", character="Bob", text="x" * 3990), "the limit is 4,000")
    await gm.fill(await gm("gm note", character="Bob"), text="An elf")
    assert "are removed" in await gm.fill(await gm("gm note", character="Bob"), text="")
    assert "notes" not in await gm("sheet", character="Bob")
    await confirm(gm, "undo")
    assert "An elf" not in in_public(table.channel)

    saved = await attachment(await gm("campaign export"))
    elsewhere = gm.at(table.guild.create_text_channel("elsewhere"))
    await elsewhere("campaign import", file=("campaign.json", saved))
    assert "The GM's notes\nAn elf" in await elsewhere("sheet", character="Bob")


async def test_a_search_finds_what_the_reader_would_read(table):
    bob, mira = await realm(table, "Bob", "Mira")
    await bob("say", text="We meet Éowyn at the ford, 100% sure.")
    await mira("say", text="The road is long. " * 40 + "Then ||a wyvern|| lands by the ford.")
    table.dice.will_show(99)
    await bob("roll", what="WS")
    await table.gm("domain set", character="Bob", stats="treasury 8820")

    assert "We meet" in await mira("log", search=unicodedata.normalize("NFD", "FORD éOWYN"))
    assert "Failure" in await mira("log", search="bob failure")
    assert "8,820" in await bob("log", search="8820")
    assert "The road" not in await bob("log", search="ford", player=bob.actor)
    assert "The road" not in await bob("log", search="%")
    assert "a wyvern lands" in await bob("log", search="wyvern")
    for unread in ("8820", "character_id", "kind", "f_rd", "w%n"):
        assert "Nothing that you can see" in await mira("log", search=unread)
    assert refused(await bob("log", search="x" * 51), "the limit is 50")
    assert refused(await bob("log", search="🐉" * 26), "counts as two")


async def test_a_search_does_not_find_a_hidden_number(table):
    [bob] = await realm(table, "Bob")
    await table.gm("npc add", name="Troll", stats="WS 67", hidden=True)
    await table.gm("scene start", name="The bridge")
    await table.gm("scene add", character="Troll")
    table.dice.will_show(12)
    rolled = await table.gm("roll", what="WS", character="Troll")
    assert f"#{entry_of(rolled)} ·" in await table.gm("log", search="troll success vs 67")
    assert "Troll" in await bob("log", search="success")
    assert "Nothing that you can see" in await bob("log", search="troll 67")


async def test_a_search_turns_its_pages_from_the_button_alone(table):
    [bob] = await realm(table, "Bob")
    for day in range(10, 26):
        await bob("say", text=f"Day {day} at 龍門 (#1)")
    first = await bob("log", search="龍門 (#1)")
    assert "Day 18" in await replay(bob, custom_id(first, "Next"))
    pages = await read_all(bob, await bob("log", search="龍門 (#1)"))
    assert [pages.count(f"Day {day} ") for day in range(10, 26)] == [1] * 16
    assert "Day 10" in await bob("log", search="day 10")
