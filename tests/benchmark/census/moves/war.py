"""A major battle, with as many lords on a side as the party has and a side takes."""

from bot.services.war.battle_start import MAX_COMMANDERS


async def a_battle(t):
    gm, one = t.gm, t.one
    lords = t.cast.pcs[:MAX_COMMANDERS]
    sides = {"attackers": "; ".join(lords), "defenders": f"Horde: {60 * len(lords)} levy"}
    await t.run(gm, "battle start", name="Crow Hill", preview=True, **sides)
    await t.run(gm, "battle start", name="Crow Hill", **sides)
    details = await t.inbox(one, "battle")
    await t.form(one, "deploy", details)
    await t.form(one, "by-wing", details, left="Charge")
    await t.press(t.two, "stance")
    if t.is_realm:
        await t.press(one, "lead", details)
        await t.form(t.two, "battle-cast", await t.press(t.two, "battle"), spell="Firebolt", dice="1")
    await t.press(gm, "battle-chances", await t.press(gm, "battle"))
    await t.press(one, "battle-dice", await t.press(gm, "fight"))
    await t.form(gm, "edit-battle", await t.press(gm, "battle"), units=f"{t.pc} levy left: fled 1")
    if t.is_realm:
        await t.press(one, "rally", await t.press(one, "battle"))
    await t.run(gm, "battle next", to_the_end=True)
    await t.inbox(gm, "aftermath")
    ending = await t.press(gm, "call-battle", await t.run(gm, "battle end"))
    await t.press(gm, "end-battle", await t.form(gm, "add-spoils", ending, effects=f"{t.pc}: treasury +500 for Loot"))
