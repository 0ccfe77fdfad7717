"""The dice of a close, rolls with the page's numbers, and formulas in effects with no page at all."""

from tests.play.house.pages import A_KINGDOM, KINGDOM, custom, numbers, report, resolve, write
from tests.play.scenery import attachment, confirm, from_inbox, in_public, realm, refused


async def test_a_closes_dice_are_rolled_once_whatever_follows(table):
    [bob] = await custom(table, KINGDOM, Bob=A_KINGDOM)
    gm = table.gm
    await bob("orders", first="Pray")
    await resolve(gm, 1, outcome="It helps.", effects="Loyalty +d6")
    await bob("domain show")
    table.dice.will_show(19, 5, 9)
    assert "d20 (19)" in await gm("report", character="Bob", turn=1)
    assert "Treasury 26" in await gm("turn close")
    await write(gm, KINGDOM.replace("/ 3", "/ 2"))
    await confirm(gm, "turn close")
    assert "Treasury 35" in await report(bob)

    await confirm(gm, "undo")
    await gm("gm set", character="Bob", stats="Stability 40")
    export = await attachment(await gm("campaign export"))
    await table.restart()
    table.dice.will_show(2)
    await confirm(gm, "turn close")
    read = await report(bob)
    assert "Order: −6\nd20 (19)" in read
    assert "d4 (2)" in read
    assert "d20 (9)" in read
    assert "Loyalty 45 → 50" in read

    _, channel = table.new_server("Elsewhere")
    other_gm = table.seat("Other GM", channel, manager=True)
    await other_gm("campaign import", file=("campaign.json", export))
    table.dice.will_show(1)
    assert "d20 (19)" in await other_gm("turn close")


async def test_later_play_comes_back_on_a_corrected_close(table):
    [bob] = await custom(table, KINGDOM, Bob=A_KINGDOM)
    table.dice.will_show(19, 9)
    closed = await confirm(table.gm, "turn close")
    await table.gm("gm apply", effects="Bob: Loyalty +5; holding Farm")
    await confirm(table.gm, "undo", entry=int(closed.text.rpartition("#")[2]))
    await table.gm("gm set", character="Bob", stats="Loyalty 10")
    await confirm(table.gm, "turn close")
    assert (await numbers(bob)).items() >= {"Loyalty": 15, "Consumption": 3}.items()


async def test_an_addition_is_undone_without_those_that_follow_and_a_month_is_corrected(table):
    [bob] = await custom(table, "Numbers\nFame, Size\nRank = Fame / 2", Bob="Size 4")
    first = await table.gm("gm apply", effects="Bob: Fame -7")
    await table.gm("gm apply", effects="Bob: Fame +2")
    await confirm(table.gm, "undo", entry=int(first.text.rpartition("#")[2]))
    assert (await numbers(bob))["Fame"] == 2
    await confirm(table.gm, "turn close")
    await table.gm("gm apply", effects="Bob: Fame +Size; treasury +Size * 2 for Dues", turn=1)
    read = await report(bob)
    assert "(corrected)" in read
    assert "Fame 2 → 6" in read
    assert "Rank 1 → 3" in read
    assert "Treasury 8" in read


async def test_numbers_are_rolled_called_for_and_written_in_posts(table):
    page = "Dice: 2d6\n\nNumbers\nDiplomacy: public\nHarvest\n\nHoldings\nFarm: Harvest +d4"
    [bob] = await custom(table, page, Bob="Diplomacy -3")
    table.dice.will_show(3, 4)
    seen = await bob("roll", what="(2d6 + diplomacy) / 3 to sway the baron")
    assert not seen.private
    assert "Bob: 1" in seen
    assert "“to sway the baron”" in seen
    assert "Success · 8.3%" in await bob("odds", what="Diplomacy >= 8")
    await table.gm("gm condition", character="Bob", name="Charming", modifier=2, stat="Diplomacy", ends="check")
    called = await table.gm("gm call", what="Diplomacy", difficulty=8, bonuses="gifts +1")
    assert "41.7% to succeed" in called
    table.dice.will_show(4, 4)
    assert "Bob: 8, Success vs 8" in await bob.press("Roll", called)
    await table.gm("gm apply", effects="Bob: holding Farm x2")
    assert "Harvest 0 + dice" in await bob("sheet")
    table.dice.will_show(6, 6, 1, 2)
    await bob("say", text="I look over the fields. [[Harvest]]")
    assert "Bob: 15" in in_public(table.channel)
    assert refused(await bob("roll", what="2d6 + Diplomacy + Wit"), "no number called “Wit”")
    assert refused(await table.gm("roll", what="2d6 + Diplomacy"), "Name them")


async def test_a_table_is_only_shown_by_roll_and_applied_by_its_effect(table):
    page = 'Numbers\nFame\n\nRoll Omen\n"A comet"; Fame +result\n"Rain"; lose holding Barn; Fame -1'
    [bob] = await custom(table, page, Bob="Fame 5")
    table.dice.will_show(1, 1, 2)
    assert '→ "A comet"; Fame +result' in await table.gm("roll", what="omen")
    assert (await numbers(bob))["Fame"] == 5
    assert "Fame 5 → 6" in await table.gm("gm apply", effects="Bob: roll Omen")
    seen = await table.gm("gm apply", effects="Bob: roll Omen")
    assert "Fame 6 → 5" in seen
    assert "“Lose the holding Barn” does not fit Bob" in seen


async def test_every_kind_of_effect_takes_a_formula_with_no_page(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("turn open")
    await gm("gm apply", effects="Bob: population 1000, levy 10; project Wall 0/20")
    table.dice.will_show(2, 5, 3, 6)
    seen = await gm(
        "gm apply",
        character="Bob",
        effects="item 2d6 Arrows; lose d4 levies; project Wall +(TB * 2); holding Mill: income (d6 * 10)\n"
        "condition Bold: +(WS / 9) if wounds > 10; WP +50 if wounds < 10; treasury -1% of Revenue for Alms",
    )
    expected = ("Arrows 0 → 7", "10 → 7", "Wall progress 0 → 8", "Mill income 60", "Bold (+5", "0 → −100 (Alms)")
    assert [each for each in expected if each not in seen] == []
    assert "Willpower" not in seen
    await gm("gm apply", effects="Bob: treasury +d6 for Luck for 2 turns")
    for face in (1, 6):
        table.dice.will_show(face)
        await confirm(gm, "turn close")
        assert f"Luck: +{face}" in await report(bob)
    assert refused(await gm("gm apply", effects="Bob: WP +Mana"), "Line 1", "no number called “Mana”")


async def test_a_formula_that_reads_a_groups_numbers_is_refused(table):
    await realm(table, "Bob")
    await table.gm("npc add", name="Goblin", stats="WS 30")
    await table.gm("scene start", name="Ford")
    await table.gm("scene add", character="Goblin", count=2)
    assert refused(await table.gm("gm apply", effects="Goblin: WS +5 if wounds < 3"), "is a group")


async def test_a_spell_rolls_its_healing_and_the_pages_curse_waits_in_the_ruling(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await write(gm, 'Numbers\nTaint\n\nRoll Curse: d6 + Taint\n1 to 3: "Milk sours"\n4 or more: "It burns"; Taint +1')
    await gm("gm set", character="Bob", stats="power 2, wounds 2")
    assert refused(await gm("spell add", name="Mend", casting_value=4, does="wounds +Mana"), "no number called “Mana”")
    await gm("spell add", name="Mend", casting_value=4, does="wounds +d4 + Power")
    await gm("spell grant", character="Bob", spell="Mend")
    table.dice.will_show(5, 5, 3, 6)
    seen = await bob("cast", spell="Mend", dice=2)
    assert "Wounds 2 → 7" in seen
    assert "From the GM's table (6): It burns" in seen
    assert (await numbers(bob))["Taint"] == 0
    await gm.fill(await from_inbox(gm, "Rule"))
    assert (await numbers(bob))["Taint"] == 1
