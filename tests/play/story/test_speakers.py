"""Who speaks and acts in a post, as it is really typed, edited and reposted."""

import pytest

from tests.play.scenery import realm
from tests.play.story.stage import ambush, posts, proxied, replies_to, talking


@pytest.mark.parametrize("lead", ["**Troll:**\n", " - Troll: ", "👹 The Troll: "])
async def test_a_name_on_a_later_line_takes_over(table, lead):
    await ambush(table)
    await table.gm("npc add", name="Troll", stats="WS 40")
    await table.gm("scene add", character="Troll")
    table.dice.will_show(99)
    post = await table.gm.write(f"Ogre: Hrr\n{lead}Grr [[attack Mira]]")
    assert "Troll misses Mira" in replies_to(table.gm, post)


async def test_a_misspelled_name_does_not_give_its_action_to_another(table):
    await ambush(table)
    await table.gm("npc add", name="Troll", stats="WS 40")
    post = await table.gm.write("Ogre: Hrr\nTrol: Grr [[attack Mira]]")
    assert "Nothing was rolled" in replies_to(table.gm, post)
    assert "Did you mean Troll?" in await table.gm.press("Why?")


async def test_a_full_stop_does_not_spoil_a_roll(table):
    bob, _ = await talking(table)
    table.dice.will_show(3, 4, 20)
    replies = replies_to(bob, await bob.write("[[Roll 2d6.]] [[Agility +10.]]"))
    assert "Bob: 7" in replies
    assert "Agility" in replies


async def test_a_form_is_not_offered_for_what_was_under_a_spoiler(table):
    bob, _ = await talking(table)
    await bob.write("[[Agilty]]")
    assert "use the form" in await bob.press("Why?")
    await bob.write("||[[Agilty]]||")
    assert "use the form" not in await bob.press("Why?")


async def test_an_edit_changes_the_speaker_only_with_the_name(table):
    await ambush(table)
    gm = table.gm
    growl, sign = await gm.write("Ogre: Grr"), await gm.write("Ogre: Hrr")
    await gm("npc edit", character="Ogre", name="Grak")
    await gm.actor.edit(growl, "Ogre: Grrr")
    await gm.actor.edit(sign, "The sign reads: keep out")
    assert await posts(table) == [("Ogre", "Grrr"), ("", "The sign reads: keep out")]


async def test_an_edit_never_shows_an_action_as_made(table):
    bob, _ = await talking(table)
    table.dice.will_show(3)
    post = await bob.write("Once [[d6]]")
    await bob.actor.edit(post, "Twice [[d6]] [[d6]]")
    assert await posts(table) == [("Bob", "Twice [[d6]] [d6]")]
    await bob.actor.edit(post, "// sorry")
    await bob.actor.edit(post, "I kill it [[attack Ogre]]")
    assert await posts(table) == [("Bob", "I kill it [attack Ogre]")]


async def test_a_split_repost_goes_on_after_an_aside(table):
    bob, _ = await talking(table)
    await proxied(bob, "b: One.\nb: ((brb))\nb: Three.", ("Bob", "One."), ("Bob", "((brb))"), ("Bob", "Three."))
    assert await posts(table) == [("Bob", "One."), ("Bob", "Three.")]


async def test_a_post_follows_a_repost_that_is_sent_again_under_another_name(table):
    await ambush(table)
    gm = table.gm
    [first] = await proxied(gm, "n: Who goes there?", ("Fate", "Who goes there?"))
    await table.env.advance_time(40)
    await table.guild.create_webhook(table.channel, "Ogre").send("Who goes there?")
    table.env.backend.delete_message(table.channel.id, first.id)
    await table.env.settle()
    assert await posts(table) == [("Ogre", "Who goes there?")]


async def test_a_group_may_shorten_its_targets_name_and_is_asked_about_its_own_plural(table):
    [bob] = await realm(table, "Bob the Bold")
    gm = table.gm
    await gm("npc add", name="Cave Wolf", stats="WS 30")
    assert "[[brackets]] do nothing" in await gm("scene start", name="The Den")
    await gm("scene add", character="Cave Wolf", count=2)
    await gm("story")
    await gm.write("Cave Wolves: Grr. [[attack Bob]]")
    assert "Did you mean Cave Wolf?" in await gm.press("Why?")
    table.dice.will_show(99, 99, 99)
    assert replies_to(gm, await gm.write("Cave Wolf: Grr. [[attack Bob]]")).count("misses Bob the Bold") == 2
    assert "misses Cave Wolf 1" in replies_to(bob, await bob.write("[[attack the cave wolves]]"))
