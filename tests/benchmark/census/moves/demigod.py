"""Demigod's own: abilities, tasks, defenses and goals."""

from bot.services.spine.view_models import fingerprint


async def abilities(t):
    gm, one = t.gm, t.one
    await t.run(gm, "gm xp", amount="30")
    for player in t.cast.players.values():
        await player.does("ability propose", name="Flight", description="I ride the gale")
    await t.run(one, "ability propose", name="Frost", description="I still the rivers")
    sheet = await t.run(one, "sheet")
    await t.form(one, "propose", sheet, text="Thunder: I shout\nMist: I hide")
    await t.run(gm, "ability tier", character=t.pc, name="Frost", decision="1")
    queue = await t.press(gm, "tier", await t.inbox(gm, "tiers"), nth=1)
    await t.form(gm, "ask-changes", await t.press(gm, "reject", queue), note="Narrower, please")
    await t.run(one, "ability buy", ranks="Frost 1")
    await t.form(one, "buy", sheet, ranks="Frost 2")
    await t.run(gm, "ability drop", name="Frost", character=t.pc)


async def tasks(t):
    gm, one = t.gm, t.one
    await t.run(gm, "task set", name="Read the bones", total=80, attempts=1)
    await t.run(gm, "task release", name="Read the bones", attempts=2)
    await t.run(gm, "task set", name="Read the bones", total=90)
    await t.more(gm, "tasks")
    await t.turn_to(one, "tasks")
    released = await t.run(gm, "task release", name="Read the bones")
    await t.fill(one, await t.inbox(one, "task"))
    await t.press_old(one, "attempt", t.ids("task", released)[0], fingerprint("Wits"))
    await t.run(one, "task attempt", name="Read the bones", using="Wits")


async def defenses(t):
    gm, one, foe = t.gm, t.one, t.foe
    await t.run(gm, "odds", what=t.pool, character=t.pc, against=t.friend)
    await t.run(one, "defense", against="melee", using="ask")
    await t.run(gm, "scene start", name="The Temple")
    await t.press(gm, "npc-defense", await t.run(gm, "scene add", character=foe, count=5))
    t.dice.will_show(*[8] * 10)
    mobbed = await t.run(gm, "attack", character=foe, target=t.pc, using="Might", goal="Drag down")
    challenge = await t.inbox(one, "challenge")
    t.dice.will_show(*[8] * 20)
    resisted = await t.form(one, "defenses", challenge)
    await t.press(one, "resist", await t.inbox(one, "challenge"))
    await t.press(one, "resist-all", mobbed)
    await t.press(one, "keep-defense", resisted)
    await t.run(gm, "gm goal", target=t.pc, goal="Drag down", threshold=2, victories=2)
    await t.run(gm, "scene keep", character=t.pc)
    await t.run(gm, "gm goal", target=t.pc, goal="Blight", kind="curse", threshold=9, victories=1)
    await t.run(t.two, "attack", target=t.pc, using="Wits", goal="Blight")
    await t.run(gm, "gm cure", target=t.pc, goal="Blight")
