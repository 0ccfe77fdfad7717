"""Ordinary messages as posts, and the private threads."""


async def _is_logged(t, words):
    return words in await t.run(t.one, "log")


async def ordinary_posts(t):
    await t.permit_the_story()
    await t.run(t.gm, "story")
    message = await t.write(t.one, "A wyvern lands.")
    assert await _is_logged(t, "A wyvern lands."), "the post was not kept"
    # An edit or a deletion is dearest once the search's index holds the post.
    await t.run(t.one, "log", search="wyvern")
    await t.edit(message, "A gryphon lands.")
    assert await _is_logged(t, "A gryphon lands."), "the edit was not taken"
    await t.run(t.one, "log", search="gryphon")
    await t.delete(message)
    assert not await _is_logged(t, "gryphon"), "the post was not deleted"
    await t.run(t.gm, "story", on=False)
    added = await t.menu(t.one, "Add to story", await t.writing.write(t.one, f"I leap. [[{t.pool}]]"))
    assert "It is kept" in added, added


async def a_fight_in_posts(t):
    gm, one = t.gm, t.one
    await t.permit_the_story()
    await t.press_old(gm, "story-on")
    await t.run(gm, "scene start", name="The Ford")
    await t.run(gm, "scene add", character=t.foe, count=2 + len(t.cast.npcs) // 12)
    using = "Sword" if t.is_realm else t.pool
    await t.write(one, f"I swing. [[attack Nobody with {using}]]", "a post with a refused action")
    await t.press(one, "mend-action", await t.press(one, "why"))
    await t.write(one, f"I swing again. [[attack {t.foe} 1 with {using}]]", "a post with an attack")
    replies = [each for each in t.discord.posted_in(one.place) if each.body.get("message_reference")]
    assert ["Why?" in each.buttons for each in replies] == [True, False], "the attack was not made"


async def narrating_and_deleting(t):
    await t.fill(t.gm, await t.more(t.gm, "ask-narrate"), text="Night falls.")
    await t.press(t.one, "post-gone", await t.press(t.one, "delete-post", await t.run(t.one, "say", text="Oops.")))
    await t.run(t.one, "say", text="Oops again.")
    await t.run(t.one, "say", delete=True)


async def opting_out(t):
    await t.permit_the_story()
    notice = await t.run(t.gm, "story")
    for words in ("One.", "Two.", "Three."):
        await t.write(t.one, words)
    await t.press(t.one, "opt-out", await t.press(t.one, "story-choice", notice))
    await t.press(t.one, "opt-in", await t.press(t.one, "story-choice", notice))


async def private_threads(t):
    await t.permit_the_story()
    await t.more(t.gm, "private-threads")
    await t.fill(t.one, await t.more(t.one, "ask-write-to"), to=t.friend)
