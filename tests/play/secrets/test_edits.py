"""An edit reaches only a post in the place where it is typed, or one that was picked."""

import pytest

from bot.demo.table import as_opened
from tests.play.scenery import all_that_reaches, attachment, confirm, in_public, new_thread, realm, refused


@pytest.fixture
async def players(table):
    """Bob at the table, Bob in a private thread, and Mira, who is not in it."""
    bob, mira = await realm(table, "Bob", "Mira")
    return bob, bob.at(await new_thread(table.gm, "aside", private=True, members=[table.gm, bob])), mira


async def test_words_typed_in_private_do_not_reach_a_post_at_the_table(table, players):
    bob, aside, mira = players
    await bob("say", text="Good morning")
    assert refused(await aside("say", text="I poisoned the well", edit=True), "no such post to edit here", "poisoned")
    assert refused(await aside("say", edit=True), "no such post to edit here")
    assert "Good morning" in in_public(table.channel)
    assert "poisoned" not in await all_that_reaches(mira)


async def test_each_place_edits_its_own_last_post(table, players):
    bob, aside, mira = players
    await aside("say", text="A whisper")
    await bob("say", text="A greeting")
    await aside("say", text="A darker whisper", edit=True)
    await aside("say", text="Another whisper")
    assert as_opened((await bob("say", edit=True)).result.modal) == {"text": "A greeting"}
    await bob("say", text="A warmer greeting", edit=True)
    assert in_public(aside.channel) == "A darker whisper\nAnother whisper"
    assert in_public(table.channel).endswith("A warmer greeting")
    assert "whisper" not in await all_that_reaches(mira)


async def test_a_post_in_another_public_thread_is_edited_only_by_its_button(table, players):
    bob, _, _ = players
    posted = await bob("say", text="Here")
    elsewhere = bob.at(await new_thread(table.gm, "market"))
    assert refused(await elsewhere("say", text="There", edit=True), "no such post to edit here")
    await elsewhere("say", text="There")
    await bob.fill(await bob.press("Edit", posted), text="Still here")
    assert "Still here" in in_public(table.channel)
    assert in_public(elsewhere.channel) == "There"


async def test_the_character_option_says_whose_post_is_edited(table, players):
    for name in ("Bob", "Mira"):
        await table.gm("say", text=f"{name} speaks", character=name)
    await table.gm("say", text="Bob shouts", character="Bob", edit=True)
    assert in_public(table.channel).endswith("Bob shouts\nMira speaks")


async def test_an_edit_does_not_reach_the_log_of_someone_who_has_left_the_thread(table, players):
    _, aside, mira = players
    backend = table.env.backend
    backend.add_thread_member(aside.channel.id, mira.actor.id)
    await aside("say", text="We are all friends")
    backend.remove_thread_member(aside.channel.id, mira.actor.id)
    assert refused(await aside("say", text="I never liked her", edit=True), "someone who is not here")
    assert "never liked" not in await all_that_reaches(mira)


async def test_an_imported_post_is_edited_only_where_its_readers_are(table, players):
    await table.gm("say", text="Before the move", character="Bob")
    file = await attachment(await table.gm("campaign export"))
    gm = table.gm.at(table.guild.create_text_channel("copy"))
    await gm("campaign import", file=("c.json", file))
    aside = gm.at(await new_thread(gm, "den", private=True, members=[gm]))
    assert refused(await aside("say", text="A secret", edit=True), "no such post to edit here")
    assert "in the log only" in await gm("say", text="After the move", edit=True)


async def test_a_deleted_post_gives_way_to_the_one_before_it_in_that_place(table, players):
    bob, aside, _ = players
    await bob("say", text="At the table")
    await aside("say", text="Aside")
    await confirm(aside, "say", delete=True)
    assert refused(await aside("say", text="Aside again", edit=True), "no such post to edit here")
