from tests.play.scenery import (
    confirm,
    demigods,
    entry_of,
    in_public,
    new_thread,
    offered,
    pinged,
    read_all,
    realm,
    refused,
    successes,
    suggestions,
    teach,
)


async def test_free_dice_need_no_campaign(table):
    ana = table.seat("ana")
    table.dice.will_show(4, 5, 6, 1, 3, 5)
    assert "2d6 + 3: (4 5) + 3 = 12" in await ana("roll", what="2D6+3")
    kept = await ana("roll", what="4d6 k3 # strength")
    assert "(6 ~~1~~ 3 5) = 14" in kept
    assert "strength" in kept
    assert refused(await ana("roll", what="2d6 1d8"), "1d8")
    assert refused(await ana("roll", what="Might"), "no campaign")


async def test_a_huge_roll_shows_every_total_in_one_message(table):
    table.dice.otherwise = lambda sides: sides
    seen = await table.seat("ana")("roll", what="20 500d100")
    assert len(seen.messages) == 1
    assert seen.text.count("= 50,000") == 20
    assert "more)" in seen


async def test_a_secret_roll_reaches_only_the_roller_and_the_gms(table):
    kara, orin = await demigods(table, "Kara", "Orin")
    table.dice.will_show(*successes(2, 3))
    assert (await kara("roll", what="Wits", note="read his diary", secret=True)).private
    assert pinged(table)[-1] == table.gm.actor.id
    assert "diary" not in in_public(table.channel)
    assert "diary" not in await orin("log")
    assert refused(await orin.press("Open"), "for someone else")
    assert "diary" in await kara("log")

    assert "A secret roll by Kara" in await table.gm("inbox")
    opened = await table.gm.press("Open")
    assert opened.private
    assert "read his diary" in opened
    assert "Nothing waits" in await table.gm("inbox")


async def test_a_roll_in_a_private_thread_stays_out_of_the_public_log(table):
    kara, orin = await demigods(table, "Kara", "Orin")
    aside = await new_thread(kara, "aside", private=True, members=[table.gm])
    table.dice.will_show(3)
    assert not (await kara.at(aside)("roll", what="d6", note="plotting")).private
    assert "plotting" not in await orin("log")
    assert "plotting" not in in_public(table.channel)


async def test_pools_difficulty_and_near_misses(table):
    [kara] = await demigods(table, "Kara")
    await teach(table, kara, "Kara", Storm_Call=(2, 1), Flight=(1, 0))
    table.dice.will_show(*successes(1, 7))
    hard = await kara("roll", what=" STORM  CALL+mig ", modifier=2, difficulty=2)
    assert all(
        phrase in hard for phrase in ("1 success\n", "Failure at difficulty 2", "+ 2 (typed by the player) = 7 dice")
    )
    assert "0 successes" in await kara("roll", what="Might", modifier=-4)
    assert refused(await kara("roll", what="Might + Strom Call"), "Did you mean Storm Call?")
    assert refused(await kara("roll", what="Might + Flight"), "no ranks")
    assert refused(await kara("roll", what="Storm Call"), "needs one attribute")
    table.dice.will_show(*successes(1, 3))
    assert "The GM judges" in await kara("roll", what="Wits")
    assert (await suggestions(kara, "roll", "what"))[0] == "Wits"


async def test_only_the_gms_modifier_makes_a_result_automatic(table):
    [kara] = await demigods(table, "Kara")
    table.dice.will_show(*successes(0, 11))
    assert "Failure" in await kara("roll", what="Might", modifier=7)
    assert "Success, with no dice" in await table.gm("roll", what="Might", modifier=7, character="Kara")
    assert "0.0% automatic" in await table.gm("gm call", what="Might", bonuses="chains - 5, poison −2")
    assert "Failure, with no dice" in await kara.press("Roll")
    await table.gm("gm call", what="Might", bonuses="+7", force=True)
    table.dice.will_show(*successes(4, 11))
    assert "4 successes" in await kara.press("Roll")


async def test_a_called_roll_shows_the_odds_and_takes_one_tap_or_two(table):
    kara, orin = await demigods(table, "Kara", "Orin")
    await teach(table, kara, "Kara", Flight=(1, 1))
    call = await table.gm("gm call", what="agility", difficulty=2, bonuses="tailwind +1", reason="Cross the gorge")
    assert "Kara: 68.8% for 2 successes or more" in call
    assert "Agility 3 + 1 (tailwind) = 4 dice" in call
    assert refused(await table.seat("lurker").press("Roll", call), "not waiting on you")
    assert "Cross the gorge" in await orin("inbox")

    table.dice.will_show(*successes(2, 4))
    assert "Orin: 2 successes" in await orin.press("Roll", call)
    assert refused(await orin.press("Roll", call), "not waiting on you")
    assert "Nothing waits" in await orin("inbox")

    assert refused(await kara("answer", using="Might"), "The GM called for Agility")
    pools = await kara.press("Pick a pool", call)
    assert list(offered(pools, "using")) == ["Agility + Flight", "Agility"]
    table.dice.will_show(*successes(1, 5))
    answer = await kara.fill(pools, using="Agility + Flight")
    assert "Failure at difficulty 2" in answer
    assert "Failure at difficulty 2" in in_public(table.channel)


async def test_the_gm_can_roll_for_a_sleeper_or_withdraw_the_call(table):
    bob, mira = await realm(table, "Bob", "Mira")
    call = await table.gm("gm call", what="Ag", bonuses="rope +20", style="pass/fail")
    assert "Bob: 50.0% to pass" in call
    table.dice.will_show(10)
    answer = await table.gm.press("Roll", await table.gm.press("Roll", call), nth=0)
    assert "Bob: Success\n" in answer
    await table.gm("gm cancel")
    assert refused(await mira("answer"), "No roll is waiting")
    assert refused(await bob("gm call", what="Ag"), "Only a GM")


async def test_checks_read_as_the_rulebook_says(table):
    [bob] = await realm(table, "Bob")
    for face, reading in (
        (51, "Failure, barely"),
        (60, "Failure by 1 degree\n"),
        (30, "Success by 2 degrees"),
        (1, "Critical Success"),
    ):
        table.dice.will_show(face)
        assert f"Bob: {reading}" in await bob("roll", what="agility + 20")
    assert refused(await bob("roll", what="Agility", difficulty=2), "no difficulty")
    assert refused(await bob("roll", what="Agilty"), "Did you mean Agility?")


async def test_odds_for_pools_contests_and_checks(table):
    [kara] = await demigods(table, "Kara")
    assert "31.3% for 3 successes or more" in await kara("odds", what="Might", difficulty=3)
    assert "50.0% to score" in await kara("odds", what="1", against="1")
    marches = table.guild.create_text_channel("marches")
    await table.gm.at(marches)("campaign create", name="Marches", system="realm")
    await kara.at(marches)("character create", name="Bob")
    odds = await kara.at(marches)("odds", what="Agility", modifier=20)
    assert all(phrase in odds for phrase in ("50.0% to pass", "Pass by 2 degrees: 10.0%", "Fail barely: 9.0%"))


async def test_talents_conditions_and_opposed_checks(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("gm talent", character="Bob", name="Nimble", modifier=5, stat="Ag", reroll=True)
    await gm("gm condition", name="Inspired", modifier=10, ends="check")
    assert "Inspired (+10 to every check, until the next check)" in await bob("sheet")
    table.dice.will_show(90, 80, 20)
    first = await bob("roll", what="Agility")
    assert "90 vs 45 · Agility 30 + 5 (Nimble) + 10 (Inspired)" in first
    second = await bob.press("Reroll: Nimble", first)
    assert second.buttons == ["Use fate"]
    assert refused(await bob("fate use", talent=True), "no failed check")
    assert "20 vs 45" in await bob.press("Use fate", second)
    assert "Inspired" not in await bob("sheet")
    await gm("gm lift", character="Bob", name="nimble")

    await gm("npc add", name="Guard", stats="WP 50")
    assert refused(await bob("roll", what="Fel", against="Guard"), "no character called")
    await gm("scene start", name="Gate")
    await gm("scene add", character="Guard")
    table.dice.will_show(25, 40, 5)
    contest = await bob("roll", what="Fel", against="Guard: Willpower")
    assert "Guard wins against Bob" in contest
    assert "Bob wins against Guard" in await bob.press("Use fate", contest)


async def test_the_log_is_paged_and_keeps_undone_rolls_struck_through(table):
    kara, orin = await demigods(table, "Kara", "Orin")
    for number in range(20):
        table.dice.will_show(3)
        last = await kara("roll", what="d6", note=f"throw {number}.", secret=number % 2 == 0)
    await confirm(table.gm, "undo", entry=entry_of(last))
    theirs = await read_all(orin, await orin("log"))
    assert [n for n in range(20) if f"throw {n}." in theirs] == list(range(1, 20, 2))
    assert "~~“throw 19.”~~" in theirs
    assert "Olympus begins" in theirs
    mine = await read_all(kara, await kara("log", player=kara.actor))
    assert all(f"throw {n}." in mine for n in range(20))
    assert "Orin" not in mine
    assert refused(await orin("log", entry=entry_of(last) - 1), "no entry")


async def test_fairness_counts_only_open_dice(table):
    kara, orin = await demigods(table, "Kara", "Orin")
    table.dice.will_show(*[1, 2, 3, 4, 5, 6] * 5, 20)
    await kara("roll", what="30d6")
    await kara("roll", what="d20", secret=True)
    fair = await orin("log", fairness=True)
    assert "d6: 30 thrown, so about 5.0 of each" in fair
    assert "100.0% of the time" in fair
    assert "d20" not in fair
    assert "None have been thrown" in await orin("log", fairness=True, player=orin.actor)
