"""The home card, and the forms that it opens."""


async def a_players_card(t):
    home = await t.run(t.one, "play")
    await t.form(t.one, "ask-to-roll", home, note="To see")
    await t.form(t.one, "write-post", home, text="Hail.")
    more = await t.press(t.one, "more", home)
    await t.press(t.one, "open-log", more)
    await t.press(t.one, "show-standing", more)
    await t.press(t.one, "home", more)
    if t.is_realm:
        await t.form(t.one, "ask-cast", await t.press(t.one, "ask-cast", home), dice="1 die")


async def the_gms_card(t):
    gm = t.gm
    await t.press(gm, "commands", await t.run(gm, "help"))
    await t.more(gm, "drafts")
    await t.fill(gm, await t.more(gm, "write-news"), text="Frost.")
    await t.fill(gm, await t.more(gm, "ask-deadline"))
    await t.fill(gm, await t.more(gm, "ask-effects"), effects=f"{t.pc}: levy +1")
    await t.fill(gm, await t.more(gm, "ask-call"), what="Agility")
    await t.more(gm, "undo-latest")
    await t.fill(gm, await t.more(gm, "ask-setting"), value="Europe/Berlin")
    await t.fill(gm, await t.more(gm, "ask-region"), text="Newtown (village): A spy")
    await t.fill(gm, await t.more(gm, "ask-battle"), name="The Raid", attackers=t.friend, defenders="Bandits: 9 levy")
    theirs = await t.fill(gm, await t.more(gm, "ask-whom"))
    if t.is_realm:
        await t.form(gm, "ask-gear", await t.press(gm, "more", theirs), name="Dagger", kind="Weapon")
    await t.run(t.one.friend("A latecomer"), "character create", name="Late")
    await t.fill(gm, await t.more(gm, "ask-domains"))


async def the_same_again(t):
    await t.run(t.one, "orders", both="Drill the levies")
    await t.form(t.gm, "ask-outcome", await t.run(t.gm, "turn resolve"), outcome="They march.", effects="levy +1")
    await t.press(t.gm, "close", await t.run(t.gm, "turn close"))
    await t.run(t.one, "orders", both="Drill the levies")
    await t.press(t.gm, "same-outcome", await t.run(t.gm, "turn resolve"))


async def a_fight_by_tapping(t):
    gm = t.gm
    made = await t.fill(gm, await t.run(gm, "npc add"), npcs="Chief: agility 4\nMinion: agility 2")
    await t.form(gm, "ask-scene", made, name="The Ford", mobs="6 Minion")
    await t.form(t.one, "ask-attack", await t.press(t.one, "play"))
    theirs = await t.run(t.two, "play")
    await t.press(t.two, "done-in", theirs)
    await t.run(gm, "scene grant", character=t.friend)
    await t.press_old(t.two, "done-as", *t.ids("done-in", theirs)[:2])
    home = await t.run(gm, "play")
    await t.form(gm, "ask-npc-round", home)
    await t.press(gm, "ask-npcs", made)
    await t.fill(gm, await t.more(gm, "ask-scene"), npcs="Minion")
    await t.press(gm, "ending", home)


async def the_side_forms(t):
    gm = t.gm
    await t.fill(gm, await t.more(gm, "ask-rest"))
    await t.form(t.one, "ask-pay", await t.run(t.one, "domain show"), to=t.friend, amount="5")
    await t.form(gm, "ask-give-domain", await t.run(gm, "domain show", character=t.friend), to=t.cast.npcs[0])
    if t.is_realm:
        written = await t.form(gm, "ask-spell", await t.more(gm, "spells"), name="Ward", casting_value="5")
        await t.form(gm, "ask-pupils", written, character=t.friend)
        await t.run(gm, "gm apply", effects=f"{t.pc}: rune lore 1; item Runeblade: weapon master")
        await t.run(t.one, "orders", withdraw=True)
        theirs = await t.fill(gm, await t.more(gm, "ask-whom"), character=t.pc)
        await t.form(gm, "ask-inscribe", theirs, item="Runeblade", word="Flame")
        spells = await t.more(gm, "spells")
        await t.form(gm, "ask-offer-spells", spells, character=t.pc, choices="Ward")
        await t.press(gm, "ask-curse-table", spells)
    else:
        await t.fill(gm, await t.more(gm, "ask-xp"), amount="3")
        await t.form(gm, "ask-task", await t.more(gm, "tasks"), name="Read the bones", total="8")
        await t.press(gm, "release", await t.more(gm, "tasks"))
