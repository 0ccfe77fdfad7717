from tests.play.scenery import all_that_reaches, confirm, demigods, entry_of, new_thread, realm, refused, successes


async def test_a_stack_grows_is_shared_and_runs_out(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    assert "Bob gains Draught ×3." in await gm("item add", name="Draught", kind="other", count=3, character="Bob")
    assert refused(await gm("item add", name="Draught", kind="other", character="Bob"), "Give a count")
    assert refused(await gm("item add", name="Draught", kind="weapon", count=1, character="Bob"), "do not stack")
    assert refused(await gm("item add", name="Draught", kind="other", count=0, character="Bob"), "count")
    assert refused(await bob("item add", name="Draught", kind="other", count=5), "only the GM")
    more = await gm("item add", name="draught", kind="other", count=2, character="Bob")
    assert "Draught ×2: 3 → 5" in more
    assert refused(await bob("item give", item="Draught", to="Mira", count=6), "only 5")
    assert "Bob gives Draught ×2 to Mira. Bob: 5 → 3." in await bob("item give", item="Draught", to="Mira", count=2)

    await confirm(gm, "undo", entry=entry_of(more))
    assert "Draught ×2" in await mira("sheet")
    assert "Mira: 2 → 3" in await bob("item give", item="Draught", to="Mira")
    assert "Draught" not in await bob("sheet")
    assert "Mira loses Draught: 3 → 2" in await mira("item remove", item="Draught")
    assert "no longer has" in await mira("item remove", item="Draught", count=2)


async def test_undoing_an_addition_takes_what_was_spent_from_it(table):
    [bob] = await realm(table, "Bob")
    await table.gm("item add", name="Arrow", kind="other", count=2, character="Bob")
    more = await table.gm("item add", name="Arrow", kind="other", count=5, character="Bob")
    await bob("item remove", item="Arrow", count=4)
    await confirm(table.gm, "undo", entry=entry_of(more))
    assert "Arrow ×2" in await bob("sheet")


async def test_a_stack_takes_no_rune(table):
    [bob] = await realm(table, "Bob")
    await table.gm("gm set", character="Bob", stats="rune lore 1")
    await table.gm("item add", name="Javelin", kind="weapon", count=3, character="Bob")
    await table.gm("turn open")
    assert refused(await bob("rune inscribe", item="Javelin", word="Fly"), "is a stack")


async def test_a_demigod_owns_things_that_have_no_numbers(table):
    ajax, _ = await demigods(table, "Ajax", "Io")
    gm = table.gm
    assert refused(await gm("item add", name="Spear", kind="weapon", value="3", character="Ajax"), "/gm condition")
    await gm("item add", name="Golden apple", kind="other", count=3, character="Ajax")
    xp = await gm("gm set", character="Ajax", stats="might +1")
    await ajax("item give", item="Golden apple", to="Io")
    await confirm(gm, "undo", entry=entry_of(xp))
    assert "Golden apple ×2" in await ajax("sheet")
    assert refused(await ajax("item equip", item="Golden apple"), "Demigod")


async def test_a_condition_gives_dice_until_the_roll_that_it_touches(table):
    [ajax] = await demigods(table, "Ajax")
    given = await table.gm("gm condition", name="Roused", modifier=2, ends="check", stat="mig")
    assert "Roused (+2 dice to Might, until the next roll)" in given
    assert "Roused" in await ajax("sheet")
    assert "Might 4 + 2 (Roused) = 6 dice" in await ajax("odds", what="Might")
    assert "Might 4 + 2 (Roused) = 6 dice" in await table.gm("gm call", what="Might")
    table.dice.will_show(*successes(1, 3))
    assert "Wits 3 = 3 dice" in await ajax("roll", what="Wits")
    table.dice.will_show(*successes(5, 6))
    assert "5 successes" in await ajax("roll", what="Might")
    table.dice.will_show(*successes(1, 4))
    assert "Might 4 = 4 dice" in await ajax("roll", what="Might")
    assert refused(await table.gm("gm condition", name="Odd", modifier=1, ends="turn", stat="WS"), "attribute")
    assert refused(await table.gm("gm talent", character="Ajax", name="Lucky", reroll=True), "Demigod")

    await table.gm("gm condition", name="Apotheosis", modifier=7, ends="turn")
    assert "with no dice" in await ajax("roll", what="Wits")
    await table.gm("turn open")
    await confirm(table.gm, "turn close")
    assert "Apotheosis" not in await ajax("sheet")


async def test_conditions_count_on_both_sides_of_a_contest_and_end_with_the_scene(table):
    [ajax] = await demigods(table, "Ajax")
    gm = table.gm
    await gm("npc add", name="Titan", stats="might 5")
    await gm("scene start", name="Gate", who="Ajax, Titan")
    await gm("gm condition", name="High ground", modifier=1, ends="scene", character="Ajax")
    await gm("gm condition", name="Blinded", modifier=-3, ends="scene", character="Titan")
    table.dice.will_show(*successes(3, 5), *successes(2, 2))
    struck = await ajax("attack", target="Titan", using="Might")
    assert all(each in struck for each in ("+ 1 (High ground) = 5 dice", "− 3 (Blinded) = 2 dice", "2 victories"))
    assert "Ajax loses High ground" in await confirm(gm, "scene end")
    assert "Blinded" not in await gm("sheet", character="Titan")


async def test_a_demigods_private_condition_counts_without_its_name(table):
    ajax, io = await demigods(table, "Ajax", "Io")
    aside = table.gm.at(await new_thread(table.gm, "aside", private=True, members=[ajax]))
    await aside("gm condition", name="Poisoned", modifier=-1, ends="never", character="Ajax")
    await aside("item add", name="Antidote", kind="other", count=2, character="Ajax")
    await table.gm("task set", name="Dig", total=9, character="Ajax")
    assert "Dig: Total 9 → 12." in await table.gm("task set", name="Dig", total=12)
    table.dice.will_show(*successes(1, 3), *successes(1, 3))
    assert "− 1 (a condition)" in await ajax("roll", what="Might")
    assert "− 1 (a condition)" in await ajax("task attempt", name="Dig", using="Might")
    assert "− 1 (a condition)" in await table.gm("gm call", what="Might")
    assert "− 1 (Poisoned)" in await ajax("odds", what="Might")
    await ajax("item remove", item="Antidote")
    heard = await all_that_reaches(io)
    assert "Poisoned" not in heard
    assert "Antidote" not in heard
