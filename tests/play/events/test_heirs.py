"""What becomes of events and plans when they pass to an heir."""

from tests.play.events.test_events import CHOICES, PAGE, TEXT, heir_of, lords, tap
from tests.play.house.pages import custom, numbers, report
from tests.play.scenery import all_that_reaches, confirm, entry_of, realm


async def name_an_heir(gm, heir):
    return await gm.fill(await gm.press("Name an heir", await gm("gm plan")), to=heir)


async def test_an_answer_stands_for_the_same_players_heir(table):
    [mira] = await lords(table, "Mira")
    gm = table.gm
    await gm("gm event", text=TEXT, choices=CHOICES)
    await tap(mira, "Let them in")
    await mira("character retire", character="Mira")
    await heir_of(table, mira)
    await gm("turn lock")
    await confirm(gm, "undo", entry=entry_of(await name_an_heir(gm, "Heir")))
    assert "Mira: Let them in" in await gm("gm plan")
    await name_an_heir(gm, "Heir")
    await confirm(gm, "turn close")
    theirs = await report(mira)
    assert "Population 500 → 580" in theirs
    assert "Prosperity" not in theirs


async def test_another_player_is_asked_afresh_and_a_landed_heir_leaves_the_domain(table):
    bob, mira = await lords(table, "Bob", "Mira")
    gm = table.gm
    await gm("gm event", text=TEXT, choices=CHOICES, character="Mira")
    await gm("gm apply", effects="Mira: remind in 3: The debt is due")
    await mira.fill(await tap(mira, "Something else"), text="MyWordsQz")
    await mira("character retire", character="Mira")
    passed = await name_an_heir(gm, "Bob")
    assert f"Mira's answer to “{TEXT}” is dropped" in passed
    assert "Bob takes Mira's place in 1 plan and 1 event" in passed
    assert "Mira's domain stays as it is" in passed
    await tap(bob, "Let them in")
    await confirm(gm, "turn close")
    assert "Population 500 → 580" in await report(bob)
    assert "MyWordsQz" not in await all_that_reaches(bob)


async def test_an_heir_who_is_named_in_a_locked_turn_is_asked_in_the_next(table):
    [mira] = await lords(table, "Mira")
    gm = table.gm
    await gm("gm event", text=TEXT, choices=CHOICES)
    await mira("character retire", character="Mira")
    await heir_of(table, mira)
    await gm("turn lock")
    await name_an_heir(gm, "Heir")
    await confirm(gm, "turn close")
    assert "Prosperity" not in await report(mira)
    await tap(mira, "Let them in")
    assert "Population 500 → 580" in await gm("turn close")


async def test_an_heir_has_once_what_both_were_given(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("turn open")
    await gm("gm event", text=TEXT, choices="Stay (default): BS +1")
    await mira("character retire", character="Mira")
    await confirm(gm, "turn close")
    await gm("character retire", character="Mira", back=True)
    await gm("gm event", text="A feast", choices="Eat (default): S +1")
    await gm("gm event", text="A duel", choices="Fight (default): WS +5", character="Bob, Mira", turn=3)
    for who in ("Bob", "Mira"):
        await gm("gm plan", text="The debt", character=who, turn=5)
    await mira("character retire", character="Mira")
    assert "Bob was given “A duel” too, so Mira's is dropped" in await name_an_heir(gm, "Bob")
    plans = await gm("gm plan")
    assert plans.text.count("The debt") == 1
    assert "Mira" not in plans
    await confirm(gm, "turn close")
    await confirm(gm, "turn close")
    sheet = await bob("sheet")
    assert all(words in sheet for words in ("Weapon Skill 50", "Ballistic Skill 36", "Strength 35"))


async def test_an_inherited_event_is_not_put_beside_the_heirs_own_draw_of_it(table):
    page = "Numbers\nUnrest\n\nAfter orders\nevent Riot\n\nEvent Riot: A riot.\nWait (default): Unrest +1"
    [eve] = await custom(table, page, Eve="Unrest 0")
    gm = table.gm
    await confirm(gm, "turn close")
    await eve("character retire", character="Eve")
    await confirm(gm, "turn close")
    await eve("character create", name="Heir", stats="Unrest 0")
    await gm("character approve", character="Heir")
    assert "in 1 event" in await name_an_heir(gm, "Heir")
    await confirm(gm, "turn close")
    await confirm(gm, "turn close")
    assert (await numbers(eve))["Unrest"] == 1


async def test_reminders_that_have_yet_to_apply_go_to_the_heir_and_the_rest_is_warned_of(table):
    [mira] = await lords(table, "Mira")
    gm = table.gm
    await gm("gm apply", effects="Mira: remind in 1: The debt is due\nMira: Ag -5", turn=1)
    await mira("character retire", character="Mira")
    await heir_of(table, mira)
    await gm("domain give", character="Mira", to="Heir")
    preview = await gm("turn close")
    assert "Heir: The debt is due" in preview
    assert "Effects reach someone who is dead or retired: Mira." in preview


async def test_an_event_for_someone_out_of_play_is_said_to_wait(table):
    [mira] = await custom(table, PAGE, Mira="Fame 1")
    gm = table.gm
    await gm("gm apply", effects="Mira: event Plague", turn=1)
    await mira("character retire", character="Mira")
    preview = await gm("turn close")
    assert "Plague will wait under Plans, since nobody is playing Mira" in preview
    await gm.press("Confirm", preview)
    assert "will be put to Mira (only if back in play)" in await gm("gm plan")
