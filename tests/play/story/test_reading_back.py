"""The story read back: as a book, by search, and by someone who has been away."""

import re

from bot.ui.history import story_html
from tests.play.scenery import confirm
from tests.play.story.stage import ambush, chronicle, talking


async def test_the_chronicle_is_a_book_with_no_bookkeeping(table):
    bob, _ = await ambush(table)
    gm = table.gm
    await gm("npc add", name="Unseen Spy", stats="WS 30")
    await gm.write("Something *heavy* wades in.")
    table.dice.will_show(23, 4)
    await bob.write("I come up swinging. [[attack Ogre]]")
    await gm("campaign set", setting="time zone", value="Europe/Berlin")
    await confirm(gm, "undo")
    await confirm(gm, "scene end")
    await gm("domain set", character="Bob", stats="treasury 8820")
    await gm("turn open")
    await bob.write("Home at last.")
    await gm("turn report", character="Bob", text="The harvest is in.")
    await confirm(gm, "turn close")

    book = await chronicle(bob, "player")
    chapters = re.findall(r"<h2[^>]*>(.*?)</h2>", book)
    assert chapters == ["The cast", "The Ford", "Turn 1", "Appendix: characters", "Appendix: accounts"]
    story, appendix = book.partition("<main>")[2].split("Appendix: characters")
    assert "<strong>Bob</strong> and <strong>Mira</strong></p>\n<p>With Ogre</p>" in story
    assert '<p class="speaker">Bob</p><p>I come up swinging.</p>' in story
    assert re.findall("<summary>(.*?)</summary>", story) == ["Bob hits Ogre · 4 damage to Ogre"]
    assert "23 vs 45" in story
    assert "The harvest is in." in story
    assert [each for each in ("approved", "setting", "undo", "Treasury", "Spy", "story is kept") if each in story] == []
    assert "8,820" in appendix


def test_tags_and_pictures_in_prose_stay_text():
    html = story_html._prose("<b>Hi</b> `<i>` ![x](https://example.com/x.png) [y](javascript:alert(1))\n*next*")
    assert html == (
        '<p>&lt;b&gt;Hi&lt;/b&gt; <code>&lt;i&gt;</code> !<a href="https://example.com/x.png">x</a> '
        '<a href="">y</a><br />\n<em>next</em></p>\n'
    )


async def test_a_search_shows_the_words_around_each_match_and_a_gms_finds_truths(table):
    bob, mira = await talking(table)
    road = "The road is long. " * 20
    await bob.write(f"{road}At dusk a wyvern lands by us. {road}It drops an iron key and leaves.")
    await confirm(table.gm, "place paste", file=("places.txt", b"Blackfen (marsh): A wyvern nests here"))
    found = await mira("log", search="wyvern key")
    assert "dusk a wyvern lands by" in found
    assert "an iron key and leaves" in found
    assert "nests" not in await mira("log", search="wyvern")
    found = await table.gm("log", search="wyvern nests")
    assert "A wyvern nests here" in found
    assert "marsh" in await table.gm.press("Look", found)


async def test_someone_who_was_away_is_told_what_was_written(table):
    bob, mira = await talking(table)
    await table.env.advance_time(4 * 24 * 3600)
    for words in ("One.", "Two.", "Three ||hidden||.", "Four."):
        await bob.write(words)
    await table.gm.write("Night falls.")
    home = await mira("play")
    assert "5 posts" in home
    assert "||Bob: Three hidden.||\nBob: Four.\nNarrator: Night falls." in home
    assert "Two." not in home
