"""Erasure takes the word of a rune, wherever it was quoted, and leaves the rune's numbers."""

import pytest

from tests.play.history.test_leaving import stored_text
from tests.play.scenery import attachment, confirm, entry_of, new_thread, realm, rule_on_rune


@pytest.fixture
async def smiths(table):
    players = await realm(table, "Bob", "Mira")
    for name in ("Bob", "Mira"):
        await table.gm("gm set", character=name, stats="rune lore 1")
        await table.gm("item add", name=f"{name}s axe", kind="weapon", quality="master", character=name)
    await table.gm("turn open")
    return players


async def inscribe(table, smith, item, word, **options):
    await smith("rune inscribe", item=item, word=word, **options)
    await rule_on_rune(table.gm, bonus="2", modifier="10")


async def test_the_word_goes_from_the_item_the_reports_and_the_working_of_attacks(table, smiths):
    bob, mira = smiths
    gm = table.gm
    await inscribe(table, bob, "Bobs axe", "Zharr")
    await inscribe(table, mira, "Miras axe", "Frost")
    closed = entry_of(await confirm(gm, "turn close"))
    thread = await new_thread(gm, "aside", private=True, members=[gm, bob])
    await gm("npc add", name="Ogre", stats="wounds 90")
    await gm.at(thread)("scene start", name="Cave", who="Bob, Ogre")
    table.dice.will_show(99)
    assert "rune Zharr" in await bob.at(thread)("attack", target="Ogre", using="Bobs axe")
    await gm.at(thread)("scene next")
    table.dice.will_show(23, 5)
    await bob.at(thread)("attack", target="Ogre", using="Bobs axe")
    await confirm(gm.at(thread), "scene end")
    await bob("item give", item="Bobs axe", to="Mira")

    await confirm(bob, "privacy erase")
    assert "zharr" not in (await stored_text(table)).lower()
    sheet = await mira("sheet")
    assert "rune Frost (+2, +10 to hit)" in sheet
    assert sheet.text.count("(+2, +10 to hit)") == 2

    file = await attachment(await gm("campaign export"))
    copy = gm.at(table.guild.create_text_channel("copy"))
    assert "imported" in await copy("campaign import", file=("c.json", file))
    assert "The GM undoes" in await confirm(gm, "undo", entry=closed)
    assert "rune" not in await gm("sheet", character="Bob")
    await confirm(gm, "turn close")
    assert "zharr" not in (await stored_text(table)).lower()


async def test_words_that_were_replaced_undone_or_still_waiting_go_and_the_rune_still_takes_hold(table, smiths):
    bob, _ = smiths
    await bob("rune inscribe", item="Bobs axe", word="Azul")
    await confirm(table.gm, "undo")
    await bob("rune inscribe", item="Bobs axe", word="Bryn")
    await inscribe(table, table.gm, "Bobs axe", "Karaz", master=True, character="Bob")
    await confirm(bob, "privacy erase")
    await confirm(table.gm, "turn close")
    stored = await stored_text(table)
    assert [each for each in ("Azul", "Bryn", "Karaz") if each in stored] == []
    assert "master rune erased-" in await table.gm("sheet", character="Bob")


async def test_another_smith_keeps_the_same_word_and_another_players_post_is_untouched(table, smiths):
    bob, mira = smiths
    await inscribe(table, bob, "Bobs axe", "Flame")
    await inscribe(table, mira, "Miras axe", "Flame")
    await confirm(table.gm, "turn close")
    await inscribe(table, bob, "Bobs axe", "Doom")
    await mira("say", text="I fear the rune Doom")
    await confirm(bob, "privacy erase")
    assert "Flame" not in await table.gm("sheet", character="Bob")
    assert "rune Flame" in await mira("sheet")
    assert "I fear the rune Doom" in await mira("log")
    await confirm(mira, "privacy erase")
    stored = await stored_text(table)
    assert "Doom" not in stored
    assert "Flame" not in stored
