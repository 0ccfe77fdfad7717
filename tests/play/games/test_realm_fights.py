from tests.play.scenery import confirm, decide, entry_of, in_public, latest, pinged, realm, refused, suggestions


async def skirmish(table, *names, stats="WS 40 S 30 T 42, armor 1"):
    """Each PC has a sword. Dave, a foe with a club, has 14 wounds and soaks 5."""
    players = await realm(table, *names)
    for name in names:
        await table.gm("item add", name="Sword", kind="weapon", value="SB", character=name)
    await table.gm("npc add", name="Dave", stats=stats)
    await table.gm("item add", name="Club", kind="weapon", value="SB", character="Dave")
    await table.gm("scene start", name="Ford")
    await table.gm("scene add", character="Dave")
    return players


async def dave_hits(table, target, *faces):
    await table.gm("scene grant", character="Dave")
    table.dice.will_show(10, *faces)
    return await table.gm("attack", character="Dave", target=target, using="Club")


async def test_an_ambush(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm, dice = table.gm, table.dice
    await gm("item add", name="Sword", kind="weapon", value="SB", character="Bob")
    await gm("gm set", character="Mira", stats="power 3")
    for name, stats, weapon, value in (
        ("Goblin", "WS 30 S 20 T 20, wounds 5", "Knife", "SB"),
        ("Archer", "BS 50, wounds 5", "Shortbow", "3"),
    ):
        await gm("npc add", name=name, stats=stats)
        await gm("item add", name=weapon, kind="weapon", value=value, character=name)
    await gm("npc add", name="Shaman", stats="power 2, wounds 8")
    await gm("npc add", name="Guard", stats="wounds 4", ally=True)
    await gm("spell add", name="Hex", casting_value=9, damage="4")
    await gm("spell add", name="Firebolt", casting_value=12, damage="1 per die")
    await gm("spell grant", character="Shaman", spell="Hex")
    await gm("spell grant", character="Mira", spell="Firebolt")
    await gm("scene start", name="Ambush")
    for name, count in (("Goblin", 10), ("Archer", 2), ("Shaman", 1), ("Guard", 3)):
        await gm("scene add", character=name, count=count)
    await gm("character give", character="Guard 1", player=bob.actor)

    dice.will_show(10, 9, *[90] * 9)
    rush = await gm("attack", character="Goblin", target="Guard 2, Guard 3", using="Knife")
    assert "Guard 2 (0/4), down" in rush
    assert rush.text.count("misses Guard 3") == 9
    dice.will_show(70, 20, 8)
    miss = await bob("attack", target="Goblin 1", using="sword")
    assert "Bob misses Goblin 1" in miss
    saved = await bob.press("Use fate", miss)
    assert all(phrase in saved for phrase in ("20 vs 45", "9 damage", "Goblin 1 (0/5), down", "Fate 2/3"))
    dice.will_show(90)
    assert "Guard 1 misses" in await bob("attack", target="Goblin 2", using="unarmed", character="Guard 1")

    dice.will_show(4, 6, 7)
    hexed = await gm("cast", spell="Hex", dice=2, target="Bob", character="Shaman")
    assert "Bob 7/14" in hexed
    choice = await mira.press("Dispel", hexed)
    assert "2 dice: 64.0% to work, 0.0% Curse" in choice
    dice.will_show(5, 5)
    lifted = await mira.press("2 dice", choice)
    assert all(phrase in lifted for phrase in ("Success", "10 vs 9", "Bob 14/14"))
    assert "Curse" not in lifted
    assert refused(await mira("cast", spell="Firebolt", dice=1, target="Shaman"), "already")

    await gm("scene next")
    dice.will_show(6, 6, 2, 10)
    bolt = await mira("cast", spell="Firebolt", dice=3, target="Shaman")
    assert all(phrase in bolt for phrase in ("14 vs 12", "Curse of the Magi: double", "Shaman 0/8, down"))
    assert refused(await gm("dispel", dice=1, character="Shaman"), "Shaman is down")
    await gm.fill(await gm.press("Rule", await gm("inbox")), ruling="Her hair turns white")
    assert "Her hair turns white" in in_public(table.channel)
    assert "Curse" not in await gm("inbox")

    dice.will_show(5, 10, 5, 10)
    volley = await gm("attack", character="Archer", target="Bob", using="Shortbow")
    assert all(phrase in volley for phrase in ("Ballistic Skill 50", "Bob 5/14", "Bob 0/14", "Heroic Fortitude"))
    dice.will_show(26)
    assert "26 vs 25 · Weapon Skill 45 − 20 (Heroic Fortitude)" in await bob("attack", target="Goblin 2", using="Sword")
    dice.will_show(10, 6, 6)
    assert "4 + 6 + 0 = 10" in await gm("attack", character="Goblin 2", target="Bob", using="Knife")
    dice.will_show(10, 6, 6)
    fatal = await gm("attack", character="Goblin 3", target="Bob", using="Knife")
    assert "4 + 6 + 1 = 11" in fatal
    assert "Bob is dying" in fatal
    assert fatal.buttons == ["Use fate", "Burn fate", "Accept death"]
    assert refused(await mira.press("Burn fate"), "not your character")
    assert "Fate 2/2" in await bob.press("Burn fate")
    assert refused(await bob.press("Burn fate"), "knocked out")

    preview = await gm("undo", entry=entry_of(fatal))
    assert "burns a fate die" in preview
    await gm.press("Confirm", preview)
    sheet = await bob("sheet")
    assert all(phrase in sheet for phrase in ("Wounds 0/14", "Fate 2/3", "+1 on the next hit"))
    assert "Enemies to act: Goblin 3 to 10\n" in latest(gm, "Round 2")

    await gm("gm condition", name="Bleeding", modifier=-3, ends="scene", character="Shaman", stat="death save")
    preview = await gm("scene end", allies=1)
    assert "Guard 2 will roll a death save" in preview
    dice.will_show(5, 7, 4)
    end = await gm.press("Confirm", preview)
    for phrase in (
        "Goblin 1 lives · death save 5 vs 5",
        "Shaman dies · death save 7 − 3",
        "Guard 2 lives · death save 4 + 1",
    ):
        assert phrase in end
    assert "Guard 1" in await bob("party")


async def test_bob_hits_dave_as_in_the_rulebook(table):
    [bob] = await skirmish(table, "Bob")
    table.dice.will_show(23, 7)
    hit = await bob("attack", target="dave", using="Sword")
    assert all(phrase in hit for phrase in ("(7 + 3) − (1 + 4) = 5", "5 damage", "Dave 9/14"))
    assert "Dave 9/14" in latest(bob, "Round 1")
    await table.gm("scene next")
    table.dice.will_show(23, 1)
    assert "0 damage" in await bob.press("Attack again", hit)


async def test_fate_on_damage_nine_hours_later_leaves_another_hit_standing(table):
    bob, mira = await skirmish(table, "Bob", "Mira")
    table.dice.will_show(23, 3, 23, 6)
    weak = await bob("attack", target="Dave", using="Sword")
    assert "Dave 9/14" in await mira("attack", target="Dave", using="Sword")
    await table.env.advance_time(9 * 3600)
    await table.restart()
    assert refused(await mira.press("Use fate", weak), "not your character")
    table.dice.will_show(9)
    assert "7 damage · Dave 3/14" in await bob.press("Use fate", weak)
    assert refused(await bob.press("Use fate", weak), "one fate die at most")


async def test_a_worse_reroll_still_costs_the_die_and_no_fate_is_refused(table):
    [bob] = await realm(table, "Bob")
    await table.gm("gm set", character="Bob", stats="fate 1")
    table.dice.will_show(40, 99, 50)
    await bob("roll", what="Agility")
    worse = await bob("fate use")
    assert all(phrase in worse for phrase in ("The first is kept", "40 vs 30", "Fate 0/3"))
    assert (await bob("roll", what="Agility")).buttons == []
    assert refused(await bob("fate use"), "no fate die ready")


async def test_late_fate_goes_to_the_gm_and_costs_only_if_granted(table):
    bob, mira = await skirmish(table, "Bob", "Mira")
    gm = table.gm
    table.dice.will_show(80, 80)
    early = await bob("roll", what="Agility")
    miss = await bob("attack", target="Dave", using="Sword")
    assert "the player has acted since" in await bob.press("Use fate", early)
    assert refused(await bob.press("Use fate", early), "has been asked")
    assert refused(await bob.press("Grant"), "Only a GM")
    await gm.press("Refuse", await gm.press("Decide", await gm("inbox")))
    assert "Fate 3/3" in await bob("sheet")
    assert "asks for fate" not in await gm("inbox")

    await gm("gm damage", character="Dave", amount=30)
    assert refused(await mira("attack", target="Dave", using="Sword"), "already down")
    assert "more has happened to its target" in await bob.press("Use fate", miss)
    table.dice.will_show(5, 5)
    assert "Fate 2/3" in await gm.press("Grant")


async def test_dying_waits_past_the_scene_and_the_turn(table):
    [bob] = await skirmish(table, "Bob")
    gm = table.gm
    await gm("turn open")
    await gm("gm set", character="Bob", stats="wounds 0")
    await dave_hits(table, "Bob", 6, 9)
    assert pinged(table)[-1] == bob.actor.id
    assert refused(await gm("gm damage", character="Bob", amount=1), "already dying")
    assert refused(await bob("roll", what="Agility"), "dying and cannot act")
    await gm("scene remove", character="Bob")
    assert " ends." in await confirm(gm, "scene end")
    await confirm(gm, "turn close")
    await table.env.advance_time(30 * 24 * 3600)

    card = await bob.press("Choose", await bob("inbox"))
    table.dice.will_show(8)
    still = await bob.press("Use fate", card)
    assert "5 + 8 + 0 = 13" in still
    assert still.buttons == ["Burn fate", "Accept death"]
    assert "wakes later with 1 wound. Fate 2/2" in await bob("fate burn")
    assert "dying" not in await bob("inbox")


async def test_fate_on_the_fortitude_die_a_knockout_and_a_death(table):
    [bob] = await skirmish(table, "Bob")
    gm = table.gm
    await gm("gm set", character="Bob", stats="wounds 0")
    await dave_hits(table, "Bob", 6, 9)
    table.dice.will_show(2)
    lived = await bob.press("Use fate")
    assert "7 holds" in lived
    assert "dying" not in lived
    assert "0 + 10 + 1 = 11" in await dave_hits(table, "Bob", 1, 10)
    await bob.press("Burn fate")
    assert "Bob wakes with 1 wound" in await confirm(gm, "scene end")

    await gm("gm set", character="Bob", stats="max fate 0, wounds 0")
    table.dice.will_show(10)
    assert (await gm("gm damage", character="Bob", amount=3, ignore_toughness=True)).buttons == ["Accept death"]
    assert refused(await bob("fate burn"), "no fate die left")
    assert "Bob is dead" in await decide(bob, "Choose", "Accept death")
    assert refused(await gm("gm heal", character="Bob"), "dead")


async def test_an_absorbed_hit_can_be_made_not_to_count_and_healing_resets_the_count(table):
    [bob] = await skirmish(table, "Bob")
    await table.gm("gm set", character="Bob", stats="wounds 0, hits 2")
    await table.gm("campaign set", setting="absorbed hits", value="off")
    assert "0 damage" in await dave_hits(table, "Bob", 1)
    assert "Bob 2/14" in await table.gm("gm heal", amount=2)
    await dave_hits(table, "Bob", 10)
    assert "+0 on the next hit" in await bob("sheet")


async def test_gear_is_worn_swapped_given_and_guarded(table):
    bob, mira = await skirmish(table, "Bob", "Mira")
    gm = table.gm
    assert refused(await bob("item add", name="Plate", kind="armor", value="5"), "only the GM")
    assert refused(await gm("item add", name="Axe", kind="weapon", value="lots", character="Bob"), "SB+1")
    assert "worn" in await gm("item add", name="Leather", kind="armor", value="1", character="Bob")
    assert "worn" not in await gm("item add", name="Mail", kind="armor", value="3", character="Bob")
    assert "(1 + 4)" in await dave_hits(table, "Bob", 5)
    await bob("item equip", item="mail")
    assert "(3 + 4)" in await dave_hits(table, "Bob", 5)
    await bob("item give", item="Leather", to="Mira")
    assert "Leather (armor 1), worn" not in await mira("sheet")
    await mira("item equip", item="Leather")
    assert "Leather (armor 1), worn" in await mira("sheet")
    await table.gm("item edit", item="Sword", value="SB+1", character="Mira")
    assert refused(await bob("item give", item="Sword", to="Mira"), "already has a different item")
    await bob("item remove", item="Sword")
    assert await suggestions(bob, "attack", "using") == ["Unarmed"]
    assert refused(await bob("attack", target="Dave", using="Sword"), "no weapon called")


async def test_a_hidden_foe_shows_no_numbers(table):
    [bob] = await skirmish(table, "Bob", stats="WS 47 S 30 T 42, wounds 23, armor 1")
    await table.gm("npc edit", character="Dave", hidden=True)
    table.dice.will_show(23, 7)
    assert "5 damage · Dave\n" in await bob("attack", target="Dave", using="Sword")
    await dave_hits(table, "Bob", 5)
    everything = in_public(table.channel) + (await bob("log")).text
    assert "/23" not in everything
    assert "Weapon Skill 47" not in everything
    assert "vs 47" not in everything
    assert "(1 + 4)" not in everything
