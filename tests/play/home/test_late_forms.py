"""Forms that are opened again, by Try again or More options, after what they were about has changed."""

from tests.play.home.test_forms import an_order, held
from tests.play.home.test_tapping import form, tap
from tests.play.scenery import aim, confirm, demigods, in_public, realm, refused


async def again(sitter, refusal):
    return await sitter.press("Try again", refusal)


async def cost(gm, card, amount):
    return await gm.fill(await gm.press("Cost", card), name="Timber", amount=str(amount))


async def test_try_again_tells_of_a_change_since_the_refusal_and_keeps_both(table):
    _, card = await an_order(table)
    gm = table.gm
    wrong = await gm.fill(await gm.press("Outcome", card), outcome="It stands.", effects="levy ++")
    await cost(gm, card, 300)
    told = await again(gm, wrong)
    assert refused(told, "Something has changed", "treasury -300 for Timber")
    assert held(await again(gm, told)) == {"outcome": "It stands.", "effects": "treasury -300 for Timber\nlevy ++"}


async def test_a_line_that_was_replaced_or_undone_meanwhile_does_not_come_back(table):
    _, card = await an_order(table)
    gm = table.gm
    card = await cost(gm, card, 100)
    old = await gm.press("Outcome", card)
    card = await cost(gm, card, 300)
    late = await gm.fill(old, effects="treasury -100 for Timber\nlevy +5")
    reopened = await again(gm, late)
    assert held(reopened)["effects"] == "treasury -300 for Timber\nlevy +5"
    await confirm(gm, "undo")
    assert held(await again(gm, await gm.fill(reopened)))["effects"] == "treasury -100 for Timber\nlevy +5"


async def test_boxes_that_were_left_alone_take_their_new_values(table):
    [bob] = await realm(table, "Bob")
    await table.gm("turn open")
    old = await tap(bob, "Orders")
    await bob("orders", first="Mill work", second="Patrol")
    assert held(await again(bob, await bob.fill(old, first="Hunt"))) == {"first": "Hunt", "second": "Patrol"}


async def test_more_options_does_not_carry_an_attack_into_the_next_round(table):
    await demigods(table, "Kara")
    gm = table.gm
    await form(gm, "Add NPCs", npcs="Titan: might 2")
    await form(gm, "Start a scene", name="The Temple", npcs=["Titan"])
    first_page = await gm.fill(await gm.press("Attack", await form(gm, "Act as", character="Kara")), more0=True)
    await gm("scene next")
    assert refused(await gm.press("More options", first_page), "Something has changed", "round 2")


async def test_each_npc_keeps_its_target_when_another_has_acted(table):
    await realm(table, "Bob", "Mira")
    gm = table.gm
    await form(gm, "Add NPCs", npcs="Ogre: wounds 9\nWolf: wounds 9\nRat: wounds 9")
    await gm("scene start", name="The Ford", who="Bob, Mira, Ogre, Wolf, Rat")
    old = await tap(gm, "NPCs attack")
    await gm("scene skip", character="Ogre")
    reopened = await again(gm, await aim(gm, old, {"Ogre": ["Bob"], "Wolf": ["Mira"], "Rat": []}))
    table.dice.will_show(99)
    assert "Wolf misses Mira" in await gm.fill(reopened)


async def test_a_later_page_is_shown_again_with_its_secret_tick(table):
    await realm(table, "Bob", "Mira")
    gm = table.gm
    wrong = await form(gm, "Call a roll", character=["Bob", "Mira"], reason="Spot the traitor", secret=True)
    assert refused(wrong, "one player at a time")
    first_page = await gm.fill(await again(gm, wrong), character=["Bob"], more0=False)
    assert "Nothing is done yet" in first_page
    assert "Spot the traitor" in await gm.fill(await gm.press("More options", first_page))
    assert "traitor" not in in_public(table.channel)


async def test_a_form_that_had_to_wait_can_be_sent_once_the_way_is_clear(table):
    await realm(table, "Bob")
    gm = table.gm
    old = await tap(gm, "Start a scene")
    await gm("scene start", name="The Ford")
    waiting = await gm.fill(old, name="The Den")
    await confirm(gm, "scene end")
    assert "The Den" in await gm.fill(await again(gm, waiting))


async def test_numbers_out_of_range_are_all_named(table):
    _, card = await an_order(table)
    wrong = await table.gm.fill(await table.gm.press("Project", card), name="Well", total="0", cost="999999999999")
    assert refused(wrong, "Total needed", "Monthly cost")
    assert wrong.buttons == ["Try again"]


async def test_a_reopened_form_is_not_taken_without_its_draft(table):
    await realm(table, "Bob", "Mira")
    gm = table.gm
    wrong = await form(gm, "Call a roll", character=["Bob", "Mira"], reason="Spot the traitor", secret=True)
    reopened = await again(gm, wrong)
    await table.restart()
    assert refused(await gm.fill(reopened, character=["Bob"], more0=False), "no longer hold", "Spot the traitor")
    assert "traitor" not in in_public(table.channel)


async def test_after_a_restart_a_late_form_overwrites_nothing(table):
    _, card = await an_order(table)
    gm = table.gm
    card = await cost(gm, card, 100)
    old = await gm.press("Outcome", card)
    await cost(gm, card, 300)
    await table.restart()
    late = await gm.fill(old, outcome="It stands.")
    assert refused(late, "I no longer hold your draft")
    assert held(await again(gm, late)) == {"outcome": "It stands.", "effects": "treasury -300 for Timber"}


async def test_a_tick_that_was_left_alone_takes_its_new_value(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await form(gm, "Add NPCs", npcs="Ogre: wounds 9")
    await gm("scene start", name="The Ford", who="Bob, Ogre")
    await bob("scene skip")
    old = await tap(gm, "NPCs attack")
    assert held(old)["then"]
    await gm("scene next")
    assert "then" not in held(await again(gm, await gm.fill(old)))


async def test_paragraphs_are_merged_in_their_places_and_news_can_be_added_to(table):
    await realm(table, "Bob")
    gm = table.gm
    await gm("turn open")
    await gm("turn news", text="One.\n\nTwo.\n\nThree.")
    old = await gm("turn news")
    await gm("turn news", text="One.\n\nTwo.\n\nThree, changed.")
    await gm.fill(await gm("turn news", add=True), text="Four.")
    late = await gm.fill(old, text="One, changed.\n\nTwo.\n\nThree.")
    assert held(await again(gm, late))["text"] == "One, changed.\n\nTwo.\n\nThree, changed.\n\nFour."
