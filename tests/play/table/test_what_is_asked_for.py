"""Calls, approvals and advice are about the thing as it really stands."""

from tests.play.scenery import demigods, from_more, in_public, realm, teach


async def test_a_call_is_answered_in_a_post_or_with_a_note(table):
    bob, mira = await realm(table, "Bob", "Mira")
    await table.gm("gm call", what="Agility", bonuses="rope +20")
    table.dice.will_show(41, 42)
    await bob("say", text="I leap. [[Agility]]")
    assert "41 vs 50" in in_public(table.channel)
    noted = await mira("roll", what="Agility", note="eyes shut")
    assert "42 vs 50" in noted
    assert "eyes shut" in noted
    assert "asked to roll" not in await table.gm("inbox")


async def test_gear_added_after_the_prompt_is_shown_before_it_is_approved(table):
    await realm(table)
    ana = table.seat("ana")
    await ana("character create", name="Ana", stats="WS 45")
    await ana("item add", name="Doom", kind="weapon", value="99")
    again = await table.gm.press("Approve")
    assert "has changed" in again
    assert "Doom (99, melee)" in again
    assert "is approved" in await table.gm.press("Approve")


async def test_realm_has_no_pools_and_the_gm_sees_everyones_projects(table):
    await realm(table, "Bob", "Mira")
    gm = table.gm
    assert (await gm("gm call", character="Bob")).buttons == ["Pick a roll"]
    await gm("project set", character="Bob", name="Keep", total=4)
    await gm("project set", character="Mira", name="Mill", total=2)
    listed = await from_more(gm, "Projects")
    assert all(phrase in listed for phrase in ("Bob's projects", "Keep", "Mira's projects", "Mill"))


async def test_help_does_not_advise_what_would_be_refused(table):
    await demigods(table)
    ana = table.seat("ana")
    await ana("character create", name="Kara", stats="might 4, wits 3, agility 3, eminence 2")
    await teach(table, ana, "Kara", Flight=(1, 0))
    await table.gm("scene start", name="Temple")
    assert "Start a scene" not in await table.gm("help")
    await table.gm("turn open")
    await ana("orders", first="Fly")
    assert "Buy ranks" not in await ana("help")
