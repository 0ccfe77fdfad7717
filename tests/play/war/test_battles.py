from tests.play.scenery import confirm, custom_id, entry_of, latest, pinged, read_all, refused, replay
from tests.play.war.field import details, firebolt, lords, steady, wizard


async def test_the_worked_example_at_the_table(table):
    gm, (bob,) = table.gm, await lords(table, Bob="levy 90; mason 2")
    steady(table)
    await gm("battle start", name="The Ford", attackers="Bob", defenders="Bandits: 60 levy")
    first = await gm("battle next")
    assert all(each in first for each in ("81/90", "48/60", "30 attackers hold: 3 fell"))
    assert "51 vs 25" in await bob.press("Dice")
    assert "12 levy fled" in await gm("battle next")
    assert refused(await gm("battle next"), "/battle end")
    preview = await gm.press("Aftermath", await gm("inbox"))
    assert all(each in preview for each in ("15 fell: 6 dead", "24 fell: 15 dead", "90 → 84", "500 → 494"))
    await gm.press("Confirm", preview)
    assert "84 × levy" in await bob("domain show")

    await confirm(gm, "undo")
    assert "90 × levy" in await bob("domain show")
    await confirm(gm, "undo")
    assert "81/90" in await details(bob)


async def test_an_undo_says_what_becomes_of_the_men(table):
    gm, _ = table.gm, await lords(table, Bob="levy 90")
    steady(table)
    await gm("battle start", name="The Ford", attackers="Bob", defenders="Bandits: 60 levy")
    await gm("battle next")
    preview = await gm("undo")
    assert "attackers' levy 27 center, 27 left, 27 right → 90 reserve" in preview
    assert "units" not in preview


async def test_two_allies_and_a_wizard_beat_a_warband(table):
    gm, (bob, mira) = table.gm, await lords(table, Bob="levy 60; archer 30", Mira="levy 30")
    await firebolt(gm)
    await wizard(gm, "Mira")
    steady(table)
    await gm("battle start", name="Crow Hill", attackers="Bob; Mira", defenders="Warband: 150 levy")
    assert {bob.actor.id, mira.actor.id} <= set(pinged(table))

    # Mira casts but is asleep for the stances, so her men hold.
    assert "Bob, round 1: Charge" in await bob.press("Charge")
    await gm.press("Skirmish")
    table.dice.will_show(6, 5, 4)
    await mira.fill(await mira.press("Cast", await details(mira)), spell="Firebolt", dice="3", target="left")
    assert "Mira has no stance for round 1" in await gm("inbox")
    await table.restart()
    first = await gm("battle next")
    assert all(each in first for each in ("40 attackers charge", "50 defenders skirmish", "Mira casts"))

    # The GM fights round 2 before anyone has spoken, and takes it back.
    await gm("battle next")
    await confirm(gm, "undo")
    await confirm(gm, "turn close")
    assert "60 × levy" in await bob("report")
    await bob.press("Skirmish", await bob.press("Battle", await bob("inbox")))
    await mira.press("Skirmish", await details(mira))
    assert "All the players have chosen for round 2" in latest(gm, "All the players")
    assert "The attackers hold the field" in await gm.press("Fight the round", await details(gm))

    spoils = await gm.press("Spoils", await gm("battle end"))
    preview = await gm.fill(spoils, effects="Bob: treasury +500 for Loot; holding Crow Hill: income 40")
    assert all(each in preview for each in ("30 fell: 12 dead", "60 → 54", "500 → 491", "−1,300 → −800 (Loot)"))
    await gm.press("Confirm", preview)
    await confirm(gm, "turn close")
    report = await bob("report")
    assert "Died at “Crow Hill”: 6 levy and 3 archer" in report
    # 245 workers bring 4,900 and the hill 40, less 54 levy at 60 and 27 archers at 90.
    assert "Net −730 · Treasury −1,530" in report
    assert "27 × levy" in await mira("report")


async def test_refusals(table):
    gm, (bob, _) = table.gm, await lords(table, Bob="levy 60; mason 2", Mira="mason 1")

    async def start(attackers, defenders="Bandits: 9 levy", at=gm):
        return await at("battle start", name="Raid", attackers=attackers, defenders=defenders)

    assert refused(await start("Bob", at=bob), "Only a GM")
    assert refused(await start("Bob: 61 levy"), "the payroll has 60")
    assert refused(await start("Bob: 2 masons"), "no profile")
    assert refused(await start("Bob: 2 knigt"), "Did you mean knight?")
    assert refused(await start("Bobb"), "Did you mean Bob?")
    assert refused(await start("Mira"), "no troops")
    assert refused(await start("Bob: 9 levy", "Bob: 9 levy"), "named twice")
    assert refused(await gm("battle next"), "no battle")
    await start("Bob: 40 levies")
    assert refused(await start("Bob: 9 levy"), "still going in this channel")
    elsewhere = gm.at(table.guild.create_text_channel("north"))
    await table.env.settle()
    assert refused(await start("Bob: 21 levy", at=elsewhere), "40 are already in a battle")
    assert "Bob 20/20" in await start("Bob: 20 levy", at=elsewhere)


async def test_a_raid_is_estimated_with_no_game_dice_and_fought_out_at_once(table):
    gm, _ = table.gm, await lords(table, Bob="levy 100,000")
    sides = {"name": "Raid", "attackers": "Bob", "defenders": "Horde: 55,000 levy"}
    assert "about" in await gm("battle start", **sides, preview=True)
    assert "Attackers win 9" in await gm.press("Chances", await gm("battle start", **sides))
    steady(table)
    fought = await gm("battle next", to_the_end=True)
    assert all(each in fought for each in ("Round 1", "Round 2", "The attackers hold the field"))


async def test_the_gms_modifiers_and_edits(table):
    gm, (bob,) = table.gm, await lords(table, Bob="levy 30")
    steady(table)
    await gm("battle start", name="The Wall", attackers="Bob", defenders="Garrison: 30 levy")

    async def edit(**typed):
        return await gm.fill(await gm.press("Edit", await details(gm)), **typed)

    assert refused(await edit(units="Bob levy: men 31"), "the payroll has 30")
    assert "skill 25 → 35" in await edit(modifiers="defenders left: Palisade +20", units="Garrison levy: skill +10")
    assert "Palisade" not in await details(bob)
    await gm("battle next")
    assert "51 vs 55 · Skill 35 + 20 (Palisade)" in await bob.press("Dice")
    await edit(units="Garrison levy left: fled 1\nGarrison levy right: fallen 10")
    assert "The attackers hold the field" in await gm("battle end")


async def test_a_tie_is_the_gms_to_call(table):
    gm, _ = table.gm, await lords(table, Bob="levy 30")
    steady(table)
    await gm("battle start", name="Mirror", attackers="Bob", defenders="Twins: 30 levy")
    assert "a tie" in await gm("battle next", to_the_end=True)
    preview = await gm("battle end")
    assert "Confirm" not in preview.buttons
    assert "The defenders hold" in await gm.press("Confirm", await gm.press("Defenders win", preview))


async def test_heroes_lead_and_rally_with_fate_until_the_round_is_fought(table):
    gm, (bob,) = table.gm, await lords(table, Bob="levy 90")
    steady(table)
    await gm("battle start", name="The Ford", attackers="Bob", defenders="Bandits: 60 levy")
    own = await details(bob)
    table.dice.will_show(90)
    failed = await bob.press("Lead left", own)
    assert refused(await bob.press("Lead right", own), "already acted")
    await bob("roll", what="Agility")
    await confirm(gm, "turn close")
    table.dice.will_show(5)
    await bob.press("Use fate", failed)
    assert "Bob leads" in await gm("battle next")
    assert "+ 10 (led by Bob)" in await bob.press("Dice")

    await gm.fill(await gm.press("Edit", await details(gm)), units="Bob levy right: fled 1")
    table.dice.will_show(20)
    rallied = await bob.press("Rally right", await details(bob))
    assert "27 levy came back" in await gm("battle next")
    assert refused(await bob.press("Use fate", rallied), "has been fought")


async def test_a_spell_can_be_dispelled_and_still_brings_its_curse(table):
    gm, (bob, mira) = table.gm, await lords(table, Bob="levy 30", Mira="levy 30")
    await firebolt(gm)
    for name in ("Bob", "Mira"):
        await wizard(gm, name)
    steady(table)
    await gm("battle start", name="The Feud", attackers="Bob", defenders="Mira")
    table.dice.will_show(6, 6, 3)
    await bob("cast", spell="Firebolt", dice=3, target="left")
    assert "Curse of the Magi" in latest(mira, "casts Firebolt")
    assert "Mira can dispel Firebolt" in await mira("inbox")
    table.dice.will_show(9, 8, 1)
    assert "dispels" in await mira("dispel", dice=3)
    assert refused(await mira("cast", spell="Firebolt", dice=1), "already acted")
    assert "casts" not in await gm("battle next")


async def test_a_payroll_cut_and_a_domain_handed_on_in_mid_battle(table):
    gm, (bob,) = table.gm, await lords(table, Bob="levy 90")
    heir = table.seat("heir")
    await heir("character create", name="Edda")
    steady(table)
    await gm("battle start", name="The Ford", attackers="Bob", defenders="Bandits: 60 levy")
    await gm("battle next")
    stale = await gm("battle end")
    await gm("domain staff", character="Bob", role="levy", count=4)
    await gm("domain give", character="Bob", to="Edda")
    assert "Edda, round 2: Hold" in await heir.press("Hold")
    assert refused(await bob.press("Hold"), "no troops")
    await gm("battle next")
    again = await gm.press("Confirm", stale)
    assert all(each in again for each in ("has not ended", "4 → 0", "500 → 494"))
    await gm.press("Confirm", again)
    await confirm(gm, "turn close")
    assert "Died at “The Ford”: 6 levy" in await heir("report")


async def test_old_buttons_are_refused_and_a_round_takes_later_orders_with_it(table):
    gm, (bob,) = table.gm, await lords(table, Bob="levy 90")
    steady(table)
    await gm("battle start", name="The Ford", attackers="Bob", defenders="Bandits: 60 levy")
    own = await details(bob)
    await bob.press("Charge", own)
    assert refused(await bob.press("Charge", own), "already the orders")
    first = await gm("battle next")
    assert refused(await replay(bob, custom_id(own, "Hold")), "this is round 2")
    await bob.press("Withdraw", await details(bob))
    await confirm(gm, "undo", entry=entry_of(first))
    assert "Bob 90/90 standing · Charge" in await details(bob)
    await gm("battle next")
    assert "no stance yet" in await details(bob)
    assert "Round 1" in await read_all(bob, await bob("log"))


async def test_staff_who_are_lost_are_deaths(table):
    gm, (bob,) = table.gm, await lords(table, Bob="levy 20")
    assert "population 500 → 493" in await gm("domain staff", character="Bob", role="levy", count=7, change="lose")
    await confirm(gm, "turn close")
    assert "Died this month: 7 levy" in await bob("report")
    await confirm(gm, "turn close")
    assert "Died" not in await bob("report")


async def test_profiles_are_edited_with_the_wage_chart(table):
    gm, _ = table.gm, await lords(table, Bob="levy 20")

    async def chart(text):
        await gm.press("Confirm", await gm.fill(await gm.press("Edit", await gm("domain wages")), text=text))
        return await gm("domain wages")

    assert "Skill 44, Damage 5, Guard 4, Morale 60, shoots" in await chart("levy,2,30\nranger,5,30,44,5,4,60,shoots")
    kept = await chart("levy,3,30\nranger,6,30\nknight,9,30,0,0,0,0")
    assert ("Skill 25" in kept, "Skill 44" in kept, "Skill 95" in kept) == (True, True, False)
    sides = {"name": "Raid", "attackers": "Bob"}
    assert refused(await gm("battle start", **sides, defenders="Rogues: 1 knight"), "no profile")
    assert "Rogues 9/9" in await gm("battle start", **sides, defenders="Rogues: 9 rangers")


async def test_a_deployment_with_too_few_in_a_wing_is_refused(table):
    [bob] = await lords(table, Bob="levy 60")
    await table.gm("battle start", name="Raid", attackers="Bob", defenders="Bandits: 9 levy")
    form = await bob.press("Deploy", await details(bob))
    wrong = await bob.fill(form, left="9 levy", center="51 levy", right="")
    assert refused(wrong, "too few to hold the left", "51 levy")
    assert "Left: 10 levy" in await bob.fill(await bob.press("Try again", wrong), left="10 levy", center="50 levy")
