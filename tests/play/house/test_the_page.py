"""Writing, changing and removing the page, and what it does to sheets, orders and accounts."""

import re
from pathlib import Path

import pytest

from bot.demo.table import as_opened
from rules.house.starters import STARTERS
from tests.play.house.pages import A_KINGDOM, GODS, KINGDOM, custom, numbers, report, resolve, write
from tests.play.scenery import box_labels, confirm, demigods, join, read_all, realm, refused, suggestions

MANUAL = (Path(__file__).parents[3] / "docs" / "house-rules.md").read_text(encoding="utf-8")
EXAMPLE, DEFAULT_INCOME = re.findall(r"```text\n(.*?)```", MANUAL, re.DOTALL)


async def test_a_page_is_read_back_and_changes_nothing_until_it_is_confirmed(table):
    gm = table.gm
    await gm("campaign create", name="The Stolen Lands", system="custom")
    preview = await gm("campaign rules", file=("rules.txt", KINGDOM.encode("utf-16")))
    assert preview.private
    assert "Unrest: starts at 0, at least 0, at most 20, public" in preview
    assert "A sample month" in preview
    assert "Order: −10" in preview
    player = table.seat("ana")
    assert "none yet" in await player("campaign rules")
    await gm.press("Confirm", preview)
    shown = await player("campaign rules")
    assert "Heavy taxes: Economy +3, Loyalty -4" in shown
    assert shown.buttons == ["Standings"]
    assert refused(await player("campaign rules", text=GODS), "Only a GM")
    assert refused(await gm("campaign rules", text=KINGDOM), "as it stands already")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("20 + Size + Districts", "20 + Sise", "Line 4: There is no number called “Sise”. Did you mean Size?"),
        ("Unrest +2 if", "Unrset +2 if", "Line 16, for A new character: There is no number called “Unrset”"),
        ("treasury < 0", "tresury < 0", "Line 16: There is no number called “tresury”"),
        ("treasury -2; holding Farm", "holding Fram", "Line 11, for A new character: There is no holding called"),
        ("Unrest +d4", "DC +1", "Line 24, for A new character: DC is worked out"),
        ("Unrest +d4", "Unrest - 1", "Line 24: That dash could mean two things"),
        ("Unrest +d4", "population +1", "Line 24, for A new character: There is no number called “population”"),
    ],
)
async def test_a_mistake_is_named_by_its_line_and_the_text_comes_back(table, old, new, said):
    await table.gm("campaign create", name="The Stolen Lands", system="custom")
    opened = await table.gm.press("Write a page", await table.gm("campaign rules"))
    seen = await table.gm.fill(opened, text=KINGDOM.replace(old, new))
    assert seen.private
    assert said in seen
    reopened = await table.gm.press("Try again", seen)
    assert as_opened(reopened.result.modal)["text"] == KINGDOM.replace(old, new)
    assert "none yet" in await table.gm("campaign rules")


async def test_a_change_names_the_values_that_it_loses_and_undo_brings_them_back(table):
    [bob] = await custom(table, KINGDOM, Bob=A_KINGDOM)
    table.dice.will_show(19, 9)
    await confirm(table.gm, "turn close")
    past = await report(bob)
    preview = await table.gm("campaign rules", text="Numbers\nECONOMY\nUnrest: 0 to 2")
    assert "Loyalty 45 is lost" in preview
    assert "Unrest 4 becomes 2" in preview
    assert "Economy 52" not in preview
    await table.gm("gm set", character="Bob", stats="Loyalty 50")
    again = await table.gm.press("Confirm", preview)
    assert "nothing was saved" in again
    assert "Loyalty 50 is lost" in again
    await table.gm.press("Confirm", again)
    assert await numbers(bob) == {"Unrest": 2, "ECONOMY": 52}
    assert await report(bob) == past
    await confirm(table.gm, "undo")
    assert (await numbers(bob))["Loyalty"] == 50
    await write(table.gm, "none")
    assert await numbers(bob) == {}


@pytest.mark.parametrize("starter", STARTERS)
async def test_each_starter_plays_each_of_its_actions(table, starter):
    gm = table.gm
    founded = await gm("campaign create", name="Ours", system="custom")
    await gm.press("Confirm", await gm.fill(await gm.press(starter, founded)))
    ana = table.seat("ana")
    await ana("character create", name="Ana")
    await gm("turn open")
    table.dice.otherwise = lambda sides: sides
    for action in await suggestions(ana, "orders", "add"):
        assert "From the menu" in await ana("orders", first=action.partition(" · ")[0])
        preview = await gm("turn close")
        assert "does not fit" not in preview
        assert "is closed" in await gm.press("Confirm", preview)
    assert "What changed" in await report(ana)


async def test_the_manuals_example_plays(table):
    [aldric] = await custom(table, EXAMPLE, Aldric="Economy 12, Stability 35, Size 20, treasury 10")
    await table.gm("gm apply", effects="Aldric: holding Market x2")
    assert "At the close: Net +11" in await aldric("domain show")
    await aldric("orders", first="Festival")
    table.dice.will_show(3, 4, 12)
    await confirm(table.gm, "turn close")
    read = await report(aldric)
    assert "Turn 1, Spring 1204: Aldric" in read
    assert "“Grumbling in the lanes”" in read
    assert "Tithe: −1\n−10% of Tolls 10" in read
    assert "Market ×2 income: +2" in read
    assert "Net +17 · Treasury 27 crowns" in read
    assert "Turn 2, Summer 1204" in await aldric("play")


async def test_realms_income_written_on_the_page_comes_out_to_the_coin(table):
    [bob] = await realm(table, "Bob")
    await table.gm("domain wages", file=("wages.csv", b"Role,Day wage,Days\nlaborer,1.25,21\nlevy,0.5,31\n"))
    await table.gm.press("Confirm")
    await table.gm("gm apply", effects="Bob: population 1237, prosperity 93, tax 37, resource Mine 411, levy 7")
    without = await bob("domain show")
    assert "Revenue: +5,723" in without
    assert "7 × levy: −108" in without
    await write(table.gm, DEFAULT_INCOME)
    assert "Revenue: +5,723" in await bob("domain show")
    await write(table.gm, "Income\nRents: population * tax / 100 + Fel\nHarvest: d6 * 10")
    assert "Then, at 50%: Net +540" in await bob("domain tax", rate="50", preview=True)
    assert "Harvest: not counted\nIt is rolled at the close" in await bob("domain show")
    await table.gm("turn open")
    table.dice.will_show(4)
    await confirm(table.gm, "turn close")
    assert "Harvest: +40" in await report(bob)


async def test_a_page_sits_beside_a_games_own_sheet(table):
    [kara] = await demigods(table, "Kara")
    assert refused(await table.gm("campaign rules", text="Numbers\nMight"), "Line 2", "means Might already")
    await write(table.gm, "Numbers\nFaith: starts at 2\nAwe = Faith + Eminence\n\nAfter orders\nxp +Awe")
    await table.gm("gm set", character="Kara", stats="faith +1, wits 4")
    assert (await numbers(kara))["Awe"] == 5
    await table.gm("turn open")
    await confirm(table.gm, "turn close")
    assert "Awe 5 = 5" in await report(kara)


async def test_numbers_stop_at_their_bounds_whatever_holdings_add(table):
    page = "Numbers\nUnrest: 0 to 5\nMood: -3 to 3\n\nHoldings\nTemple: Unrest -2"
    [bob] = await custom(table, page, Bob="Mood -2")

    def apply(effects):
        return table.gm("gm apply", effects=effects, character="Bob")

    assert "Unrest 0 → 5 (its limit)" in await apply("Unrest +9")
    assert "Unrest 5 → 0" in await apply("holding Temple x3")
    await apply("Unrest -4")
    assert "Unrest 0 → 5" in await apply("lose holding Temple x3")
    await apply("holding Temple; Unrest = 1")
    assert await numbers(bob) == {"Unrest": 1, "Mood": -2}
    assert refused(await table.gm("gm set", character="Bob", stats="Mood 4"), "from -3 to 3")


async def test_a_draft_edits_its_numbers_and_an_approved_sheet_does_not(table):
    await custom(table, "Numbers\nWar, Trade")
    ana = table.seat("ana")
    made = await ana("character create", name="Ana", stats="War -1, Trade +2")
    opened = await ana.press("Edit stats", made)
    assert "Trade 2 → 3" in await ana.fill(opened, typed="War -1\nTrade 3")
    assert await numbers(ana) == {"War": -1, "Trade": 3}
    await table.gm("character approve", character="Ana")
    assert refused(await ana("character edit", stats="War 5"), "only the GM")
    assert refused(await table.gm("gm set", character="Ana", stats="Wra 5"), "Did you mean War")


async def test_a_player_has_as_many_actions_as_the_page_says(table):
    [bob] = await custom(table, "Actions: 1", Bob="treasury 1")
    assert box_labels(await bob("orders")) == ["First action", "Hand an action to a champion"]
    assert refused(await bob("orders", second="Sail"), "one action here, so there is no second")
    await write(table.gm, "Actions: 10\nSail: treasury -1")
    await bob.fill(await bob("orders"), picks=["Sail"], first="Pray", tenth="Sleep")
    for _ in range(7):
        receipt = await bob("orders", add="Sail")
    assert receipt.text.count("From the menu") == 8
    assert "Tenth action: Sleep" in receipt
    assert refused(await bob("orders", add="Sail"), "none is left for “Sail”")
    await confirm(table.gm, "turn close")
    assert "Treasury −7" in await report(bob)


async def test_the_gm_changes_or_clears_a_picks_effects_and_a_standing_pick_repeats(table):
    [bob] = await custom(table, "Holdings\nFarm\n\nActions\nFarm: treasury -2; holding Farm", Bob="treasury 20")
    await bob("orders", first="Farm", second="Farm", standing=True)
    await resolve(table.gm, 1, outcome="The soil is too thin.", effects="")
    card = await table.gm("turn resolve")
    await table.gm.fill(await table.gm.press("Cost", card), name="Bribes", amount="5")
    await confirm(table.gm, "turn close")
    assert "Treasury 13" in await report(bob)
    await confirm(table.gm, "turn close")
    assert "Treasury 9" in await report(bob)
    assert "Farm ×3" in await bob("domain show")


async def test_a_division_by_zero_is_named_in_the_preview_and_stops_nothing_else(table):
    page = "Numbers\nSize, Fame\nShare = 10 / Size\n\nIncome\nRent: 6 / Size\n\nAfter orders\nFame +4 / Size; Fame +1"
    [bob] = await custom(table, page, Bob="Fame 1")
    preview = await table.gm("turn close")
    assert "Rent counts as 0 (“Size” came to 0" in preview
    assert "does not fit Bob" in preview
    await table.gm.press("Confirm", preview)
    assert (await numbers(bob))["Fame"] == 2
    assert "Share unknown" in await bob("sheet")


async def test_a_custom_game_has_no_fights_or_tax(table):
    [bob] = await custom(table, KINGDOM, Bob=A_KINGDOM)
    assert refused(await table.gm("scene start", name="Ambush"), "no fights")
    assert refused(await bob("domain tax", rate="30"), "no tax rate")
    assert refused(await table.gm("domain set", character="Bob", stats="population 50"), "no population")
    await join(table, "Mira", "treasury 1")
    assert "Bob pays Mira 5" in await bob("domain pay", to="Mira", amount=5)
    assert "Prosperity" not in await read_all(bob, await bob("domain show"))


async def test_a_price_is_judged_once_for_the_whole_action(table):
    page = "Holdings\nFarm\n\nActions\nFarm: if treasury >= 2: treasury -2; holding Farm\nRest"
    [bob] = await custom(table, page, Bob="treasury 3")
    await bob("orders", first="Farm", second="Farm")
    assert "Bob has picked Farm, which will now be" in await table.gm("campaign rules", text=page.replace("-2", "-3"))
    await confirm(table.gm, "turn close")
    read = await report(bob)
    assert "Gains the holding Farm" in read
    assert ": nothing comes of it" in read
    assert ", which is not so" in read
    assert "Treasury: 1" in await bob("sheet")


async def test_a_numbers_name_does_not_take_a_roll_of_the_games(table):
    [bob] = await realm(table, "Bob")
    await write(table.gm, "Dice: d20\nNumbers\nWeapon, Luck")
    table.dice.will_show(30, 4)
    assert "Weapon Skill" in await bob("roll", what="Weapon Skill")
    assert "uccess" in await bob("roll", what="Luck vs 3")
    assert refused(await bob("roll", what="Luck >= Weapon"), "I cannot read")


async def test_a_player_is_warned_of_picks_that_cost_more_than_they_have(table):
    [bob] = await custom(table, KINGDOM, Bob="treasury 3")
    assert "debt" not in await bob("orders", first="Farm")
    assert "These picks cost 4, and the treasury has 3" in await bob("orders", second="Farm")
