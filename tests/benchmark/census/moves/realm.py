"""Realm's own: rolled stats, talents, wounds, magic and runes."""


async def rolled_stats(t):
    for name, typed in (("Wren", {}), ("Lark", {"stats": "WS 40"})):
        newcomer = t.gm.friend(name)
        made = await t.run(newcomer, "character create", name=name, **typed)
        if typed:
            await t.press(newcomer, "roll-stats-anyway", await t.press(newcomer, "roll-stats", made))
        else:
            await t.press(newcomer, "roll-stats", made)


async def gear_and_talents(t):
    gm, one = t.gm, t.one
    await t.run(gm, "item add", name="Mail", kind="armor", value="2", character=t.pc)
    await t.run(gm, "item edit", item="Mail", quality="good", character=t.pc)
    await t.run(one, "item equip", item="Mail", worn=False)
    await t.run(gm, "gm talent", character=t.pc, name="Lucky", reroll=True)
    await t.press(one, "talent", await t.run(one, "roll", what="Agility"))
    await t.run(one, "roll", what="Agility", against=t.friend)
    await t.run(one, "fate use", talent=True)


async def _fell(t):
    await t.run(t.gm, "gm set", character=t.pc, stats="wounds 0, fate 3/3")
    t.dice.will_show(10)
    await t.run(t.gm, "gm damage", character=t.pc, amount=9, ignore_toughness=True)
    return await t.inbox(t.one, "dying")


async def wounds(t):
    gm, one = t.gm, t.one
    await t.run(gm, "gm damage", character=", ".join(t.cast.pcs), amount=9)
    await t.run(gm, "gm heal")
    await t.press(one, "burn", await _fell(t))
    await _fell(t)
    t.dice.will_show(10)
    await t.press(one, "fate-death", await t.inbox(one, "dying"))
    await t.press(one, "die", await t.press(one, "accept-death", await t.inbox(one, "dying")))


async def spells(t):
    gm, one = t.gm, t.one
    await t.run(gm, "gm set", character=t.pc, stats="fate 9/9")
    await t.run(gm, "spell add", name="Ward", casting_value=5, does="armor +1")
    await t.run(gm, "spell offer", character=t.pc, choices="Ward, Mending")
    await t.press(one, "learn", await t.inbox(one, "spell-offer"))
    await t.more(one, "spells")
    await t.turn_to(gm, "spells")
    await t.run(one, "odds", what="Firebolt")
    await t.run(one, "cast", spell="Stoneskin", dice="1", target=t.pc)
    await t.run(gm, "spell end", spell="Stoneskin")
    await t.run(one, "cast", spell="Firebolt", dice="2")
    await t.fill(gm, await t.inbox(gm, "rule-curse"), ruling="Milk sours")
    await t.fill(gm, await t.run(gm, "spell table"), quadruple="The sky falls")
    for kept in (0, 1):
        # The first roll works but brings a Curse, and the second does neither.
        t.dice.will_show(4, 4, 1, 2)
        await t.run(one, "cast", spell="Firebolt", dice="2")
        await t.run(one, "fate use")
        await t.press(one, "keep-roll", await t.inbox(one, "fate-choice"), nth=kept)


async def _a_spell_that_is_overtaken(t, victim):
    await t.run(t.gm, "npc add", name=victim, stats="wounds 30")
    await t.run(t.gm, "scene add", character=victim)
    t.dice.will_show(4, 5, 1)
    cast = await t.run(t.gm, "cast", spell="Firebolt", dice="2", character=t.foe, target=victim)
    await t.run(t.gm, "gm damage", character=victim, amount=90)
    return cast


async def dispels(t):
    gm, one = t.gm, t.one
    await t.run(gm, "gm set", character=t.foe, stats="power 2")
    await t.run(gm, "spell grant", character=t.foe, spell="Firebolt")
    await t.run(gm, "scene start", name="The Tower")
    await t.run(gm, "scene add", character=t.foe)
    await t.press(one, "dispel-odds", await _a_spell_that_is_overtaken(t, "Shepherd"))
    odds = await t.inbox(one, "dispel-odds-for")
    t.dice.will_show(9, 8)
    await t.press(one, "dispel", odds, nth=1)
    # A longer inbox has to be paged through here, so every size of campaign turns a page during the scene.
    await t.turn_to(gm, "inbox")
    await t.press(gm, "rule-dispel", await t.inbox(gm, "dispel-ruling"))
    await t.run(gm, "scene next")
    await _a_spell_that_is_overtaken(t, "Miller")
    t.dice.will_show(9, 8)
    await t.run(one, "dispel", dice="2")
    await t.press(gm, "rule-dispel", await t.inbox(gm, "dispel-ruling"), nth=1)


async def runes(t):
    gm = t.gm
    for name in t.cast.pcs[:3]:
        await t.run(gm, "gm set", character=name, stats="rune lore 1")
        await t.run(t.cast.players[name], "orders", withdraw=True)
        await t.run(gm, "rune inscribe", item="Sword", word="Keen", character=name)
    await t.press(gm, "bring-in", await t.run(gm, "scene start", name="The Forge"))
    await t.press(gm, "rune-fails", await t.form(gm, "ask-rune", await t.run(gm, "turn resolve"), bonus="1"))
