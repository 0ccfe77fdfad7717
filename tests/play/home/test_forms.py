"""Forms as people meet them: their defaults, their lists, and being sent twice, late or wrong."""

from bot.demo.table import as_opened, boxes_of, buttons_of, text_of
from tests.play.home.test_tapping import form, tap
from tests.play.scenery import (
    aim,
    confirm,
    demigods,
    entry_of,
    from_more,
    in_public,
    intro_of,
    new_thread,
    offered,
    realm,
    refused,
    send_again,
    successes,
    teach,
)


def held(opened):
    return as_opened(opened.result.modal)


async def with_a_champion(table, stats="WS 30"):
    [bob] = await realm(table, "Bob")
    await table.gm("npc add", name="Hobb", stats=stats)
    await table.gm("character give", character="Hobb", player=bob.actor)
    return bob


async def an_order(table):
    [bob] = await realm(table, "Bob")
    await table.gm("gm apply", effects="Bob: population 100, treasury 900")
    await table.gm("turn open")
    await bob("orders", both="Build a mill")
    return bob, await table.gm("turn resolve")


async def test_minions_do_not_inherit_a_lethal_goal_and_its_owner_keeps_it(table):
    await demigods(table, "Kara")
    gm = table.gm
    table.dice.otherwise = lambda _: 2
    await form(gm, "Add NPCs", npcs="Titan: might 2\nCultist: might 2")
    await form(gm, "Start a scene", name="The Temple", mobs="Titan, 2 Cultist")
    await gm("defense", against="melee", using="Might", character="Kara")
    await gm("attack", character="Titan", target="Kara", using="Might", goal="Slay", kind="lethal")
    mobbed = await aim(gm, await tap(gm, "NPCs attack"), weapons={"Cultist": "Might"})
    assert mobbed.text.count("to Kara's 0, nonlethal") == 2
    assert "Slay" not in mobbed
    await gm("scene next")
    assert "Slay" in await aim(gm, await tap(gm, "NPCs attack"), {"Cultist": []}, {"Titan": "Might"})


async def test_a_goal_on_a_thing_is_continued_by_its_owner_and_picked_by_a_friend(table):
    kara, orin = await demigods(table, "Kara", "Orin")
    gm = table.gm
    table.dice.otherwise = lambda _: 2
    await form(gm, "Add NPCs", npcs="Titan: level 9, might 2\nRat: might 1")
    await form(gm, "Start a scene", name="The Temple", npcs=["Titan", "Rat"])
    assert "Titan's crown" in await form(kara, "Attack", target="Titan", goal="Take it", thing="crown")
    opened = await tap(orin, "Attack")
    assert offered(opened, "toward")["Take it"].startswith("Titan's crown · nonlethal")
    wrong = await orin.fill(opened, target="Rat", toward="Take it")
    assert refused(wrong, "a goal against Titan, not Rat")
    assert "Titan's crown" in await orin.fill(await orin.press("Try again", wrong), target="Titan")
    await gm("scene next")
    assert "Titan's crown" in await form(kara, "Attack")


async def test_a_private_weapon_is_not_picked_and_the_form_says_why(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("gm apply", effects="Bob: item Longbow: weapon 3")
    await gm("npc add", name="Ogre", stats="wounds 20")
    await form(gm, "Start a scene", name="The Ford", npcs="Ogre")
    opened = await tap(bob, "Attack")
    assert held(opened)["using"] == "Unarmed"
    assert offered(opened, "using")["Longbow"].startswith("Private")
    assert "What is private is not picked for you" in str(opened.result.modal)


async def test_an_ability_may_share_an_attributes_name_and_pools_are_one_list(table):
    [kara] = await demigods(table, "Kara")
    gm = table.gm
    await teach(table, kara, "Kara", Agility=(1, 1), **dict.fromkeys(("Ash", "Bile", "Cold", "Dread", "Echo"), (1, 1)))
    await gm("task set", name="Bones", total=9)
    opened = await kara.press("Attempt it")
    assert {"Agility", "+ Agility"} <= offered(opened, "using").keys()
    assert len(offered(opened, "using")) == 10
    table.dice.will_show(*successes(2, 5))
    assert "Might 4 + Agility 1" in await kara.fill(opened, using=["Might", "+ Agility"])


async def test_a_character_whose_name_is_two_others_names_is_picked_alone(table):
    await realm(table, "Bob", "Mira", "Bob, Mira")
    gm = table.gm
    await gm("gm apply", effects="everyone: wounds -3")
    await gm.fill(await from_more(gm, "Grant a rest"), character=["Bob", "Mira"])
    party = (await gm("party")).text
    assert party.count("Wounds 14/14") == 2
    assert "Wounds 11/14" in party.partition("Bob, Mira")[2]


async def test_every_kind_of_npc_attacks_however_many_there_are(table):
    await realm(table, "Bob")
    gm, kinds = table.gm, ["Ant", "Bat", "Cur", "Doe", "Eel", "Fox"]
    await form(gm, "Add NPCs", npcs="\n".join(f"{name}: WS 20" for name in kinds))
    await form(gm, "Start a scene", name="The Ford", npcs=kinds)
    first_page = await form(gm, "NPCs attack")
    assert "Nothing is done yet" in first_page
    table.dice.will_show(*[90] * 6)
    fought = await gm.fill(await gm.press("More options", first_page))
    assert all(f"{name} misses Bob" in fought for name in kinds)


async def test_a_long_list_says_that_it_is_cut_and_takes_the_rest_by_name(table):
    await realm(table, "Bob")
    gm = table.gm
    for first in (1, 16):
        await form(gm, "Add NPCs", npcs="\n".join(f"Guard {n}: WS 20" for n in range(first, first + 15)))
    opened = await tap(gm, "Act as")
    assert "The first 25 of 31" in str(opened.result.modal)
    assert "Guard 1" not in offered(opened, "character")
    assert refused(await gm.fill(opened, **{"character-others": "Gaurd 1"}), "Did you mean Guard 1")
    assert (await send_again(gm, opened, **{"character-others": "guard 1"})).text.startswith("Guard 1\n")


async def test_a_project_sent_twice_or_opened_again_is_one_months_work(table):
    bob, card = await an_order(table)
    gm = table.gm
    opened = await gm.press("Project", card)
    card = await gm.fill(opened, name="Mill", advance="2", total="9", done="holding Mill: income 30")
    assert refused(await send_again(gm, opened, name="Mill", advance="2", total="9"), "already been done")
    again = await gm.press("Project", card)
    assert held(again) == {"name": "Mill", "advance": "2", "total": "9", "done": "holding Mill: income 30"}
    await gm.fill(again, advance="3")
    await confirm(gm, "turn close")
    assert "3/9" in await bob("report")


async def test_an_old_outcome_keeps_a_cost_that_was_added_since(table):
    bob, card = await an_order(table)
    gm = table.gm
    old = await gm.press("Outcome", card)
    await gm.fill(await gm.press("Cost", card), name="Timber", amount="300")
    late = await gm.fill(old, outcome="It stands.", effects="levy +5")
    assert refused(late, "Something has changed", "treasury -300 for Timber")
    again = await gm.press("Try again", late)
    assert held(again) == {"outcome": "It stands.", "effects": "treasury -300 for Timber\nlevy +5"}
    await gm.fill(again)
    await confirm(gm, "turn close")
    report = await bob("report")
    assert "Timber" in report
    assert "0 → 5" in report


async def test_nothing_from_round_one_spends_round_two(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("npc add", name="Ogre", stats="wounds 20")
    await form(gm, "Start a scene", name="The Ford", npcs="Ogre")
    home = await bob("play")
    old = await bob.press("Attack", home)
    await gm("scene next")
    assert refused(await bob.fill(old), "Something has changed", "round 2")
    assert refused(await bob.press("I'm done", home), "Round 1 is over")
    assert "yet to act" in await bob("play")


async def test_a_second_im_done_never_spends_the_champions_action(table):
    bob = await with_a_champion(table)
    await table.gm("scene start", name="The Ford")
    asked = await bob.press("I'm done")
    assert asked.buttons == ["Bob", "Hobb"]
    await bob.press("Bob", asked)
    assert refused(await bob.press("Bob", asked), "already acted")
    assert (await bob.press("I'm done")).buttons == ["Hobb"]
    assert refused(await bob("scene skip"), "Bob has already acted")
    assert "Hobb has yet to act" in await bob("inbox")


async def test_a_refused_form_names_every_fault_and_opens_again_as_it_was_sent(table):
    await realm(table, "Bob")
    gm = table.gm
    opened = await gm.press("Write a spell", await from_more(gm, "Spells"))
    typed = {"name": "Firebolt", "casting_value": "high", "damage": "a lot", "effect": "It burns"}
    wrong = await gm.fill(opened, **typed)
    assert refused(wrong, "Casting value must be a whole number", "Damage is what the spell adds")
    again = await gm.press("Try again", wrong)
    assert held(again) == typed
    assert "Firebolt is added" in await gm.fill(again, casting_value="8", damage="3")
    assert refused(await send_again(gm, opened, **typed | {"casting_value": "8", "damage": "3"}), "already been done")


async def test_a_refused_rune_opens_again_with_its_word_and_a_restart_says_what_was_lost(table):
    [bob] = await realm(table, "Bob")
    await table.gm("turn open")
    await table.gm("gm apply", effects="Bob: rune lore 1; item Axe: weapon good")
    wrong = await form(bob, "Inscribe", item="Axe", word="Cold Flame", master=True)
    assert refused(wrong, "a single word", "Cold Flame")
    assert held(await bob.press("Try again", wrong)) == {"item": ["Axe"], "word": "Cold Flame", "master": True}
    await table.restart()
    lost = await bob.press("Try again", wrong)
    assert refused(lost, "no longer hold what was entered")
    assert "Flame on Axe" in await bob.fill(await bob.press("Open the form", lost), item="Axe", word="Flame")


async def test_dispel_is_for_the_champion_who_alone_can(table):
    bob = await with_a_champion(table, "power 2")
    gm = table.gm
    await table.seat("Ana")("character create", name="Mira")
    await gm("gm set", character="Mira", stats="power 1")
    await gm("npc add", name="Shaman", stats="power 2")
    await gm("spell add", name="Hex", casting_value=5, lasting=True)
    await gm("spell grant", character="Shaman", spell="Hex")
    await form(gm, "Start a scene", name="The Ford", npcs="Shaman")
    table.dice.will_show(3, 4, 9, 8)
    await gm("cast", spell="Hex", dice=2, character="Shaman")
    odds = await bob.press("Dispel")
    assert "Hobb: dispelling Hex" in odds
    assert "Hobb dispels Hex" in await bob.press("2 dice", odds)


async def test_an_attempt_asks_who_makes_it_unless_only_one_can(table):
    [kara] = await demigods(table, "Kara")
    gm = table.gm
    await gm("npc add", name="Hound", stats="might 2")
    await gm("character give", character="Hound", player=kara.actor)
    await gm("task set", name="Bones", total=9, attempts=2)
    asked = await kara.press("Attempt it")
    assert asked.buttons == ["Kara", "Hound"]
    table.dice.will_show(*successes(1, 2))
    assert "Hound: 1 success" in await kara.fill(await kara.press("Hound", asked), using="Might")
    await gm("character retire", character="Kara")
    assert (await kara.press("Attempt it")).result.modal["title"] == "Hound: Bones"


async def test_a_scene_ends_with_modifiers_on_its_death_saves(table):
    await realm(table, "Bob")
    gm = table.gm
    await gm("npc add", name="Ogre", stats="wounds 1")
    await form(gm, "Start a scene", name="The Ford", npcs="Ogre")
    await gm("gm damage", character="Ogre", amount=1, ignore_toughness=True)
    preview = await gm.fill(await gm.press("Death saves", await tap(gm, "End scene")), enemies="-2")
    assert "enemies −2" in preview
    assert held(await gm.press("Death saves", preview)) == {"enemies": "-2"}
    table.dice.will_show(6)
    await gm.press("Confirm", preview)
    assert "6 − 2" in in_public(table.channel)


async def test_a_place_is_shared_by_button_and_the_receipt_says_what_was_told(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm.press("Confirm", await form(gm, "Add places", text="Blackfen (marsh): A god. Links: Oakford\nOakford"))
    await gm("gm apply", effects="Bob: reveal Blackfen: Lights move there")
    told = await bob.fill(await bob.press("Share", await bob("map", place="Blackfen")), character="Mira")
    assert told.private
    assert "marsh · held by nobody · leads to Oakford" in told
    assert "Lights move there" in await mira("map", place="Blackfen")
    named = await bob.fill(await bob.press("Share", await bob("map", place="Oakford")), character="Mira")
    assert "Only its name" in named
    assert "A god" not in told


async def test_a_domain_is_given_spells_are_offered_and_an_npc_rests_by_button(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("gm apply", effects="Bob: population 100, treasury 900")
    assert "Give domain" not in (await bob("domain show")).buttons
    await gm.fill(await gm.press("Give domain", await gm("domain show", character="Bob")), to="Mira")
    assert "Treasury 900" in await mira("play")

    for name in ("Ward, Greater", "Ward"):
        await gm("spell add", name=name, casting_value=5)
    opened = await gm.press("Offer spells", await from_more(gm, "Spells"))
    await gm.fill(opened, character="Bob", choices=["Ward, Greater"])
    assert (await bob.press("Pick spells")).buttons == ["Learn"]

    await gm("npc add", name="Ogre", stats="wounds 20")
    await gm("gm apply", effects="Ogre: wounds -5")
    await gm.fill(await from_more(gm, "Grant a rest"), character="Ogre")
    assert "Wounds 20/20" in await gm("sheet", character="Ogre")


async def test_attacks_from_several_enemies_are_all_resisted_from_the_inbox(table):
    [kara] = await demigods(table, "Kara")
    gm = table.gm
    await form(gm, "Add NPCs", npcs="Titan: level 9, might 1\nRat: might 1")
    await form(gm, "Start a scene", name="The Temple", npcs=["Titan", "Rat"])
    table.dice.otherwise = lambda _: 8
    await aim(gm, await tap(gm, "NPCs attack"), weapons={"Titan": "Might", "Rat": "Might"})
    assert (await kara.press("Resist all", await kara("inbox"))).text.count("0 victories") == 2
    assert "Resist all" not in (await kara("inbox")).buttons


async def test_gear_starts_on_no_kind_and_its_rarer_options_are_one_more_page(table):
    ben = table.seat("Ben")
    await table.gm("campaign create", name="The Marches", system="realm")
    opened = await ben.press("Add gear", await form(ben, "Make a character", name="Bob"))
    assert held(opened) == {}
    added = await ben.fill(opened, name="Javelin", kind="Weapon", quality="Good", ranged="Yes")
    assert "ranged" in added
    assert "good" in added
    await confirm(table.gm, "undo", entry=entry_of(added))
    assert "Javelin" not in await ben("sheet")


async def test_next_round_is_highlighted_only_once_the_npcs_have_acted(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("npc add", name="Ogre", stats="wounds 20")
    await form(gm, "Start a scene", name="The Ford", npcs="Ogre")

    def highlighted():
        notice = [each for each in gm.history if "All the players" in text_of(each)][-1]
        return [button.label for button in buttons_of(notice) if button.style.name == "primary"]

    await bob("scene skip")
    assert highlighted() == ["NPCs attack"]
    await gm("scene next")
    await gm("scene skip", character="Ogre")
    await bob("scene skip")
    assert highlighted() == ["Next round"]


async def test_an_outcome_shows_its_order_and_roll_with_examples_that_work_in_its_game(table):
    [kara] = await demigods(table, "Kara")
    gm = table.gm
    await gm("gm apply", effects="Kara: project Temple 0/4")
    await gm("turn open")
    await kara("orders", first="Seek the *oracle*")
    table.dice.will_show(*successes(2, 3))
    card = await gm.fill(await gm.press("Roll for them", await gm("turn resolve")), what="Wits")
    opened = await gm.press("Outcome", card)
    assert intro_of(opened).startswith("Seek the *oracle*\n→ Wits")
    examples = boxes_of(opened.result.modal)["effects"]["placeholder"]
    assert "is resolved" in await gm.fill(opened, effects=examples)


async def test_buying_ranks_shows_the_prices(table):
    [kara] = await demigods(table, "Kara")
    await teach(table, kara, "Kara", Flight=(2, 1))
    assert "Flight: 3 points a rank" in intro_of(await kara("ability buy"))


async def test_a_second_page_in_a_private_thread_stays_there(table):
    bob, mira = await realm(table, "Bob", "Mira")
    aside = bob.at(await new_thread(table.gm, "aside", private=True, members=[table.gm, bob]))
    table.dice.will_show(3, 4)
    assert "Bob: 7" in await form(aside, "Roll", note="Bones", dice="2d6")
    assert "Bones" not in await mira("log")


async def test_a_cost_replaces_only_coin_of_its_name(table):
    _, card = await an_order(table)
    gm = table.gm
    written = await gm.fill(await gm.press("Outcome", card), effects="population +50 (Refugees)")
    charged = await gm.fill(
        await gm.press("Cost", await gm.press("Go over them", written)), name="Refugees", amount="20"
    )
    effects = held(await gm.press("Outcome", charged))["effects"].splitlines()
    assert [line.split(" for ")[0].split(" (")[0] for line in effects] == ["population +50", "treasury -20"]


async def test_npcs_can_be_rested_before_there_is_a_party(table):
    await realm(table)
    await table.gm("npc add", name="Ogre", stats="wounds 20")
    await table.gm("gm damage", character="Ogre", amount=9)
    assert "Ogre" in await table.gm.fill(await from_more(table.gm, "Grant a rest"), character=["Ogre"])


async def test_a_champion_whom_the_table_has_not_seen_is_marked_in_lists(table):
    await with_a_champion(table)

    async def marks():
        options = boxes_of((await tap(table.gm, "Call a roll")).result.modal)["character"]["options"]
        return {each["label"]: each.get("description") for each in options}

    assert await marks() == {"Bob": None, "Hobb": "Private"}
    await table.gm("scene start", name="The Ford")
    assert await marks() == {"Bob": None, "Hobb": None}


async def test_a_long_list_says_once_that_it_goes_on(table):
    await realm(table, "Bob")
    await table.gm("npc add", name="Guard", stats="wounds 5")
    await table.gm("scene start", name="The Gate")
    await table.gm("scene add", character="Guard", count=29)
    [part, *_] = (await from_more(table.gm, "Grant a rest")).result.modal["components"]
    assert part["description"] == "The first 25 of 31. Type any other in its own box. Leave it empty for the party."
