"""Characters, rolls, posts and scenes, in either game."""

from bot.services.spine.view_models import fingerprint


async def a_newcomer(t):
    gm, newcomer = t.gm, t.gm.friend("Newcomer")
    stats = "WS 40" if t.is_realm else "might 3"
    await t.form(newcomer, "new-character", await t.run(newcomer, "help"), name="Wren", typed=stats)
    await t.fill(newcomer, await t.run(newcomer, "character edit"), typed="agility 3")
    await t.run(newcomer, "character edit", stats="agility 2")
    review = await t.inbox(gm, "review")
    await t.press(gm, "sheet", review)
    await t.form(gm, "ask-send-back", review, note="Once more")
    await t.press(newcomer, "resubmit", await t.inbox(newcomer, "sent-back"))
    await t.form(gm, "ask-send-back", await t.inbox(gm, "review"), note="And again")
    await t.form(newcomer, "edit-stats", await t.inbox(newcomer, "sent-back"), typed="agility 4")
    await t.press(gm, "approve", await t.inbox(gm, "review"))
    await t.run(newcomer, "character create", name="Lark", stats=stats)
    await t.run(gm, "character approve", character="Lark")
    await t.run(newcomer, "character switch", character="Lark")
    await t.run(newcomer, "character portrait", link="https://example.org/face.png")
    await t.run(newcomer, "character retire", character="Wren")


async def sheets(t):
    gm = t.gm
    for person in (gm, t.one):
        await t.run(person, "sheet", character=t.pc)
        await t.run(person, "party")
    await t.run(t.one, "sheet", share=True)
    await t.run(gm.at(t.new_channel(private=True)), "gm set", character=t.pc, stats="agility +1")
    await t.press(t.one, "share-sheet", await t.run(t.one, "sheet", share=True))
    await t.turn_to(t.one, "party")
    await t.run(gm, "gm set", character=t.pc, stats="agility +1")
    await t.form(gm, "edit-notes", await t.run(gm, "gm note", character=t.pc, text="Owes the reeve"), text="Paid")
    await t.run(gm, "npc add", name="Ogre", stats="agility 3")
    await t.run(gm, "npc edit", character="Ogre", ally=True)
    await t.run(gm, "npc list")
    await t.turn_to(gm, "npcs")
    await t.run(gm, "character give", character="Ogre", player=t.one)
    await t.run(t.one, "orders", first="Scout the pass", second="Hold the ford", champion="Ogre")


async def belongings(t):
    gm = t.gm
    await t.run(gm, "item add", name="Rope", kind="other", count=3, character=t.pc)
    await t.run(t.one, "item give", item="Rope", to=t.friend)
    await t.run(t.one, "item remove", item="Rope")
    await t.run(gm, "gm talent", character=", ".join(t.cast.pcs), name="Hardy", modifier=1)
    await t.run(gm, "gm condition", name="Soaked", modifier=-1, ends="turn")
    await t.run(gm, "gm lift", character=t.pc, name="Soaked")
    await t.run(gm, "gm rest")


async def rolls(t):
    gm, one = t.gm, t.one
    await t.run(gm, "gm set", character=t.pc, stats="fate 9/9")
    await t.run(one, "odds", what=t.pool)
    await t.run(one, "roll", what="2d6+3", secret=True)
    await t.press(one, "fate", await t.run(one, "roll", what=t.pool))
    await t.run(one, "roll", what=t.pool)
    await t.run(one, "fate use")
    first, second, _ = [await t.run(one, "roll", what=t.pool) for _ in range(3)]
    await t.press(one, "fate", first)
    await t.press(gm, "rule-fate", await t.inbox(gm, "late-fate"))
    await t.press(one, "fate", second)
    await t.press(gm, "rule-fate", await t.inbox(gm, "late-fate"), nth=1)
    await t.run(gm, "fate burn", character=t.pc)


async def called_rolls(t):
    gm, one = t.gm, t.one
    called = await t.run(gm, "gm call", what="Agility", reason="Keep your footing")
    await t.inbox(gm, "nudge")
    await t.inbox(one, "call")
    await t.press(one, "answer", called)
    await t.press(gm, "answer", called)
    await t.run(t.two, "answer")
    await t.run(gm, "gm cancel")
    await t.form(one, "call-choices", await t.run(gm, "gm call"))
    await t.run(gm, "gm call")
    _, call_id = t.ids("call-choices", await t.inbox(one, "call"))
    await t.press_old(one, "answer-with", call_id, fingerprint("Agility"))


async def posts(t):
    one = t.one
    await t.form(one, "edit-post", await t.run(one, "say", text=f"I listen. [[{t.pool}]]"), text="I look.")
    await t.fill(one, await t.run(one, "say"), text="Good evening.")
    await t.run(one, "say", text="Good night.", edit=True)
    await t.run(t.gm, "say", text="Who goes there?", character=t.foe)


async def a_crowded_scene(t):
    gm, one, foe = t.gm, t.one, t.foe
    mine, theirs = ("Sword", "Spear") if t.is_realm else (t.pool, "Might")
    await t.run(gm, "scene start", name="The Ford")
    await t.run(gm, "scene add", character=foe, count=2 + len(t.cast.npcs) // 12)
    await t.run(gm, "gm condition", name="Surprised", modifier=-1, ends="scene")
    await t.run(one, "scene status")
    await t.inbox(one, "board")
    await t.run(gm, "inbox")
    t.dice.will_show(*[8] * 5)
    attacked = await t.run(one, "attack", target=f"{foe} 1", using=mine)
    await t.press(t.two, "done")
    await t.run(gm, "scene skip", character=t.cast.pcs[2])
    await t.run(gm, "attack", character=foe, target=f"{t.pc}, {t.friend}", using=theirs)
    await t.run(gm, "scene grant", character=foe)
    await t.run(gm, "scene skip", character=foe)
    await t.press(gm, "round")
    await t.press(one, "strike-again" if t.is_realm else "again", attacked)
    await t.run(gm, "scene next", initiative=True)
    await t.run(gm, "scene remove", character=t.friend)
    preview = await t.run(gm, "scene end")
    if t.is_realm:
        preview = await t.form(gm, "ask-death-saves", preview, allies="2")
    await t.press(gm, "end-scene", preview)
