import pytest

from tests.play.scenery import (
    confirm,
    custom_id,
    demigods,
    entry_of,
    in_public,
    latest,
    pinged,
    read_all,
    refused,
    replay,
    successes,
    suggestions,
    teach,
)

WORDS = ["Ash", "Birch", "Cedar", "Dune", "Ember", "Fern", "Gale", "Hail", "Iris", "Jade"]


async def test_six_players_send_batches_and_the_gm_takes_one_tap_each(table):
    players = await demigods(table, "A", "B", "C", "D", "E", "F")
    for player in players:
        batch = "\n".join(f"{n}. **{word} Call:** all about {word}" for n, word in enumerate(WORDS[:9], 1))
        await player.fill(await player("ability propose"), text=batch + "\n\n")
    before = len(pinged(table))

    card = await table.gm.press("Give tiers", await table.gm("inbox"))
    assert "53 more after this one" in card
    for _ in range(54):
        card = await table.gm.press("Tier 1", card)
    assert "That was the last one" in card
    assert pinged(table)[before:] == [player.actor.id for player in players]
    assert "Nothing waits on you" in await table.gm("inbox")
    assert "Iris Call 0 · Tier 1" in await players[0]("sheet")


async def test_a_player_hears_of_a_half_done_batch_after_a_pause(table):
    [kara] = await demigods(table, "Kara")
    await kara.fill(await kara("ability propose"), text="Flight: wings\nStorm Call: lightning")
    await table.gm.press("Tier 1")
    assert pinged(table)[-1] != kara.actor.id
    await table.env.advance_time(180)
    assert pinged(table)[-1] == kara.actor.id


async def test_unusual_tiers_are_confirmed(table):
    [kara] = await demigods(table, "Kara")
    await kara("ability propose", name="I’m a giant", description="Very large")
    asked = await table.gm.press("Tier 4")
    assert "usually unacceptable" in asked
    assert refused(await kara("ability buy", ranks="i'm a giant 1"), "no tier")
    await table.gm.press("Confirm", asked)
    assert "70 points left" in await kara("ability buy", ranks="i'm a giant 1")


async def test_rejecting_asking_for_changes_and_a_prompt_that_went_stale(table):
    [kara] = await demigods(table, "Kara")
    gm = table.gm
    await kara("ability propose", name="Luck", description="I always win")
    await gm.fill(await gm.press("Ask for changes"), note="Narrow it")
    form = await kara.press("Reword", await kara("inbox"))
    assert "Luck: I always win" in str(form.result.modal)
    first = await kara.fill(form, text="Luck: I win at dice")
    assert "Nothing waits" in await kara("inbox")

    await kara("ability propose", name="luck", description="I win at everything")
    stale = await replay(gm, custom_id(first, "Tier 1"))
    assert "nothing was decided" in stale
    assert "I win at everything" in stale
    await gm.press("Reject", stale)
    assert refused(await kara("ability buy", ranks="Luck 1"), "was rejected")
    await kara("ability drop", name="Luck")
    assert "Luck" not in await kara("sheet")


async def test_old_wording_stands_until_the_new_is_approved(table):
    [kara] = await demigods(table, "Kara")
    await teach(table, kara, "Kara", Flight=(1, 1))
    await kara("ability propose", name="Flight", description="I also teleport")
    assert "All about Flight" in await kara("sheet")
    await table.gm.press("Reject")
    table.dice.will_show(*successes(2, 4))
    assert "2 successes" in await kara("roll", what="agi + flight")
    assert "teleport" not in await kara("sheet")


async def test_the_ladder_the_budget_and_a_whole_build(table):
    [kara] = await demigods(table, "Kara")
    tiers = dict(zip(WORDS, (3, 3, 2, 2, 2, 1, 1), strict=False))
    await teach(table, kara, "Kara", **{name: (tier, 0) for name, tier in tiers.items()})
    assert refused(await kara("ability buy", ranks="Ash 3, Birch 1"), "needs another at rank 2")
    assert refused(await kara("ability buy", ranks="Ash 2, Birch 2"), "needs another at rank 1")
    assert refused(await kara("ability buy", ranks="Ahs 1"), "Did you mean Ash?")
    form = await kara("ability buy")
    assert "0 points left" in await kara.fill(form, ranks="Ash 5\nBirch 2\nCedar 4\nDune 3\nEmber 2\nFern 2\nGale 1")
    assert refused(await kara("ability buy", ranks="Fern 3"), "costs 1 point, and you have 0 left")
    assert refused(await kara("ability buy", ranks="Ash 4"), "only the GM")

    await table.gm("gm xp", amount=100)
    assert "Level 1" in await kara("sheet")


async def test_a_level_raises_the_cap_and_brings_an_attribute_point(table):
    [kara] = await demigods(table, "Kara")
    await table.gm("gm xp", amount=100, character="Kara")
    await table.gm("gm set", character="Kara", stats="might 5, eminence 1")
    assert "Level 2" not in await teach(
        table, kara, "Kara", Ash=(4, 3), Birch=(4, 2), Cedar=(4, 1), Dune=(3, 1), Ember=(2, 3), Fern=(1, 0)
    )
    assert "1 point left" in await kara("sheet")
    assert refused(await kara("character edit", stats="might 6"), "from 1 to 5")
    assert "reaches Level 2" in await kara("ability buy", ranks="Fern 1")
    await kara("character edit", stats="might 6")
    assert refused(await kara("character edit", stats="wits 4"), "10 attribute points")


async def test_re_tiering_can_leave_a_debt_that_blocks_purchases(table):
    [kara] = await demigods(table, "Kara")
    await teach(table, kara, "Kara", Ash=(1, 4), Birch=(1, 3), Cedar=(0, 2), Dune=(0, 1))
    assert "91 points left" in await kara("sheet")
    assert "a debt of 25 points" in await table.gm("ability tier", character="Kara", name="Ash", decision="4")
    assert refused(await kara("ability buy", ranks="Birch 4"), "debt of 25 points")
    await table.gm("gm set", character="Kara", stats="Ash 3")
    assert "5 points left" in await kara("sheet")


async def test_the_looser_ladder(table):
    [kara] = await demigods(table, "Kara")
    await table.gm("campaign set", setting="ladder", value="top")
    assert "94 points left" in await teach(table, kara, "Kara", Ash=(1, 3), Birch=(1, 3))


@pytest.mark.parametrize("name", ["2d6", "Fire + Ice", "Rank 3", "Smoke, Mirrors", "d%"])
async def test_a_name_that_could_be_misread_is_refused_with_the_reason(table, name):
    [kara] = await demigods(table, "Kara")
    assert refused(await kara("ability propose", name=name, description="Something"), "name of an ability")


async def test_an_ability_may_share_an_attributes_name(table):
    [kara] = await demigods(table, "Kara")
    await teach(table, kara, "Kara", Agility=(3, 1))
    table.dice.will_show(*successes(1, 4))
    assert "Agility 3 + Agility 1 = 4 dice" in await kara("roll", what="Agility + Agility")


async def test_a_refused_form_gives_the_typing_back(table):
    [kara] = await demigods(table, "Kara")
    typed = "Storm Call: I summon wind and lightning from a clear sky\nand a line with no name"
    answer = await kara.fill(await kara("ability propose"), text=typed)
    assert refused(answer, "Line 2 has no colon", typed)
    assert "Storm Call" not in in_public(table.channel)


async def test_sixty_abilities_are_paged_and_suggestions_are_filtered(table):
    [kara] = await demigods(table, "Kara")
    titles = [f"{first} {second}" for first in WORDS for second in WORDS[:6]]
    for start in range(0, 60, 20):
        lines = (f"{title}: {'long words ' * 12}" for title in titles[start : start + 20])
        await kara.fill(await kara("ability propose"), text="\n".join(lines))
    sheet = await kara("sheet")
    assert "page 1 of" in sheet
    whole = await read_all(kara, sheet)
    assert all(f"{title} 0" in whole for title in titles)
    assert len(await suggestions(kara, "ability drop", "name")) == 25
    assert await suggestions(kara, "ability drop", "name", "jade fe") == ["Jade Fern"]


async def test_undoing_xp_takes_only_the_purchases_that_it_paid_for(table):
    [kara] = await demigods(table, "Kara")
    await teach(table, kara, "Kara", Ash=(4, 2), Birch=(4, 1), Cedar=(1, 0), Dune=(4, 0))
    award = entry_of(await table.gm("gm xp", amount=30))
    await kara("ability buy", ranks="Cedar 1")
    await kara("ability buy", ranks="Dune 1")
    preview = await table.gm("undo", entry=award)
    assert "takes Dune 0 → 1" in preview
    assert "Cedar" not in preview
    await table.gm.press("Confirm", preview)
    sheet = await kara("sheet")
    assert all(phrase in sheet for phrase in ("9 points left", "Cedar 1", "Dune 0"))


async def test_an_undone_tier_waits_again_and_the_player_is_corrected(table):
    [kara] = await demigods(table, "Kara")
    await kara("ability propose", name="Flight", description="Wings")
    wrong = entry_of(await table.gm.press("Tier 3"))
    await confirm(table.gm, "undo")
    assert f"undone #{wrong}" in latest(kara, "Correction")
    assert "Give a tier to Flight" in await table.gm("inbox")
