"""Dice as people type them, in `/roll` and in posts."""

from tests.play.scenery import in_public, realm, refused


async def test_a_total_is_compared_with_its_target(table):
    [bob] = await realm(table, "Bob")
    table.dice.will_show(10, 6, 6, 1)
    assert "15, Success vs 15 · 13, Failure vs 12 or less" in await bob("roll", what="1d20+5>=15; (3d6)<=12")
    assert refused(await bob("roll", what="1d20+5>=15", difficulty=10), "already has a target")


async def test_dice_take_a_bonus_from_the_sheet_unless_it_is_hidden(table):
    [bob] = await realm(table, "Bob")
    table.dice.will_show(7, 7)
    assert "Bob: 10" in await bob("roll", what="1d10+SB")
    await table.gm("npc add", name="Orc", stats="WS 35 BS 35 S 50 T 45 Ag 25", hidden=True)
    assert refused(await table.gm("roll", what="1d10+SB", character="Orc"), "hidden SB")
    assert "Orc: 12" in await table.gm("roll", what="1d10+SB", character="Orc", secret=True)


async def test_a_negative_number_is_added_to_a_check(table):
    [bob] = await realm(table, "Bob")
    table.dice.will_show(25)
    assert "25 vs 20" in await bob("roll", what="Agility + -10")


async def test_brackets_in_a_post_are_rolled_or_refused(table):
    [bob] = await realm(table, "Bob")
    table.dice.will_show(5)
    await bob("say", text="Burn! [[1d8[fire]+2]]")
    assert "Bob: 7" in in_public(table.channel)
    for text in ("Hail [[ [[1d4]]d6 ]]", "Hail [[1d6]"):
        assert refused(await bob("say", text=text), "left open, or is inside another")
