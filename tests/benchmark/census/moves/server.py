"""The campaign itself, its channels, its log and its data."""


async def settings(t):
    gm, annex = t.gm, t.new_channel()
    await t.run(gm, "campaign set", setting="working share", value="40")
    await t.run(gm, "campaign set", setting="reports", value="public")
    await t.run(gm, "campaign bind", place=annex)
    await t.run(gm, "campaign private", channel=t.new_channel(private=True))
    await t.press(gm, "check", await t.run(gm, "campaign show"))
    await t.run(gm, "campaign bind", remove=True, place=annex)
    await t.run(gm, "campaign gm", user=t.two)
    await t.run(gm, "campaign archive")
    await t.run(gm.at(annex), "campaign create", name="Next Door", system=t.cast.system)


async def looking_things_up(t):
    await t.run(t.one, "help")
    await t.run(t.gm, "help")
    await t.run(t.one, "privacy show")
    await t.press(t.one, "rules", await t.run(t.one, "rules"))
    await t.run(t.one, "rules", topic="fate")
    for person in (t.gm, t.one):
        await t.run(person, "inbox")
        await t.turn_to(person, "inbox")


async def the_log(t):
    for person in (t.gm, t.one):
        await t.press(person, "log", await t.run(person, "log"))
        await t.run(person, "log", player=t.two)
        await t.run(person, "log", fairness=True)
        await t.press(person, "find", await t.run(person, "log", search="the"))
        await t.run(person, "log", search="wyvern")
    await t.run(t.one, "say", text="On and on. " * 100)
    await t.press(t.one, "entry", await t.run(t.one, "log"))


async def undoing(t):
    rolled = await t.run(t.one, "roll", what=t.pool)
    await t.run(t.gm, "undo")
    await t.press(t.gm, "undo-confirm", await t.press(t.gm, "undo", await t.run(t.gm, "log", entry=rolled.entry)))
    await t.press(t.gm, "undo-list", await t.more(t.gm, "undo-latest"))


async def undoing_a_groups_attack(t):
    await t.run(t.gm, "scene start", name="The Ford")
    await t.run(t.gm, "scene add", character=t.foe, count=3)
    await t.run(t.gm, "attack", character=t.foe, target=t.pc, using="Unarmed" if t.is_realm else "Might")
    await t.press(t.gm, "undo-batch-confirm", await t.press(t.gm, "undo-batch", await t.run(t.gm, "undo")))


async def failed_deliveries(t):
    for remedy in ("retry", "dismiss"):
        fault = t.discord.fail("POST /channels/.*/messages", 403, code=50013)
        await t.run(t.gm, "gm call", what=t.pool, character=t.pc, secret=True)
        fault.lifted.set()
        await t.press(t.gm, remedy, await t.inbox(t.gm, "undelivered"))
    await t.inbox(t.one, "notice")


async def the_chronicle(t):
    await t.run(t.gm, "campaign chronicle", edition="gm")


async def a_player_leaves(t):
    await t.run(t.one, "privacy export")
    await t.press(t.one, "erase", await t.run(t.one, "privacy erase"))


async def the_campaign_moves(t):
    await t.run(t.gm, "battle start", name="The Siege", attackers=t.pc, defenders="Bandits: 60 levy")
    [export] = (await t.run(t.gm, "campaign export")).messages[-1].files
    abroad = t.discord.guild()
    t.discord.announce()
    await t.run(abroad, "campaign import", file=t.discord.upload("campaign.json", export))
    await t.inbox(abroad, "take-up-battle")
    await t.press(t.gm, "delete", await t.run(t.gm, "campaign delete"))
