from tests.play.scenery import (
    confirm,
    custom_id,
    decide,
    decision,
    from_more,
    realm,
    refused,
    replay,
    rule_on_curse,
    suggestions,
)


async def wizards(table, scene=True):
    """Mira has Power 4 and Bolt. The Witch has Power 3 and the same spell, and soaks 3."""
    mira, bob = await realm(table, "Mira", "Bob")
    gm = table.gm
    await gm("gm set", character="Mira", stats="power 4")
    await gm("npc add", name="Witch", stats="power 3")
    await gm("spell add", name="Bolt", casting_value=12, effect="White fire", damage="1 + 1 per die")
    for name in ("Mira", "Witch"):
        await gm("spell grant", character=name, spell="Bolt")
    if scene:
        await gm("scene start", name="Tower")
        await gm("scene add", character="Witch")
    return mira, bob


async def test_armor_hinders_and_the_curse_strikes_a_failed_cast(table):
    mira, _ = await wizards(table, scene=False)
    await table.gm("item add", name="Jack", kind="armor", value="2", character="Mira")
    table.dice.will_show(6, 6)
    cast = await mira("cast", spell="bolt", dice=2)
    assert all(phrase in cast for phrase in ("Failure", "11 vs 12 · 6 6, armor −1", "Curse of the Magi: double"))
    assert "Success" not in cast

    await table.gm("item add", name="Buckler", kind="shield", character="Mira")
    assert "armor −1, shield −1" in await mira("odds", what="Bolt")
    await table.gm("gm talent", character="Mira", name="Battle mage", ease_in_armor=True)
    odds = await suggestions(mira, "cast", "dice", spell="Bolt")
    assert odds[:2] == ["1 die: 0.0% to work, 0.0% Curse", "2 dice: 45.0% to work, 10.0% Curse"]
    assert odds[3].endswith("49.6% Curse")


async def test_what_cannot_be_cast_costs_nothing(table):
    mira, bob = await wizards(table)
    await table.gm("spell add", name="Forbidden Word", casting_value=5)
    assert refused(await mira("cast", spell="Bolt", dice=5), "Power 4")
    assert refused(await bob("cast", spell="Bolt", dice=1), "no Power")
    unknown = await mira("cast", spell="Forbidden Wor", dice=1)
    assert refused(unknown, "no spell known to Mira")
    assert "Forbidden Word" not in unknown
    assert "Forbidden" not in await from_more(mira, "Spells")
    assert refused(await mira("dispel", dice=1), "no enemy spell")

    table.dice.will_show(9, 8, 5)
    assert "(5 + 3) − (0 + 3) = 5" in await mira("cast", spell="Bolt", dice=2, target="Witch")
    await table.gm("scene grant", character="Mira")
    assert refused(await mira("cast", spell="Bolt", dice=1), "one spell a round")


async def test_a_dispel_must_exceed_and_leaves_the_casters_curse_and_other_hits(table):
    mira, bob = await wizards(table)
    gm = table.gm
    table.dice.will_show(7, 7, 5, 10, 6)
    await mira("cast", spell="Bolt", dice=2, target="Witch")
    assert "Witch 4/13" in await bob("attack", target="Witch", using="Unarmed")
    table.dice.will_show(6, 6)
    tie = await gm("dispel", dice=2, character="Witch")
    assert all(phrase in tie for phrase in ("Failure", "12 vs 12"))
    assert refused(await gm("dispel", dice=2, character="Witch"), "already acted")

    await gm("scene grant", character="Witch")
    table.dice.will_show(5, 5, 5)
    won = await gm("dispel", dice=3, character="Witch")
    assert all(phrase in won for phrase in ("Success", "Witch 9/13", "Curse of the Magi: triple"))
    inbox = await gm("inbox")
    assert "Mira's Curse of the Magi (double)" in inbox
    assert "Witch's Curse of the Magi (triple)" in inbox


async def test_only_a_lasting_spell_outlives_its_round(table):
    mira, _ = await wizards(table)
    gm = table.gm
    await gm("spell add", name="Fog", casting_value=5, lasting=True)
    await gm("spell grant", character="Witch", spell="Fog")
    table.dice.will_show(9, 8, 1)
    await gm("cast", spell="Bolt", dice=2, target="Bob", character="Witch")
    await gm("scene next")
    assert refused(await mira("dispel", dice=2), "until its round ends")

    table.dice.will_show(9)
    await gm("cast", spell="Fog", dice=1, target="Mira", character="Witch")
    await confirm(gm, "scene end")
    assert "Under Fog" in await mira("sheet")
    table.dice.will_show(2, 9)
    assert "Failure" in await mira("dispel", dice=1, spell="fog")
    assert "Success" in await mira("fate use")
    assert "Under Fog" not in await mira("sheet")

    table.dice.will_show(9)
    await gm("cast", spell="Fog", dice=1, character="Witch")
    assert "comes to an end" in await gm("spell end", spell="Fog")


async def test_the_gm_decides_a_dispel_whose_target_has_since_fallen(table):
    mira, bob = await wizards(table)
    gm = table.gm
    table.dice.will_show(9, 8, 6)
    await gm("cast", spell="Bolt", dice=2, target="Bob", character="Witch")
    await gm("gm damage", character="Bob", amount=14)
    table.dice.will_show(9, 8)
    assert "the GM decides" in await mira("dispel", dice=2)
    assert "Wounds 0/14" in await bob("sheet")
    await gm.press("Take it back", await gm.press("Decide", await gm("inbox")))
    assert "Wounds 4/14" in await bob("sheet")
    assert "dispelling" not in await gm("inbox")


async def test_fate_on_a_cast_replaces_its_curse_or_asks_which_to_keep(table):
    mira, _ = await wizards(table)
    gm = table.gm
    table.dice.will_show(2, 2, 9, 8, 4)
    await mira("cast", spell="Bolt", dice=2, target="Witch")
    better = await mira.press("Use fate")
    assert all(phrase in better for phrase in ("17 vs 12", "Witch 9/13", "does not happen"))
    assert "Curse" not in await gm("inbox")

    await gm("scene next")
    table.dice.will_show(8, 8, 4, 1, 2)
    cursed = await mira("cast", spell="Bolt", dice=2, target="Witch")
    assert cursed.buttons == ["Use fate", "Use fate: damage"]
    assert "Which roll does Mira keep?" in await mira("fate use")
    kept = await mira.press("Keep the second", await mira.press("Choose", await mira("inbox")))
    assert all(phrase in kept for phrase in ("Failure", "Witch 9/13"))
    assert "must keep" not in await mira("inbox")
    assert "Fate 1/3" in await mira("sheet")


async def test_a_curse_is_drawn_from_the_gms_table_or_ruled_by_command(table):
    mira, _ = await wizards(table, scene=False)
    await table.gm.fill(await table.gm("spell table"), double="Frogs\n\nSneezing\nSmoke")
    table.dice.will_show(3, 3, 4, 4, 2, 1, 1, 1)
    drawn = await mira("cast", spell="Bolt", dice=4)
    assert "double (two pairs)" in drawn
    assert "(2 of 3): Sneezing" in drawn
    await mira("cast", spell="Bolt", dice=3)
    assert "(triple): A demon notices" in await rule_on_curse(table.gm, "A demon notices")
    assert "Rule" not in (await table.gm("inbox")).buttons


async def test_a_wizard_picks_from_an_offer(table):
    mira, bob = await wizards(table, scene=False)
    for name in ("Fog", "Ward", "Mend"):
        await table.gm("spell add", name=name, casting_value=7, effect=f"{name} happens")
    offered = await table.gm("spell offer", character="Mira", choices="fog, ward, mend", count=2)
    assert refused(await bob.press("Pick spells", offered), "not your character")
    choices = await mira.press("Pick", await mira("inbox"))
    assert "Ward happens" in choices
    choices = await mira.press("Learn", choices, nth=0)
    assert (await mira.press("Learn", choices)).buttons == []
    assert await suggestions(mira, "cast", "spell") == ["Bolt", "Fog", "Mend"]
    assert refused(await mira.press("Pick spells"), "no spells to pick")
    assert "Nothing waits" in await mira("inbox")


async def test_each_ruling_has_a_command_as_well_as_a_button(table):
    mira, bob = await wizards(table)
    gm = table.gm
    table.dice.will_show(9, 8, 6)
    await gm("cast", spell="Bolt", dice=2, target="Bob", character="Witch")
    await gm("gm damage", character="Bob", amount=40)
    table.dice.will_show(9, 9, 9, 1, 2, 3)
    await mira("dispel", dice=3)
    await mira("fate use")
    assert "keeps the first roll" in await decide(mira, "Choose", "Keep the first")
    assert "its damage to Bob stands" in await decide(gm, "Decide", "It stands")

    table.dice.will_show(90)
    await bob("roll", what="Agility")
    await confirm(gm, "scene end")
    assert "its scene has ended" in await bob("fate use")
    table.dice.will_show(5)
    asked = await decision(gm, "Decide", "Grant")
    grant = custom_id(asked, "Grant")
    assert "5 vs 10" in await gm.press("Grant", asked)
    assert refused(await replay(gm, grant), "already been decided")
