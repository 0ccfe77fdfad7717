"""Demigod's abilities, tasks and goals after the GM or a player changes their mind."""

from tests.play.games.test_demigod_scenes import arena, clash
from tests.play.scenery import demigods, refused, successes, teach


async def test_wording_that_was_sent_back_is_neither_approved_nor_left_waiting(table):
    [kara] = await demigods(table, "Kara")
    gm = table.gm
    await teach(table, kara, "Kara", Flight=(1, 1))
    await kara("ability propose", name="Flight", description="I go anywhere at once")
    await gm("ability tier", character="Kara", name="Flight", decision="changes")
    await gm("ability tier", character="Kara", name="Flight", decision="2")
    assert "anywhere at once" not in await kara("sheet")

    await kara("ability propose", name="Everything", description="All of it")
    await gm("ability tier", character="Kara", name="Everything", decision="changes")
    assert "is withdrawn" in await kara.fill(await kara("ability propose"), text="Sparks: Small fires")
    assert "Everything" not in await kara("inbox")


async def test_each_player_has_their_own_attempts_at_the_partys_task(table):
    kara, orin = await demigods(table, "Kara", "Orin")
    await table.gm("task set", name="Raise the wall", total=9)
    table.dice.will_show(*successes(2, 4), *successes(3, 4))
    assert "Already tried: Kara" in await kara("task attempt", name="Raise the wall", using="Might")
    assert refused(await kara("task attempt", name="Raise the wall", using="Might"), "no attempt ready for Kara")
    assert "Raise the wall" not in await kara("inbox")
    done = await orin("task attempt", name="Raise the wall", using="Might")
    assert "5/9" in done
    assert "The GM says when the next attempt" in done


async def test_a_goal_keeps_a_threshold_and_a_rest_lifts_a_defeat(table):
    [kara] = await arena(table, "Kara")
    gm = table.gm
    clash(table, (3, 4), (0, 5))
    await kara("attack", target="Titan", using="Might", goal="Cut", kind="lethal")
    assert "4/7" in await gm("gm goal", target="Titan", goal="Cut", level_only=False)
    await gm("gm goal", target="Titan", goal="Cut", threshold=4)
    assert "defeated" in await gm("scene status")
    assert "eases to 2/4" in await gm("gm rest", character="Titan")
    assert "defeated" not in await gm("scene status")


async def test_a_draft_cannot_give_a_level_back_and_keep_its_attribute_point(table):
    await demigods(table)
    ana = table.seat("ana")
    await ana("character create", name="Kara", stats="might 4, wits 3, agility 3, eminence 2")
    await table.gm("gm xp", amount=110)
    await teach(table, ana, "Kara", Storm=(4, 3), Wrath=(4, 2), Grace=(4, 1), Flight=(4, 1))
    await ana("character edit", stats="might 5")
    assert refused(await ana("ability buy", ranks="Flight 0"), "more than level 1 allows")
    assert refused(await ana("ability drop", name="Flight"), "more than level 1 allows")
