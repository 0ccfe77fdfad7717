"""Effects on orders, by /gm apply and on finished projects, and the holdings that they leave."""

import json

from tests.play.scenery import (
    all_that_reaches,
    attachment,
    confirm,
    custom_id,
    demigods,
    entry_of,
    from_more,
    join,
    menu_with,
    realm,
    refused,
    replay,
)


def says(seen, *phrases):
    assert [phrase for phrase in phrases if phrase not in seen] == [], seen
    return True


async def lords(table):
    """Each has 1,000 in hand, and 100 people who bring in 1,000 a month."""
    players = await realm(table, "Bob", "Mira")
    await table.gm("gm apply", effects="everyone: population 100, treasury 1k")
    await table.gm("turn open")
    return players


async def resolve(gm, effects, outcome="Done"):
    return await gm.fill(await gm.press("Outcome", await gm("turn resolve")), outcome=outcome, effects=effects)


async def test_six_domains_are_founded_in_one_paste_and_each_player_hears_of_their_own(table):
    lords = ["Bob", "Mira", "Dorn", "Elsa", "Finn", "Greta"]
    bob, *_ = await realm(table, *lords)
    paste = "\n".join(
        f"• {name}: Population {n},000, treasury 2k, levies {n}0; holding {name}hold: upkeep 50"
        for n, name in enumerate(lords, 1)
    )
    founded = await table.gm.fill(await table.gm("gm apply"), effects=paste)
    assert founded.private
    assert says(await bob("domain show"), "Treasury 2,000", "Holdings: Bobhold", "10 × levy: −600", "Net +9,350")
    assert "News from the GM" in await bob("inbox")
    reached = await all_that_reaches(bob)
    assert "Bobhold" in reached
    assert "Mirahold" not in reached

    await confirm(table.gm, "undo", entry=entry_of(founded))
    assert "has no domain" in await table.gm("domain show", character="Greta")


async def test_a_bad_line_is_refused_by_its_number_and_the_text_comes_back(table):
    bob, _ = await lords(table)
    for line, why in (
        ("Bob: popultion +5", "Did you mean Population?"),
        ("Bbo: WP +1", "no character called “Bbo”"),
        ("Bob: projct Mill +1", "project Palisade +2"),
        ("Bob: lose Rope", "no item called"),
        ("Bob: upkeep 50", "holding Castle: upkeep 50"),
        ("Bob: WP +1 for Valor", "Only coin"),
        ("WP +1", "say whom"),
    ):
        seen = await table.gm.fill(await table.gm("gm apply"), effects=f"Bob: treasury +500\n{line}")
        assert refused(seen, "Line 2", why, "Bob: treasury +500")
    assert "Treasury 1,000" in await bob("domain show")
    assert refused(await bob("gm apply", effects="Bob: treasury +500"), "Only a GM")
    scheduled = custom_id(await menu_with(table.gm, "Plans"), "Plans")
    assert refused(await replay(bob, scheduled), "Only a GM")


async def test_an_outcomes_effects_are_sealed_edited_previewed_and_reported(table):
    (bob, mira), gm = await lords(table), table.gm
    await gm("spell add", name="Firebolt", casting_value=5)
    await bob("orders", first="Train and build")
    assert refused(await resolve(gm, "WS +3\nspell Firebold"), "Line 2", "Did you mean Firebolt?", "WS +3")
    await gm.fill(await gm.press("Cost", await gm("turn resolve")), name="Timber", amount="900")
    card = await gm.fill(await gm.press("Cost", await gm("turn resolve")), name="timber", amount="300")
    assert "At the close: Take 300 from the treasury (timber)" in card
    assert "900" not in card
    effects = """ws +3, population +100, levies +5; treasury −300 for Timber
        item Dwarf Axe: weapon SB+1 good; item Draught x3; lose Draught; spell firebolt
        condition Inspired: +10 until turn; project Mill 1/4, cost 100
        Mira: treasury +50 for Tolls"""
    assert "→ Mira: add 50 to the treasury (Tolls)" in await resolve(gm, effects)
    reached = await all_that_reaches(bob) + (await bob("domain show")).text + (await bob("sheet")).text
    assert not any(secret in reached for secret in ("Timber", "Dwarf Axe", "Inspired", "Mill"))

    # Sending the form again as it opens changes nothing.
    card = await gm.press("Go over them", await gm("turn resolve"))
    await gm.fill(await gm.press("Outcome", card), outcome="Well done")
    changes = ["Weapon Skill 45 → 48", "Population 100 → 200", "Levy on the payroll 0 → 5", "Draught 0 → 2"]
    changes += ["Gains the spell Firebolt", "Gains the project Mill (1/"]
    preview = await gm("turn close")
    assert says(preview, "Bob · Net +700 · Treasury 1,700", *changes)
    assert "Treasury 1,000" in await bob("domain show")
    closed = await gm.press("Confirm", preview)
    assert says(await bob("report"), "Revenue: +1,000", "Timber: −300", "Net +700 · Treasury 1,700", *changes)
    assert says(await bob("sheet"), "Dwarf Axe (SB+1", "Inspired", "Firebolt")
    assert says(await bob("domain show"), "Treasury 1,700", "Net +1,600")
    assert says(await mira("report"), "Tolls: +50", "Treasury 2,050")
    assert "Dwarf Axe" not in await all_that_reaches(mira)

    await confirm(gm, "undo", entry=entry_of(closed))
    assert "Dwarf Axe" not in await bob("sheet")
    await confirm(gm, "turn close")
    assert says(await bob("report"), *changes)


async def test_an_effect_that_no_longer_fits_is_named_and_left_out_whole(table):
    (bob, _), gm = await lords(table), table.gm
    await gm("gm set", character="Bob", stats="skill Climb 40")
    await bob("orders", first="Train")
    await resolve(gm, "WS +3, treasury +70, Climb +5\nBS +1")
    await gm("gm set", character="Bob", stats="Climb 0")
    preview = await gm("turn close")
    assert "add 5 to Climb” does not fit Bob, and is left out. There is no number called “Climb”" in preview
    assert "does not fit Bob" in await gm.press("Confirm", preview)
    report = await bob("report")
    assert says(report, "Ballistic Skill 35 → 36", "Treasury 2,000")
    assert "Weapon Skill" not in report
    assert "48" not in await bob("sheet")
    assert "Treasury 2,000" in await bob("domain show")


async def test_a_plague_runs_its_months_and_another_event_is_cancelled(table):
    (bob, mira), gm = await lords(table), table.gm
    await gm("character create", name="Landless", player=mira.actor)
    await gm("gm apply", effects="everyone: population -10%", turn=2, months=2, note="Plague!")
    assert "would not fit today" in await gm("gm apply", effects="lose holding Mill", character="Bob", turn=3)
    assert refused(await gm("gm apply", effects="popultion -5", character="Bob", turn=3), "Line 1")
    agenda = await from_more(gm, "Plans")
    assert says(agenda, "each turn from 2 to 3", "Bob and Mira: take 10% from population", "lose the holding Mill")
    await confirm(gm, "turn close")
    assert "Plague" not in await all_that_reaches(bob)
    await confirm(gm, "turn close")
    assert says(await bob("report"), "Plague!", "Revenue: +1,000", "Population 100 → 90")
    assert "“Lose the holding Mill” does not fit" in await gm("turn close")
    await confirm(gm, "turn close")
    assert says(await mira("report", character="Mira"), "Revenue: +900", "Population 90 → 81")

    await gm("gm apply", effects="treasury -200 for Loan", character="Bob", months=3)
    await confirm(gm, "turn close")
    agenda = await from_more(gm, "Plans")
    button = custom_id(agenda, "Cancel")
    assert refused(await replay(bob, button), "Only a GM")
    assert "Nothing is planned" in await gm.press("Cancel", agenda)
    assert refused(await replay(gm, button), "has been cancelled")
    await confirm(gm, "turn close")
    assert says(await bob("domain show"), "Population 81", f"Treasury {1000 + 2000 + 900 + 800 - 200 + 800:,}")


async def test_a_closed_month_is_corrected_and_the_correction_undone(table):
    (bob, _), gm = await lords(table), table.gm
    await confirm(gm, "turn close")
    await confirm(gm, "turn close")
    await bob("report", turn=1)
    slip = await gm("gm apply", effects="treasury -300 for Timber", character="Bob", turn=1, note="I forgot")
    assert "corrected report for turn 1" in await bob("inbox")
    assert says(await bob("report", turn=1), "(corrected)", "I forgot", "Timber: −300", "Net +700 · Treasury 1,700")
    rows = (await attachment(await bob("domain ledger"), 1)).decode("utf-8-sig").splitlines()
    assert [row.split(",")[0] for row in rows if "Timber" in row] == ["1"]
    assert "Treasury 2,700" in await bob("domain show")
    assert refused(await gm("gm apply", effects="WS +1", character="Bob", turn=1, months=2), "one month")
    await confirm(gm, "undo", entry=entry_of(slip))
    assert "Timber" not in await bob("report", turn=1)
    assert "Treasury 3,000" in await bob("domain show")


async def test_a_finished_mill_is_a_holding_that_survives_an_export_and_passes_to_an_heir(table):
    (bob, _), gm = await lords(table), table.gm
    assert refused(await gm("project set", character="Bob", name="Mill", total=2, done="holdin Mill"), "Line 1")
    await gm("project set", character="Bob", name="Mill", total=2, done="holding Watermill: income 300, upkeep 50")
    await gm("gm apply", note="A comet", turn=5)
    await bob("orders", first="Build")
    await gm.fill(await gm.press("Project", await gm("turn resolve")), name="mill", advance="2")
    assert "Watermill" not in await all_that_reaches(bob)

    export = await attachment(await gm("campaign export"))
    assert json.loads(export)["rows"]["orders"][0]["sealed"][0]["effect"]["kind"] == "project"
    gm = table.seat("founder", table.new_server("Elsewhere")[1], manager=True)
    await gm("campaign import", file=("campaign.json", export))
    assert says(await from_more(gm, "Plans"), "A comet", "When Bob's Mill is finished")
    await confirm(gm, "turn close")
    assert says(await gm("report", character="Bob"), "2/2 finished", "Gains the holding Watermill", "Net +1,000")
    await confirm(gm, "turn close")
    assert says(await gm("report", character="Bob"), "Watermill income: +300", "Watermill upkeep: −50", "Net +1,250")
    await gm("npc add", name="Heir", stats="WS 30")
    await gm("domain give", character="Bob", to="Heir")
    assert "Holdings: Watermill" in await gm("domain show", character="Heir")
    assert "Loses the holding Watermill" in await gm("gm apply", effects="Heir: lose holding watermill")
    assert "Net +1,000" in await gm("domain show", character="Heir")


async def test_an_addition_stands_when_an_earlier_one_is_undone(table):
    (bob, _), gm = await lords(table), table.gm
    await gm("gm apply", effects="holding Inn: income 10; item Rope; project Wall 0/9", character="Bob")
    text = "WS +{0}, population +{0}, levy +{0}, treasury +{0}; holding Inn: income +{0}; project Wall +{0}"
    first = await gm("gm apply", effects=text.format(1), character="Bob")
    await gm("gm apply", effects=text.format(4), character="Bob")
    await confirm(gm, "undo", entry=entry_of(first))
    assert says(await bob("domain show"), "Population 104", "4 × levy", "Treasury 1,004", "Inn income: +14", "4/9")
    assert "49" in await bob("sheet")


async def test_a_close_has_a_limit_however_its_effects_were_added(table):
    await lords(table)
    gm, many = table.gm, "everyone:\n" + "lose Rope\n" * 130
    await gm.fill(await gm("gm apply", turn=5, months=2), effects=many)
    assert refused(await gm.fill(await gm("gm apply", turn=3, months=3), effects=many), "500 effects at one close")


async def test_editing_an_outcome_keeps_an_npc_apart_from_a_pc_of_that_name(table):
    await table.gm("campaign create", name="The Marches", system="realm")
    await table.gm("npc add", name="Bob", stats="WS 20")
    bob, gm = await join(table, "Bob", "WS 45"), table.gm
    await gm("turn open")
    await bob("orders", first="Train my double")
    card = await gm.press("Go over them", await resolve(gm, "Bob (NPC): WS +1"))
    await gm.fill(await gm.press("Outcome", card))
    assert "Weapon Skill 20 → 21" in await gm("turn close")


async def test_a_demigod_trains_and_is_given_things(table):
    [kara], gm = await demigods(table, "Kara"), table.gm
    await gm("turn open")
    await kara("orders", both="Wrestle the river")
    assert refused(await resolve(gm, "spell Firebolt"), "Line 1", "no spells")
    await resolve(gm, "might +1, xp +5; item Golden fleece; condition Blessed: +1 until turn")
    await confirm(gm, "turn close")
    assert says(await kara("report"), "Might 4 → 5", "Points", "Gains Golden fleece", "Gains Blessed (+1 die")
    assert "Blessed" in await kara("sheet")


async def test_effects_typed_as_people_speak_are_understood_or_told_how(table):
    gm, (bob, _) = table.gm, await lords(table)
    both = await gm("gm apply", effects="Bob and Mira: item Arrow x2; condition Sick: -10; holding Inn; levy 9")
    assert says(both, "Bob\n", "Mira\n")
    assert "Arrow 2 → 5" in await gm("gm apply", effects="Bob: item 3 arrows")
    assert "Arrow 5 → 3" in await gm("gm apply", effects="Bob: lose 2 Arrows")
    assert "Levy on the payroll 9 → 4" in await gm("gm apply", effects="Bob: lose 5 levies")
    for typed, how in (("levies", "“levies -1”"), ("inn", "“lose holding Inn”")):
        assert refused(await gm("gm apply", effects=f"Bob: lose {typed}", turn=3), how)
    assert refused(await gm("gm apply", effects="Bob and Mria: WP +1"), "called “Mria”")

    await bob("orders", both="See a healer")
    await resolve(gm, "lose Sick\nMira: lose condition Sick")
    assert "Sick" in await bob("sheet")
    await confirm(gm, "turn close")
    assert "Loses Sick" in await bob("report")
    assert "Sick" not in await bob("sheet")
    assert "Sick" not in await gm("sheet", character="Mira")
