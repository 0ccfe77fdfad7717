from tests.play.scenery import (
    confirm,
    demigods,
    entry_of,
    from_more,
    in_public,
    labels,
    latest,
    new_thread,
    pinged,
    refused,
    successes,
    suggestions,
    teach,
)


def clash(table, attack, defense):
    """Each side as (successes, dice)."""
    table.dice.will_show(*successes(*attack), *successes(*defense))


async def arena(table, *names, stats="level 1, might 3, Stone Skin 2", **options):
    players = await demigods(table, *names)
    await table.gm("npc add", name="Titan", stats=stats, **options)
    await table.gm("defense", against="melee", using="Might + Stone Skin", character="Titan")
    await table.gm("scene start", name="Temple")
    await table.gm("scene add", character="Titan")
    return players


async def test_three_demigods_against_a_titan_and_twelve_cultists(table):
    kara, orin, vesna = await arena(table, "Kara", "Orin", "Vesna")
    gm = table.gm
    await teach(table, kara, "Kara", Storm_Call=(4, 2), Flight=(4, 1))
    await gm("npc add", name="Cultist", stats="might 2")
    assert "Cultist 1 to Cultist 12 join" in await gm("scene add", character="Cultist", count=12)
    await kara("defense", against="melee", using="Agility + Flight")
    await orin("defense", against="melee", using="Might")

    clash(table, (5, 6), (3, 5))
    first = await kara("attack", target="Titan", using="Might + Storm Call", goal="Take the crown")
    assert all(phrase in first for phrase in ("3 victories", "5 successes to Titan's 3", "Take the crown\n▰▰▰▱▱▱▱ 3/7"))
    assert refused(await kara.press("Attack again", first), "already acted in round 1")
    clash(table, (3, 3), (0, 1))
    slip = await orin("attack", target="Cultist 1", using="Wits")
    assert "Cultist 1 is defeated" in slip
    assert refused(await vesna("attack", target="cultist 1", using="Might"), "already defeated")
    clash(table, (2, 2), (0, 1))
    curse = await vesna("attack", target="Titan", using="Eminence", goal="Doubt", kind="curse")
    assert all(phrase in curse for phrase in ("2 victories", "1 success to Titan's 0", "less 1 for the curse", "2/3"))
    assert "All the players have acted in round 1" in latest(gm, "All the players")
    assert pinged(table)[-1] == gm.actor.id

    preview = await gm("undo", entry=entry_of(slip))
    assert "will go with it" not in preview
    await gm.press("Confirm", preview)
    assert "To act: Orin\n" in latest(gm, "Round 1")
    clash(table, (2, 4), (2, 5))
    assert "1 victory\n" in await orin("attack", target="Titan", using="Might", goal="take the crown")

    for turn in range(12):
        clash(table, (2 if turn < 4 else 0, 2), (1, 4))
    horde = await gm("attack", character="Cultist", target="Kara, Orin", using="Might", kind="lethal", goal="Cut down")
    assert horde.text.count("Cut down\n▰▰▰▰▱▱ 4/6") == 10

    await table.restart()
    await gm.press("Next round")
    assert "Take the crown\n▰▰▰▰▱▱▱ 4/7\nNonlethal, against Titan" in latest(kara, "Round 2")
    assert "Temple · Round 1" not in in_public(table.channel)
    assert await suggestions(orin, "attack", "goal", target="Titan") == ["Take the crown", "Doubt"]
    clash(table, (4, 6), (2, 5))
    assert "Titan is defeated" in await kara.press("Attack again", first)
    await gm("scene keep", character="Titan")
    clash(table, (1, 2), (1, 1))
    assert "0 victories" in await vesna("attack", target="Titan", using="Eminence", goal="Doubt")
    await orin.press("I'm done")

    preview = await gm("scene end")
    for phrase in (
        "Take the crown against Titan (nonlethal) clears",
        "halves from 2 to 1/3",
        "against Kara (lethal) stays at 4/6",
    ):
        assert phrase in preview
    await gm.press("Confirm", preview)
    assert await suggestions(gm, "npc edit", "character") == ["Titan", "Cultist"]
    assert refused(await kara("odds", what="Might", against="Titan"), "Titan is not here")
    assert "Cut down, lethal\n▰▰▰▰▱▱ 4/6" in await kara("sheet")

    assert "Cut down eases to 2/6" in await gm("gm rest")
    await gm("gm rest", character="Kara, Titan")
    assert "1/6" in await kara("sheet")
    assert "2/6" in await orin("sheet")
    assert "1/3" in await gm("sheet", character="Titan")
    await gm("gm cure", target="Titan")
    assert "Doubt" not in await gm("sheet", character="Titan")

    await gm("gm xp", amount=110)
    assert "reaches Level 2" in await teach(table, kara, "Kara", Wrath=(4, 3), Grace=(4, 1))

    await gm("scene start", name="Return", who="Orin, Titan")
    clash(table, (2, 3), (2, 4))
    assert "3/6" in await gm("attack", character="Titan", target="Orin", using="Might", goal="Cut down")


async def test_a_pc_without_a_standing_defense_is_asked_and_may_keep_the_choice(table):
    kara, orin = await arena(table, "Kara", "Orin")
    await teach(table, kara, "Kara", Flight=(1, 1))
    table.dice.will_show(*successes(3, 3))
    asked = await table.gm("attack", character="Titan", target="Kara", using="Might")
    assert asked.buttons == ["Resist with Might", "Pick a pool"]
    assert pinged(table)[-1] == kara.actor.id
    assert refused(await orin.press("Resist with Might"), "not your character")
    assert "Kara must resist Titan's attack" in await table.gm("inbox")

    pools = await kara.press("Pick a pool", await kara.press("Resist", await kara("inbox")))
    table.dice.will_show(*successes(2, 4))
    result = await kara.fill(pools, using="Agility + Flight")
    assert "▰▰▱▱▱▱ 2/6" in result
    assert refused(await kara.press("Resist with Might", asked), "already resisted")
    assert "must resist" not in await kara("inbox")
    await kara.press("Make it standing", result)

    await table.gm("scene grant", character="Titan")
    clash(table, (1, 3), (2, 4))
    assert "0 victories" in await table.gm("attack", character="Titan", target="Kara", using="Might")

    table.dice.will_show(*successes(1, 4))
    assert "How does Kara resist?" in await orin("attack", target="Kara", using="Might", goal="Trip her")
    table.dice.will_show(*successes(1, 3))
    assert "1 victory" in await kara("answer", using="Wits")


async def test_a_new_standing_defense_answers_the_attacks_that_were_waiting(table):
    [kara] = await arena(table, "Kara")
    await table.gm("npc add", name="Imp", stats="agility 1")
    await table.gm("scene add", character="Imp", count=3)
    table.dice.will_show(8, 8, 8)
    await table.gm("attack", character="Imp", target="Kara", using="Agility")
    table.dice.will_show(*[8] * 9)
    assert (await kara("defense", against="ranged", using="Agility")).text.count("1 success to Kara's 3") == 3


async def test_refusals_cost_nothing(table):
    kara, _ = await arena(table, "Kara", "Orin")
    await teach(table, kara, "Kara", Flight=(1, 0))
    assert refused(await kara("attack", target="Titian", using="Might"), "Did you mean Titan?")
    assert refused(await kara("attack", target="Titan", using="Might + Flight"), "no ranks")
    assert refused(await kara("attack", target="Titan", using="Might", character="Orin"), "not your character")
    assert refused(await kara("attack", target="Kara", using="Might"), "own target")
    assert refused(await kara("attack", target="Titan, Orin", using="Might"), "one target")
    assert refused(await kara("scene next"), "Only a GM")
    clash(table, (0, 4), (0, 5))
    assert "0 victories" in await kara("attack", target="Titan", using="Might", goal="Trip")
    await table.gm("scene next")
    assert refused(
        await kara("attack", target="Titan", using="Might", goal="Trip", kind="lethal"), "declared nonlethal"
    )


async def test_things_level_only_goals_and_the_gms_edits(table):
    [kara] = await arena(table, "Kara", stats="level 2, might 3, Stone Skin 2")
    gm = table.gm
    clash(table, (2, 4), (1, 5))
    assert "2/9" in await kara("attack", target="Titan’s war banner", using="Might", goal="Burn it")
    assert "2/2" in await gm("gm goal", target="Titan", goal="Burn it", level_only=True)
    assert "Enemies to act: Titan" in await kara("scene status")
    assert refused(await kara("attack", target="Titan", using="Might", resistance=-5), "Only a GM")
    clash(table, (1, 3), (1, 2))
    await kara("defense", against="melee", using="Might")
    assert "Might 4 − 2 (GM) = 2 dice" in await gm(
        "attack", character="Titan", target="Kara", using="Might", resistance=-2
    )
    assert "3/12" in await gm("gm goal", target="Kara", goal="Old scar", kind="lethal", threshold=12, victories=3)


async def test_the_settings_for_empty_ties_and_dogging_curses(table):
    [kara] = await arena(table, "Kara")
    await table.gm("campaign set", setting="empty tie", value="on")
    await table.gm("campaign set", setting="curse penalty", value="scene")
    clash(table, (1, 2), (0, 1))
    assert "1 victory" in await kara("attack", target="Titan", using="Eminence", kind="curse")
    table.dice.will_show(*successes(3, 4), *successes(3, 4))
    assert "2 successes" in await kara("roll", what="Might")
    await confirm(table.gm, "scene end")
    assert "3 successes" in await kara("roll", what="Might")


async def test_hidden_numbers_stay_off_cards_logs_and_odds(table):
    [kara] = await arena(table, "Kara", hidden=True)
    clash(table, (3, 4), (1, 5))
    card = await kara("attack", target="Titan", using="Might")
    assert "3 successes to Titan's 1" in card
    assert "Stone Skin" not in card
    assert "Stone Skin" not in await kara("log", entry=entry_of(card))
    assert (await table.gm("log", entry=entry_of(card))).text.count("Stone Skin 2") == 1
    assert refused(await kara("odds", what="Might", against="Titan"), "No card has shown")

    await table.gm("npc edit", character="Titan", hidden=False)
    assert refused(await kara("odds", what="Might", against="Titan"), "No card has shown")
    await table.gm("scene next")
    clash(table, (0, 4), (1, 5))
    await kara.press("Attack again")
    assert "against Titan with 5 dice" in await kara("odds", what="Might", against="Titan")


async def test_a_party_splits_and_a_deleted_board_comes_back(table):
    kara, orin = await arena(table, "Kara", "Orin")
    cellar = await new_thread(table.gm, "cellar")
    assert refused(await table.gm("scene start", name="Again"), "still going")
    await table.gm("scene remove", character="Orin")
    assert "With Orin." in await table.gm.at(cellar)("scene start", name="Cellar")
    assert refused(await orin("attack", target="Titan", using="Might"), "Orin is not in this scene")
    assert "To act: Orin" in latest(orin.at(cellar), "Cellar · Round 1")

    board = next(each for each in table.channel.history() if "Temple · Round 1" in str(each.components))
    table.env.backend.delete_message(table.channel.id, board.id)
    await kara("scene skip")
    assert "Acted: Kara" in latest(kara, "Temple · Round 1")
    assert "The players are done with round 1 of “Temple”" in await table.gm("inbox")
    assert "Orin has yet to act" in await orin("inbox")

    table.env.backend.delete_channel(cellar.id)
    crypt = await new_thread(table.gm, "crypt")
    await table.gm.at(crypt)("scene start", name="cellar", move=True)
    assert "To act: Orin" in in_public(crypt)


async def test_initiative_keeps_an_order_that_the_gm_can_break(table):
    [kara] = await arena(table, "Kara", stats="agility 5, might 3, Stone Skin 2")
    await table.gm("scene next", initiative=True)
    assert "To act, in order: Titan, Kara" in await kara("scene status")
    assert refused(await kara("attack", target="Titan", using="Might"), "Titan is next")
    await table.gm("scene skip", character="Titan")
    clash(table, (1, 4), (1, 5))
    assert "1 victory" in await kara("attack", target="Titan", using="Might")


async def test_a_long_task_adds_up_and_starts_over(table):
    kara, orin = await demigods(table, "Kara", "Orin")
    gm = table.gm
    task = await gm("task set", name="Forge the spear", total=5, character="Kara")
    assert refused(await orin.press("Attempt it", task), "not your character")
    table.dice.will_show(*successes(3, 4))
    assert "▰▰▰▱▱ 3/5" in await kara.fill(await kara.press("Attempt", await kara("inbox")), using="Might")
    assert refused(await kara("task attempt", name="Forge the spear", using="Might"), "no attempt ready")
    assert "Nothing waits" in await kara("inbox")

    await gm("task release", name="forge the spear", attempts=2)
    table.dice.will_show(*successes(0, 4), *successes(5, 11))
    assert "starts over" in await kara("task attempt", name="Forge the spear", using="Might")
    assert "Finished!" in await gm("task attempt", name="Forge the spear", using="Might", modifier=7)
    assert "5/5" in await from_more(orin, "Tasks")


async def test_fate_dice_in_demigod_amend_contests_and_tasks(table):
    kara, orin = await arena(table, "Kara", "Orin")
    gm = table.gm
    assert refused(await kara("fate use"), "no fate dice")
    await gm("campaign set", setting="fate dice", value="on")
    clash(table, (1, 4), (1, 5))
    weak = await kara("attack", target="Titan", using="Might")
    clash(table, (2, 4), (1, 5))
    assert "3/7" in await orin("attack", target="Titan", using="Might")
    table.dice.will_show(*successes(4, 4))
    assert "6/7" in await kara.press("Use fate", weak)

    await gm("task set", name="Climb", total=9, progress=4)
    table.dice.will_show(*successes(0, 4), *successes(2, 4))
    assert "0/9" in await kara("task attempt", name="Climb", using="Might")
    assert "6/9" in await kara("fate use")
    assert refused(await kara("fate burn"), "Only a GM")
    assert "Fate 1/2" in await gm("fate burn", character="Kara")
    assert "10 (moderate)" in await suggestions(gm, "gm xp", "amount")


async def test_the_gm_is_offered_the_scenes_end_when_the_last_action_fells_the_last_enemy(table):
    [kara] = await demigods(table, "Kara")
    gm = table.gm
    await gm("npc add", name="Cultist", stats="might 2")
    await gm("scene start", name="Temple", who="Kara, Cultist")
    clash(table, (3, 3), (0, 1))
    assert "Cultist is defeated" in await kara("attack", target="Cultist", using="Wits")
    assert "No enemy is left standing" in latest(gm, "All the players")
    assert "NPCs attack" not in labels(gm)
    assert "End Temple?" in await gm.press("End scene")


async def test_a_group_may_attack_a_larger_one_until_none_of_that_is_left(table):
    await demigods(table, "Kara")
    gm = table.gm
    await gm("scene start", name="Temple")
    for name, stats, count in (("Guard", "wits 3", 2), ("Cultist", "might 2", 3)):
        await gm("npc add", name=name, stats=stats)
        await gm("scene add", character=name, count=count)
    for _ in range(2):
        clash(table, (3, 3), (0, 1))
    assert (await gm("attack", character="Guard", target="Cultist", using="Wits")).text.count("is defeated") == 2
    await gm("scene next")
    clash(table, (3, 3), (0, 1))
    assert "Cultist 2 is defeated" in await gm("attack", character="Guard", target="Cultist", using="Wits")
    assert refused(await gm("attack", character="Kara", target="Cultist", using="Wits"), "No Cultist here is left")
