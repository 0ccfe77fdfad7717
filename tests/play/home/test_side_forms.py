"""The forms behind More, the domain and the smith's card, and lists that are too long for a form."""

from bot.demo.table import as_opened
from tests.play.home.test_tapping import form, tap
from tests.play.scenery import (
    aim,
    box_labels,
    confirm,
    demigods,
    entry_of,
    from_more,
    in_public,
    latest,
    new_thread,
    offered,
    private_channel,
    realm,
    refused,
    successes,
)


async def test_xp_goes_to_the_party_or_to_those_picked(table):
    await demigods(table, "Kara", "Orin")
    gm = table.gm
    given = await gm.fill(await from_more(gm, "Give XP"), amount="5")
    assert "Kara gains 5 XP" in given
    assert "Orin gains 5 XP" in given
    given = await gm.fill(await from_more(gm, "Give XP"), amount="2 XP", character="Orin")
    assert "Orin gains 2 XP" in given
    assert "Kara" not in given
    assert refused(await gm.fill(await from_more(gm, "Give XP"), amount="lots"), "XP", "lots")


async def test_a_rest_restores_those_picked(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("gm apply", effects="everyone: wounds -3")
    hurt = (await mira("play")).text
    await gm.fill(await from_more(gm, "Grant a rest"), character="Bob")
    assert "14/14" in await bob("play")
    assert "11/14" in hurt
    assert "11/14" in await mira("play")


async def test_a_task_is_started_and_released_by_tapping_and_a_second_tap_adds_nothing(table):
    [kara] = await demigods(table, "Kara")
    gm = table.gm
    await gm.fill(
        await gm.press("Start a task", await from_more(gm, "Tasks")), name="Bones", total="9", character="Kara"
    )
    table.dice.will_show(*successes(1, 2))
    await kara("task attempt", name="Bones", using="Eminence")
    assert (await from_more(kara, "Tasks")).buttons == []
    listing = await from_more(gm, "Tasks")
    assert "1 attempt ready" in await gm.press("Allow an attempt", listing)
    assert refused(await gm.press("Allow an attempt", listing), "1 attempt ready now")
    again = await gm.fill(await gm.press("Start a task", listing), name="bones", total="2")
    assert refused(again, "already a task called Bones")


async def test_a_spell_is_written_taught_and_cast_by_tapping(table):
    bob, _ = await realm(table, "Bob", "Mira")
    gm = table.gm
    opened = await gm.press("Write a spell", await from_more(gm, "Spells"))
    written = await gm.fill(opened, name="Firebolt", casting_value="8", damage="1 + 1 per die")
    assert "damage d10 + 1 + 1 per die" in written
    assert written.private
    assert as_opened((await gm.press("Teach", written)).result.modal) == {}
    taught = await gm.fill(await gm.press("Teach", written), character="Bob")
    assert "Bob learns Firebolt" in taught
    assert "Bob cannot cast without Power" in taught
    await form(gm, "Effects", effects="Bob: power 1")
    assert "Cast" in (await bob("play")).buttons
    assert list(offered(await gm.press("Teach", await from_more(gm, "Spells")), "character").items()) == [
        ("Mira", "Power 0"),
        ("Bob", "Knows it"),
    ]
    assert (await from_more(bob, "Spells")).buttons == []
    again = await gm.fill(await gm.press("Write a spell", written), name="firebolt", casting_value="3")
    assert refused(again, "already a spell called Firebolt")


async def test_a_smith_orders_a_rune_from_a_list_and_the_form_is_for_that_month(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    await gm("turn open")
    assert "Inscribe" not in (await bob("play")).buttons
    await gm("gm set", character="Bob", stats="rune lore 1")
    assert refused(await tap(bob, "Inscribe"), "no single item with room")
    await gm("gm apply", effects="Bob: item Axe: weapon good; item Stick: weapon poor; item Arrow x9")
    stale = await tap(bob, "Inscribe")
    assert offered(stale, "item") == {"Axe": "Private · 2 slots free"}
    assert "master word Flame on Axe" in await form(bob, "Inscribe", item="Axe", word="Flame", master=True)
    await confirm(gm, "turn close")
    assert "takes hold on Axe" in await tap(bob, "Report")
    await gm("gm apply", effects="Bob: item Helm: armor good")
    assert refused(await bob.fill(stale, item="Axe", word="Frost"), "Something has changed", "Turn 2", "Frost")
    assert "Flame" not in in_public(table.channel)


async def test_a_payment_starts_on_nobody_and_lists_no_secret_domain(table):
    bob, mira = await realm(table, "Bob", "Mira")
    gm = table.gm
    await gm("npc add", name="Baron", stats="WS 30")
    await gm("gm apply", effects="Bob, Baron: population 100, treasury 500")
    domain = await tap(bob, "Domain")
    assert refused(await bob.press("Pay", domain), "Nobody else whom you know of")
    await gm("gm apply", effects="Mira: population 100")
    opened = await bob.press("Pay", domain)
    assert list(offered(opened, "to")) == ["Mira"]
    assert as_opened(opened.result.modal) == {}
    assert refused(await bob.fill(await bob.press("Pay", domain), to="Mira", amount="10%"), "cannot be a share")
    opened = await bob.press("Pay", domain)
    await table.restart()
    paid = await bob.fill(opened, to="Mira", amount="120 gold", note="For timber")
    assert paid.private
    assert "That leaves 380" in paid
    assert "Treasury 120" in await mira("play")
    assert "a month" in await bob.fill(await bob.press("Pay", domain), to="Mira", amount="5", monthly=True)


async def test_domains_are_founded_for_names_with_punctuation(table):
    await realm(table, "Bob")
    for name in ("Aldric, the Bold", "Unit 7: Omega"):
        await table.seat(name[:4])("character create", name=name)
    await form(table.gm, "Found domains")
    assert (await table.gm("domain show")).text.count("Treasury 2,000") == 3


async def test_too_many_pools_for_a_list_are_picked_in_two_parts(table):
    await demigods(table, "Kara")
    gm, abilities = table.gm, ["Ash", "Bile", "Claws", "Dread", "Echo", "Fangs", "Gale"]
    await gm("npc add", name="Titan", stats="might 3, wits 1, " + ", ".join(f"{each} 1" for each in abilities))
    await gm("scene start", name="The Temple")
    await gm("scene add", character="Titan")
    home = await form(gm, "Act as", character="Titan")
    opened = await gm.press("Roll", home)
    assert set(offered(opened, "what")) == {
        "Might",
        "Wits",
        "Agility",
        "Eminence",
        *(f"+ {each}" for each in abilities),
    }
    assert as_opened(opened.result.modal)["what"] == ["Might", "+ Ash"]
    table.dice.will_show(*successes(1, 2))
    assert "Wits 1 + Gale 1" in await gm.fill(opened, what=["+ Gale", "Wits"])
    assert refused(await gm.fill(await gm.press("Attack", home), using=["+ Gale", "+ Echo"]), "Pick one attribute")
    table.dice.will_show(*successes(1, 2))
    assert "Wits 1 + Fangs 1" in await aim(gm, await tap(gm, "NPCs attack"), weapons={"Titan": ["Wits", "+ Fangs"]})


async def test_the_npcs_round_asks_what_a_boss_with_several_weapons_strikes_with(table):
    await realm(table, "Bob")
    gm = table.gm
    await gm("npc add", name="Ogre", stats="wounds 20", weapon="Club SB+2")
    await gm("item add", name="Sling", kind="weapon", character="Ogre")
    await gm("npc add", name="Goblin", stats="wounds 6", weapon="Spear")
    await form(gm, "Start a scene", name="The Ford", mobs="Ogre, 2 Goblin")
    opened = await tap(gm, "NPCs attack")
    assert box_labels(opened) == [
        "Ogre: whom to attack",
        "Ogre: with",
        "Goblin ×2: whom to attack",
        "Then start round 2",
    ]
    table.dice.will_show(99, 99, 99)
    struck = await aim(gm, opened, weapons={"Ogre": "Sling"})
    assert "Sling" in struck
    assert "Club" not in struck


async def test_the_npcs_round_puts_what_has_no_room_behind_more_options(table):
    await demigods(table, "Kara")
    gm, fields = table.gm, []
    await gm("scene start", name="The Temple")
    for name in ("Ash", "Bile", "Claws", "Dread", "Echo"):
        await gm("npc add", name=name, stats="might 2")
        await gm("scene add", character=name)
        boxes = (await tap(gm, "NPCs attack")).result.modal["components"]
        fields.append(" ".join(each["component"]["custom_id"].rstrip("0123456789") for each in boxes))
    assert fields == [
        "targets weapons then",
        "targets weapons targets weapons then",
        "targets targets targets weapons more",
        *["targets targets targets targets more"] * 2,
    ]


async def test_a_task_from_the_gm_channel_reaches_the_table_only_if_it_is_for_anyone(table):
    _, orin = await demigods(table, "Kara", "Orin")
    study = await private_channel(table, "study", table.gm)
    await table.gm("campaign private", channel=study)
    gm = table.gm.at(study)
    await gm.fill(
        await gm.press("Start a task", await from_more(gm, "Tasks")), name="Treason", total="9", character="Kara"
    )
    await gm.fill(await gm.press("Start a task", await from_more(gm, "Tasks")), name="Bridge", total="9")
    for heard in (in_public(table.channel), (await orin("log")).text, (await from_more(orin, "Tasks")).text):
        assert "Bridge" in heard
        assert "Treason" not in heard


async def test_the_board_drops_the_bars_of_a_mobs_fallen(table):
    [kara] = await demigods(table, "Kara")
    gm = table.gm
    await gm("npc add", name="Cultist", stats="might 2")
    await form(gm, "Start a scene", name="The Temple", mobs="2 Cultist")
    for target, victories in (("Cultist 1", 3), ("Cultist 2", 1)):
        await gm("gm goal", target=target, goal="Rout", kind="nonlethal", threshold=3, victories=victories)
    board = latest(kara, "The Temple · Round 1")
    assert "against Cultist 2" in board
    assert "against Cultist 1" not in board


async def test_a_rune_is_corrected_or_given_up_by_tapping(table):
    [bob] = await realm(table, "Bob")
    await table.gm("turn open")
    await table.gm("gm apply", effects="Bob: rune lore 1; item Axe: weapon good")
    assert "only go to a champion" in await form(bob, "Inscribe", item="Axe", word="Flmae")
    assert "orders sent" in await bob("play")
    assert refused(await form(bob, "Orders", first="Inscribe the word Flame on Axe"), "press Inscribe")
    corrected = await form(bob, "Inscribe", word="Flame")
    assert "Flame on Axe" in corrected
    assert "Flmae" not in corrected
    assert "You have no orders in" in await form(bob, "Orders", first="")
    await form(bob, "Orders", first="Dig a well")
    assert refused(await tap(bob, "Inscribe"), "orders for it already")
    await confirm(table.gm, "turn close")
    assert "takes hold" not in await tap(bob, "Report")


async def test_no_list_of_pools_starts_on_a_private_ability(table):
    [kara] = await demigods(table, "Kara")
    gm, aside = table.gm, await new_thread(table.gm, "aside", private=True, members=[table.gm, kara])
    await kara.at(aside)("ability propose", name="Poison", description="It creeps")
    await gm.at(aside)("ability tier", character="Kara", name="Poison", decision="1")
    await kara.at(aside)("ability buy", ranks="Poison 1")
    await gm("task set", name="Bones", total=9)
    await gm("gm call")
    assert "an ability" not in in_public(table.channel)
    for label in ("Attempt it", "Pick a roll"):
        pools = offered(await kara.press(label), "using")
        assert ["Private" in each for each in pools.values()] == [False] * 4 + [True] * 4
        assert ["Poison" in each for each in pools] == [False] * 4 + [True] * 4


async def test_a_character_called_everyone_is_never_taken_for_the_party(table):
    await realm(table, "Bob")
    await table.gm("gm apply", effects="Bob: population 1200, treasury 9000")
    await table.seat("wag")("character create", name="Everyone")
    assert refused(await form(table.gm, "Found domains"), "Rename them")
    assert "Treasury 9,000" in await table.gm("domain show", character="Bob")


async def test_an_attack_starts_on_no_ally_and_a_mob_on_what_they_all_carry(table):
    bob, _ = await realm(table, "Bob", "Mira")
    gm = table.gm
    await form(gm, "Start a scene", name="The Ford")
    opened = await tap(bob, "Attack")
    assert "target" not in as_opened(opened.result.modal)
    await gm("npc add", name="Goblin", stats="wounds 6", weapon="Spear")
    await gm("item add", name="Bow", kind="weapon", character="Goblin")
    await gm("scene add", character="Goblin", count=3)
    stale = await tap(gm, "NPCs attack")
    await gm("item remove", item="Bow", character="Goblin 2")
    assert "Goblin ×3: with" not in box_labels(await tap(gm, "NPCs attack"))
    assert refused(await aim(gm, stale, weapons={"Goblin": "Bow"}), "Something has changed")


async def test_a_corrected_rune_and_a_payment_are_undone_a_day_later_and_the_dead_are_in_no_list(table):
    bob, _, cy = await realm(table, "Bob", "Mira", "Cy")
    gm = table.gm
    await gm("turn open")
    await gm("gm apply", effects="everyone: population 100, treasury 500\nBob: rune lore 1; item Axe: weapon good")
    await form(bob, "Inscribe", item="Axe", word="Frost")
    corrected = await form(bob, "Inscribe", word="Flame")
    paid = await bob.fill(await bob.press("Pay", await tap(bob, "Domain")), to="Mira", amount="120")
    await table.env.advance_time(24 * 3600)
    for done in (corrected, paid):
        await confirm(gm, "undo", entry=entry_of(done))
    assert "Frost" in as_opened((await tap(bob, "Orders")).result.modal)["first"]
    assert "Treasury 500" in await bob("play")
    await gm("gm set", character="Cy", stats="wounds 0")
    table.dice.will_show(10)
    await gm("gm damage", character="Cy", amount=30)
    await cy.press("Confirm", await cy.press("Accept death", await tap(cy, "Choose")))
    assert list(offered(await bob.press("Pay", await tap(bob, "Domain")), "to")) == ["Mira"]
    assert list(offered(await from_more(gm, "Grant a rest"), "character")) == ["Bob", "Mira"]


async def test_boxes_that_are_wrong_only_together_are_named_with_the_rest(table):
    [bob] = await realm(table, "Bob")
    gm = table.gm
    ana = table.seat("Ana")
    gear = await ana.press("Add gear", await ana("character create", name="Mira"))
    wrong = await ana.fill(gear, name="Mail", kind="armor", value="SB+1", count="some")
    assert refused(wrong, "Damage or armor: The value of anything but a weapon", "How many")

    await gm("turn open")
    wrong = await bob.fill(await bob("orders"), first="Scout", both="Build", champion="\u200b")
    assert refused(wrong, "Either spend both", "Hand an action to a champion:")


async def test_a_taken_name_and_bad_stats_are_named_together(table):
    await realm(table, "Bob")
    ana = table.seat("Ana")
    wrong = await ana.fill(await tap(ana, "Make a character"), name="bob", typed="WS 450")
    assert refused(wrong, "already a character called Bob", "450")


async def test_a_bad_number_on_a_later_page_can_be_reached_again(table):
    [kara] = await demigods(table, "Kara")
    await table.gm("npc add", name="Titan", stats="might 3")
    await table.gm("scene start", name="The Temple", who="Kara, Titan")
    wrong = await kara.fill(await tap(kara, "Attack"), modifier="lots", thing="crown")
    assert refused(wrong, "lots")
    first_page = await kara.fill(await kara.press("Try again", wrong))
    second_page = await kara.press("More options", first_page)
    assert as_opened(second_page.result.modal) == {"modifier": "lots", "thing": "crown"}
