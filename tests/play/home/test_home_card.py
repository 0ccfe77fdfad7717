"""What the home card offers to whom, and its lists."""

import re

from bot.demo.table import as_opened, markdown_of
from bot.ui.home import gm_buttons
from tests.play.home.test_tapping import form, tap
from tests.play.scenery import (
    aim,
    confirm,
    demigods,
    entry_of,
    in_public,
    join,
    menu_with,
    new_thread,
    offered,
    realm,
    refused,
    successes,
)

DAY = 24 * 3600


async def fight(table, **scene):
    await table.gm("npc add", name="Ogre", stats="wounds 20", weapon="Club SB+2")
    await table.gm("npc add", name="Goblin", stats="wounds 6", weapon="Spear")
    await table.gm("scene start", name="The Ford", **scene)
    await table.gm("scene add", character="Ogre")
    await table.gm("scene add", character="Goblin", count=3)


async def wizard(table, *spells):
    await table.gm("gm set", character="Bob", stats="power 2")
    for name, options in spells:
        await table.gm("spell add", name=name, casting_value=8, **options)
        await table.gm("spell grant", character="Bob", spell=name)


async def test_each_button_shows_only_when_it_applies(table):
    [bob], gm = await realm(table, "Bob"), table.gm
    home = await bob("play")
    assert home.private
    assert home.buttons == ["Roll", "Say", "Sheet", "More"]
    await fight(table)
    await wizard(table, ("Firebolt", {"damage": "3"}))
    await gm("turn open")
    await gm("gm apply", effects="Bob: population 100, treasury 70; reveal Blackfen: Lights")
    home = await bob("play")
    assert home.buttons[-10:] == [
        "Attack",
        "Cast",
        "Roll",
        "Say",
        "I'm done",
        "Orders",
        "Sheet",
        "Domain",
        "Map",
        "More",
    ]
    assert "Treasury 70" in home
    await bob.press("I'm done", home)
    await gm("turn lock")
    assert not {"Attack", "Cast", "I'm done", "Orders"} & set((await bob("play")).buttons)
    assert refused(await bob.press("Attack", home), "already acted")


async def test_the_last_choice_comes_first_even_after_a_restart(table):
    [bob] = await realm(table, "Bob")
    await fight(table)
    for name in ("Sword", "Bow"):
        await table.gm("item add", name=name, kind="weapon", character="Bob")
    table.dice.will_show(99, 99)
    await bob("attack", target="Goblin 2", using="Bow")
    await bob("roll", what="Willpower")
    await table.gm("scene next")
    await table.restart()
    assert as_opened((await bob.press("Attack")).result.modal) == {"target": "Goblin 2", "using": "Bow"}
    assert as_opened((await tap(bob, "Roll")).result.modal) == {"what": ["Willpower"]}


async def test_a_demigods_last_pool_comes_first(table):
    [kara] = await demigods(table, "Kara")
    table.dice.will_show(*successes(1, 2))
    await kara("roll", what="Eminence")
    assert list(offered(await tap(kara, "Roll"), "what"))[:2] == ["Eminence", "Might"]


async def test_a_roll_can_be_secret_or_free_dice_and_a_bad_one_gives_back_only_what_was_typed(table):
    [bob] = await realm(table, "Bob")
    table.dice.will_show(3, 4)
    rolled = await form(bob, "Roll", dice="2d6+3", secret=True)
    assert rolled.private
    assert "Bob: 10" in rolled
    answer = await form(bob, "Roll", modifier="lots", note="to jump")
    assert refused(answer, "whole number", "to jump")
    assert "Weapon Skill" not in answer


async def test_casting_picks_a_spell_and_then_shows_its_odds(table):
    [bob] = await realm(table, "Bob")
    await fight(table)
    await wizard(table, ("Firebolt", {"damage": "3"}), ("Mending", {"does": "wounds +4"}))
    book = await tap(bob, "Cast")
    assert next(iter(offered(await bob.press("Cast Mending", book), "target"))) == "Bob"
    opened = await bob.press("Cast Firebolt", book)
    assert offered(opened, "dice") == {"2 dice": "79.0% to work, 10.0% Curse", "1 die": "30.0% to work, 0.0% Curse"}
    table.dice.will_show(6, 5, 7)
    assert "Bob casts Firebolt at Ogre: Success" in await bob.fill(opened)


async def test_the_npcs_round_is_one_entry_that_spares_the_fallen_and_goes_stale(table):
    [bob], gm = await realm(table, "Bob"), table.gm
    await fight(table)
    await gm("npc add", name="Squire", stats="wounds 1", ally=True)
    await gm("scene add", character="Squire")
    opened, stale = await gm.press("Attack"), await tap(gm, "NPCs attack")
    assert "then" not in as_opened(opened.result.modal)
    table.dice.will_show(5, 10)
    fought = await aim(gm, opened, {"Ogre": ["Squire"], "Goblin": ["Squire"], "Squire": []}, then=True)
    assert "Ogre hits Squire" in fought
    assert "Goblin did not attack" in fought
    assert refused(await gm.fill(stale), "Something has changed", "round 2")
    await confirm(gm, "undo", entry=entry_of(fought))
    assert "round 1" in await bob("play")


async def test_a_private_scene_is_played_from_anywhere_and_stays_private(table):
    (bob, eve), gm = await realm(table, "Bob", "Eve"), table.gm
    await gm("turn open")
    thread = await new_thread(gm, "cellar", private=True, members=[gm, bob])
    made = await form(gm.at(thread), "Add NPCs", npcs="Lurker: wounds 9")
    await gm.at(thread).fill(await gm.at(thread).press("Start a scene", made), name="The Cellar")
    table.dice.will_show(99)
    assert not {"Roll", "Say"} & set((await bob("play")).buttons)
    assert "Say" in (await bob.at(thread)("play")).buttons
    assert (await form(bob, "Attack")).private
    assert "Bob misses Lurker" in in_public(thread)
    await table.env.advance_time(4 * DAY)
    await form(gm, "Deadline")
    home = await eve("play")
    assert "Since you last acted" in home
    assert "Cellar" not in home.text + in_public(table.channel)
    assert "Lurker" not in in_public(table.channel)


async def test_someone_back_or_new_gets_what_they_missed(table):
    (bob, _), gm = await realm(table, "Bob", "Eve"), table.gm
    await gm("turn open")
    assert "Log" not in (await bob("play")).buttons
    await table.env.advance_time(20 * DAY)
    for news in ("Frost came.", "The ||king|| is dead."):
        await gm("turn news", text=news)
        await confirm(gm, "turn close")
    assert "The story so far: 2 turns" in await table.seat("stranger")("play")
    late = await join(table, "Late", "WS 30")
    assert "Turn 1: Frost came." in await late("play")
    home = await bob("play")
    assert all(each in home for each in ("Since you last acted", "2 turns", "New to the party: Late"))
    assert "||Turn 2: The king is dead.||" in home
    await bob("say", text="I am back.")
    assert "Since you last acted" not in await bob("play")


async def test_a_gm_acts_as_a_group_and_a_player_as_their_champion(table):
    [bob], gm = await realm(table, "Bob"), table.gm
    await fight(table)
    await gm("character give", character="Ogre", player=bob.actor)
    assert "Wounds 20/20" in await tap(bob, "As Ogre")
    home = await form(gm, "Act as", character="Goblin")
    table.dice.will_show(99, 99, 99)
    assert "Goblin 3 misses Bob" in await gm.fill(await gm.press("Attack", home), target=["Bob"])
    assert "To act: Bob and Ogre" in await gm.press("As GM", home)


async def test_the_dead_are_offered_a_new_character_and_an_archive_only_its_story(table):
    [bob], gm = await realm(table, "Bob"), table.gm
    await gm("gm set", character="Bob", stats="wounds 0")
    table.dice.will_show(10)
    await gm("gm damage", character="Bob", amount=30)
    await bob.press("Confirm", await bob.press("Accept death", await tap(bob, "Choose")))
    home = await bob("play")
    assert "Bob is dead" in home
    assert home.buttons == ["Sheet", "More", "Make a character"]
    await gm("campaign archive")
    assert (await bob("play")).buttons == ["Log", "More"]


async def test_a_locked_turn_reopens_from_its_form_and_a_bad_date_changes_nothing(table):
    await realm(table, "Bob")
    gm = table.gm
    assert refused(await form(gm, "Open the turn", when="03/04"), "03/04")
    assert "Turn 14 is open" in await form(gm, "Open the turn", turn="14")
    await tap(gm, "Lock orders")
    reopened = await form(gm, "Reopen", deadline="none")
    assert "Turn 14 is open" in reopened
    assert "due" not in reopened


async def test_one_bad_line_adds_no_npc(table):
    await realm(table)
    gm, typed = table.gm, "Ogre: WS 40\nGoblin: WS lots"
    assert refused(await gm.fill(await gm("npc add"), npcs=typed), "Line 2", "Goblin: WS lots")
    assert "Ogre" not in await tap(gm, "NPCs")
    assert as_opened((await gm("npc add", name="Ogre")).result.modal) == {"npcs": "Ogre: "}


async def test_a_command_in_a_hint_is_a_mention_and_one_in_peoples_text_is_not(table):
    [bob] = await realm(table, "Bob")
    ids = {each.name: each.id for each in await table.env.bot.tree.fetch_commands()}
    await table.restart()
    [refusal] = (await bob("attack", target="Ogre", using="Sword")).messages
    assert f"</scene start:{ids['scene']}>." in markdown_of(refusal)
    table.dice.will_show(1)
    for seen in (await bob("roll", what="1d6", note="see /log"), await bob("sheet", character="a /log")):
        assert "</log" not in markdown_of(seen.messages[0])


async def test_the_npcs_round_leaves_out_a_players_copy_and_whoever_has_just_fallen(table):
    [bob], gm = await realm(table, "Bob"), table.gm
    await form(gm, "Add NPCs", npcs="Squire: WS 90", ally=True)
    made = await form(gm, "Add NPCs", npcs="Rat: T 5, wounds 1\nWolf: wounds 5")
    await form(gm, "Add NPCs", npcs="Dragon: wounds 90")
    opened = await gm.press("Start a scene", made)
    assert as_opened(opened.result.modal) == {"npcs": ["Wolf", "Rat"]}
    await gm.fill(opened, name="The Den", npcs=["Squire", "Rat"], mobs="2 Wolves")
    await gm("character give", character="Wolf 2", player=bob.actor)
    table.dice.will_show(5, 10, 99)
    fought = await aim(gm, await tap(gm, "NPCs attack"), {"Squire": "Rat"})
    assert all(each in fought for each in ("Squire hits Rat", "Rat did not attack", "Wolf 1 misses"))
    assert "Attack" in (await tap(bob, "As Wolf 2")).buttons


async def test_a_form_about_the_month_or_the_domains_goes_stale(table):
    await realm(table, "Bob")
    gm = table.gm
    await gm("turn open")
    deadline, founding = await tap(gm, "Deadline"), await tap(gm, "Found domains")
    await gm("gm apply", effects="Bob: treasury 77")
    await confirm(gm, "turn close")
    await gm("turn lock")
    assert refused(await gm.fill(deadline), "Something has changed", "Reopen turn 2")
    assert refused(await gm.fill(founding), "Something has changed", "Bob: population 500")


async def test_a_name_with_a_comma_can_be_picked_with_another(table):
    await realm(table, "Bob", "Aldric, the Bold")
    called = await form(table.gm, "Call a roll", what="Agility", character=["Aldric, the Bold", "Bob"])
    assert "Aldric, the Bold and Bob: roll Agility" in called


async def test_a_form_is_not_opened_for_an_attack_out_of_turn(table):
    [bob] = await realm(table, "Bob")
    await fight(table, initiative=True)
    await table.gm("gm set", character="Ogre", stats="Ag 90")
    assert refused(await tap(bob, "Attack"), "Ogre is next")


async def test_a_private_ability_is_not_where_a_form_starts_at_the_table(table):
    [kara], gm = await demigods(table, "Kara"), table.gm
    aside = kara.at(await new_thread(gm, "aside", private=True, members=[gm, kara]))
    await aside("ability propose", name="Dark Pact", description="Nobody knows")
    await gm("ability tier", character="Kara", name="Dark Pact", decision="1")
    await aside("ability buy", ranks="Dark Pact 1")
    table.dice.will_show(*successes(1, 5))
    await aside("roll", what="Might + Dark Pact")
    assert as_opened((await tap(aside, "Roll")).result.modal) == {"what": ["Might + Dark Pact"]}
    opened = await tap(kara, "Roll")
    assert as_opened(opened.result.modal) == {"what": ["Might"]}
    assert offered(opened, "what")["Might + Dark Pact"].startswith("Private")


async def test_a_battle_starts_from_a_form_and_is_then_on_the_card(table):
    [bob], gm = await realm(table, "Bob"), table.gm
    await gm("gm apply", effects="Bob: population 100; levy 20")
    opened = await tap(gm, "Start a battle")
    await gm.fill(opened, name="The Raid", attackers="Bob", defenders="Bandits: 9 levy")
    assert "The Raid begins" in in_public(table.channel)
    assert "Charge" in (await tap(bob, "Battle")).buttons


async def test_the_gms_home_has_at_most_eight_buttons_and_leads_with_what_is_next(table):
    gm, (bob, mira) = table.gm, await realm(table, "Bob", "Mira")

    async def buttons():
        home = await gm("play")
        assert len(home.buttons) <= 8
        assert home.buttons[-1] == "More"
        return home.buttons

    assert (await buttons())[:3] == ["Keep the story", "Add NPCs", "Start a scene"]
    await gm("turn open")
    assert {"Event", "Close turn", "Deadline"} <= set(await buttons())
    for player in (bob, mira):
        await player("orders", first="Hunt")
    assert (await buttons())[:3] == ["Resolve", "Reports", "Close turn"]
    await fight(table)
    assert (await buttons())[:4] == ["NPCs attack", "Next round", "End scene", "Resolve"]
    assert "until you press Keep the story" in await gm("play")
    for number in range(4):
        await table.seat(f"late{number}")("character create", name=f"Late {number}")
        await gm("gm plan", text=f"Plot {number}")
    assert "Log #" in await gm("battle start", name="The Raid", attackers="Bandits: 9 levy", defenders="Wolves: 9 levy")
    assert await buttons() == ["Battle", "Review", "Inbox", "NPCs attack", "Next round", "End scene", "Resolve", "More"]
    for menu in gm_buttons.MENUS:
        assert len((await gm.press(menu, await gm.press("More", await gm("play")))).buttons) <= 9


async def test_demigod_shows_no_domains_or_battles_until_its_gm_asks(table):
    gm, _ = table.gm, await demigods(table, "Kara")

    async def offered_to_the_gm():
        cards = [await gm("play"), await menu_with(gm, "Map"), await gm.press("GM commands", await gm("help"))]
        return "\n".join(each.text + str(each.buttons) for each in cards).lower().replace("use domains", "")

    assert not re.search("domain|battle", await offered_to_the_gm())
    await form(gm, "Use domains")
    for word in ("'domains'", "start a battle", "/domain set"):
        assert word in await offered_to_the_gm()


async def test_a_won_fight_leads_with_its_end(table):
    gm, _ = table.gm, await realm(table, "Bob")
    await gm("npc add", name="Ogre", stats="wounds 2")
    await gm("scene start", name="The Ford", who="Bob, Ogre")
    assert (await gm("play")).buttons[0] == "NPCs attack"
    await gm("gm damage", character="Ogre", amount=99)
    home = await gm("play")
    assert "No enemy is left standing" in home
    assert home.buttons[0] == "End scene"
