"""Where a hero can act in a battle, and how the round waits for them."""

from bot.demo.table import as_opened, buttons_of, text_of
from tests.play.scenery import confirm, in_public, latest, new_thread, offered, refused, suggestions
from tests.play.war.field import details, firebolt, lords, steady, wizard


async def deploy(sitter, nth=-1, **wings):
    opened = await sitter.press("Deploy", await details(sitter), nth)
    return await sitter.fill(opened, **({"left": "", "center": "", "right": ""} | wings))


async def bob_and_a_wizard(table):
    """Bob has 60 levy, and Mira is a wizard who brings none."""
    bob, mira = await lords(table, Bob="levy 60", Mira="levy 1")
    await firebolt(table.gm)
    await wizard(table.gm, "Mira")
    steady(table)
    await table.gm("battle start", name="Ford", attackers="Bob; Mira: alone", defenders="Bandits: 60 levy")
    return bob, mira


async def test_only_wings_with_troops_can_be_led_or_cast_at(table):
    bob, mira = await bob_and_a_wizard(table)
    stale = await details(mira)
    await deploy(bob, left="60 levy")
    card = await details(mira)
    assert [label for label in card.buttons if label.startswith("Lead")] == ["Lead left"]
    assert list(offered(await mira.press("Cast", card), "target"))[:2] == ["left", "Bob"]
    assert "center" not in await suggestions(mira, "cast", "target")
    assert refused(await mira.press("Lead right", stale), "nobody on the right")
    assert refused(await mira("cast", spell="Firebolt", dice=2, target="center"), "Cast at the left")
    table.dice.will_show(9, 8)
    await mira("cast", spell="Firebolt", dice=2)
    assert "Mira casts Firebolt at the left." in await details(bob)


async def test_the_wings_that_are_offered_do_not_tell_of_the_enemys_deployment(table):
    _, mira = await bob_and_a_wizard(table)
    await deploy(table.gm, 0, right="60 levy")
    assert list(offered(await mira.press("Cast", await details(mira)), "target"))[:3] == ["center", "left", "right"]


async def test_a_spell_and_a_leader_whose_wing_turns_out_empty_find_the_nearest_men(table):
    bob, mira = await bob_and_a_wizard(table)
    table.dice.will_show(9, 8)
    await mira("cast", spell="Firebolt", dice=2, target="left")
    table.dice.will_show(5)
    await bob.press("Lead left", await details(bob))
    await deploy(bob, center="60 levy")
    await deploy(table.gm, 0, center="30 levy", right="30 levy")
    fought = await table.gm("battle next")
    assert "Mira casts · Bob leads" in fought
    dice = await bob.press("Dice")
    # Ten men, each for 6 + 2 less a guard of 3.
    assert "Mira: a spell, center · 50 wounds" in dice
    assert "led by Bob" in dice


async def test_the_round_waits_for_a_hero_with_no_troops(table):
    bob, mira = await bob_and_a_wizard(table)
    await table.gm.press("Hold")
    await bob.press("Charge")
    assert "Waiting for orders from Mira" in latest(bob, "Ford · Round 1")
    assert "All the players have chosen" not in in_public(table.channel)
    assert "Mira has yet to act in round 1" in await table.gm("inbox")
    await mira.press("Lead left", await details(mira))
    assert "All have chosen" in in_public(table.channel)
    assert in_public(table.channel).count("All the players have chosen") == 1
    await confirm(table.gm, "undo")
    assert "Waiting for orders from Mira" in in_public(table.channel)


async def test_details_say_what_a_hero_did_to_their_own_side_alone(table):
    bob, mira = await lords(table, Bob="levy 60", Mira="levy 60")
    await table.gm("battle start", name="Ford", attackers="Bob", defenders="Mira")
    table.dice.will_show(90)
    await bob.press("Lead left", await details(bob))
    assert "Bob failed to lead the left." in await details(bob)
    table.dice.will_show(5)
    await bob("fate use")
    assert "Bob leads the left." in await details(bob)
    assert "Bob leads the left." in await details(table.gm)
    assert "leads" not in await details(mira)


async def test_no_page_of_details_breaks_in_the_middle_of_a_commander(table):
    await lords(table, Bob="levy 60", Mira="levy 60", Cy="levy 60")
    await table.gm("battle start", name="Ford", attackers="Bob; Mira", defenders="Cy; Bandits: 60 levy")
    page, seen = await details(table.gm), []
    while True:
        [message] = page.messages
        here = [name for name in ("Bob", "Mira", "Cy", "Bandits") if f"{name} 60/60" in text_of(message)]
        labels = [button.label for button in buttons_of(message)]
        assert labels.count("Charge") == labels.count("By wing") == len(here)
        assert labels.count("Lead left") == len(set(here) - {"Bandits"})
        seen += here
        if "Next" not in labels:
            break
        page = await table.gm.press("Next", page)
    assert sorted(seen) == ["Bandits", "Bob", "Cy", "Mira"]


async def test_a_spell_that_was_taught_in_private_is_marked_and_never_filled_in(table):
    [bob] = await lords(table, Bob="levy 60")
    await firebolt(table.gm)
    await wizard(table.gm.at(await new_thread(table.gm, "Tower", private=True, members=[table.gm, bob])), "Bob")
    await table.gm("battle start", name="Ford", attackers="Bob", defenders="Bandits: 60 levy")
    opened = await bob.press("Cast", await details(bob))
    assert "spell" not in as_opened(opened.result.modal)
    assert offered(opened, "spell") == {"Firebolt": "Private"}
