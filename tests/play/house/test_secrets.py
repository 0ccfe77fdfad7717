"""A number that the page does not make public reaches only its owner and the GMs."""

from bot.demo.table import text_of
from tests.play.house.pages import custom, numbers, report, resolve
from tests.play.scenery import all_that_reaches, confirm, refused

PAGE = """\
Dice: d20

Numbers
Fame: public
Spies
Reach = Spies + 1

Holdings
Den: Spies +1

Income
Blackmail: Spies / 1000

After orders
Spies +1 if Reach > 5
"""
# Every value that Spies or Reach takes begins so.
SECRET = "73,9"


async def test_no_route_shows_another_player_a_secret_number(table):
    bob, eve = await custom(table, PAGE, Bob="Fame 3, Spies 73911", Eve="Fame 8")
    gm = table.gm
    await gm("campaign set", setting="reports", value="public")
    await gm("gm set", character="Bob", stats="Fame 4, Spies 73920")
    await gm("gm apply", effects="Bob: holding Den; Fame +Spies / 70000")
    await gm("gm call", what="d20 + Spies / 1000", character="Bob", difficulty=80)
    table.dice.will_show(7, 9)
    assert "Spies 73,921" in await bob.press("Roll")
    await bob("say", text="I listen. [[d20 + Reach / 1000]]")
    await bob.press("Confirm", await bob("sheet", share=True))
    await bob("orders", first="Recruit")
    await resolve(gm, 1, outcome="Done.", effects="Spies +Spies / 7000")
    await confirm(gm, "turn close")
    assert "Spies 73,921 → 73,932" in await report(bob)

    asked = [await eve("report", character="Bob"), await eve.press("Standings", await eve("play"))]
    heard = await all_that_reaches(eve) + "".join(each.text for each in asked)
    assert "Fame\nEve: 8\nBob: 5" in heard
    assert "Blackmail: +73" in heard
    assert SECRET not in heard
    assert "to succeed" not in heard
    # Discord shows a command's options above a public reply to it.
    with_secret_options = [each for each in table.channel.history() if "The GM sets" in text_of(each)]
    assert with_secret_options
    assert not any(each.interaction_metadata for each in with_secret_options)


async def test_an_heir_takes_over_the_realm_and_its_numbers(table):
    [bob] = await custom(table, PAGE, Bob="Fame 3, Spies 9, treasury 50")
    await table.gm("gm apply", effects="Bob: holding Den")
    await bob("character retire", character="Bob")
    await bob("character create", name="Heir", stats="Fame 1, Spies 0, treasury 7")
    await table.gm("character approve", character="Heir")
    await table.gm("gm apply", effects="Heir: holding Den")
    assert "can pass on the domain of Bob" in await table.gm("turn close")
    given = await table.gm("domain give", character="Bob", to="Heir")
    assert "also takes over Spies" in given
    assert "keeps their own Fame" in given
    assert await numbers(bob) == {"Fame": 1, "Spies": 11, "Reach": 12}
    assert "Treasury 57" in await bob("play")
    assert "can pass on" not in await table.gm("turn close")
    await confirm(table.gm, "undo")
    assert "Treasury 7" in await bob("play")
    assert (await numbers(bob))["Spies"] == 1


async def test_a_draft_cannot_make_coin_or_wipe_out_a_month(table):
    await custom(table, PAGE, Bob="Fame 3")
    eve = table.seat("eve")
    await eve("character create", name="Eve", stats="treasury 9000")
    assert "Treasury: 9,000" in await table.gm("sheet", character="Eve")
    assert refused(await eve("domain pay", to="Bob", amount=9000), "yet to approve")
    await confirm(table.gm, "turn close")
    assert refused(await eve("character edit", stats="Spies 40"), "frozen")
