"""Fate is spent only where it can help, nothing final takes one tap, and a dispel leaves what it should."""

from tests.play.games.test_realm_magic import wizards
from tests.play.scenery import decide, pinged, realm, refused


async def test_fate_is_neither_offered_nor_spent_where_it_cannot_help(table):
    mira, bob = await wizards(table)
    table.dice.will_show(1)
    assert (await bob("roll", what="Agility")).buttons == []
    assert refused(await bob("fate use"), "No reroll could better")
    table.dice.will_show(10, 10)
    assert "Use fate" not in (await bob("attack", target="Witch", using="Unarmed")).buttons

    table.dice.will_show(9, 8, 1, 2)
    assert (await mira("cast", spell="Bolt", dice=2, target="Witch")).buttons == ["Use fate"]
    assert "uses fate on the damage" in await mira("fate use")

    await table.gm("gm set", character="Bob", stats="wounds 0")
    table.dice.will_show(5)
    assert (await table.gm("gm damage", character="Bob", amount=20)).buttons == ["Burn fate", "Accept death"]
    assert refused(await bob("fate use"), "keeps the fate die")
    assert "Fate 3/3" in await bob("sheet")


async def test_death_with_fate_left_and_rolling_over_typed_stats_are_confirmed(table):
    [bob] = await realm(table, "Bob")
    await table.gm("gm set", character="Bob", stats="wounds 0")
    table.dice.will_show(9)
    await table.gm("gm damage", character="Bob", amount=9)
    asked = await bob.press("Accept death")
    assert "can still burn a fate die" in asked
    assert "dying" in await bob("party")
    assert "Bob is dead" in await bob.press("Confirm", asked)

    ana = table.seat("ana")
    asked = await ana.press("Roll stats", await ana("character create", name="Ana", stats="WS 45"))
    assert "Weapon Skill 45" in await ana("sheet")
    table.dice.will_show(*[1] * 16)
    assert "Weapon Skill 22" in await ana.press("Confirm", asked)


async def test_taking_back_a_fatal_spell_returns_the_burnt_die(table):
    mira, bob = await wizards(table)
    gm = table.gm
    await gm("gm set", character="Bob", stats="wounds 0")
    table.dice.will_show(9, 8, 9, 9)
    await gm("cast", spell="Bolt", dice=2, target="Bob", character="Witch")
    await bob.press("Burn fate")
    table.dice.will_show(9, 8)
    await mira("dispel", dice=2)
    assert "burnt fate die back" in await decide(gm, "Decide", "Take it back")
    sheet = await bob("sheet")
    assert "Wounds 0/14 · Fate 3/3" in sheet
    assert "knocked out" not in sheet


async def test_the_wizard_is_told_and_a_dispel_does_not_heal_what_was_healed(table):
    mira, bob = await wizards(table)
    gm, before = table.gm, len(pinged(table))
    table.dice.will_show(9, 8, 9)
    assert "Bob 6/14" in await gm("cast", spell="Bolt", dice=2, target="Bob", character="Witch")
    assert mira.actor.id in pinged(table)[before:]
    assert "dispel" not in await bob("inbox")
    await gm("gm heal", character="Bob", amount=8)
    await gm("gm damage", character="Bob", amount=10)
    table.dice.will_show(9, 8)
    assert "Success" in await mira.press("2 dice", await mira.press("Dispel", await mira("inbox")))
    assert "Wounds 8/14" in await bob("sheet")
    assert "dispel" not in await mira("inbox")
