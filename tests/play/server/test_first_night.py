from tests.play.scenery import custom_id, in_public, latest, pinged, refused, replay


async def test_from_a_new_campaign_to_a_first_report(table):
    gm, ana, ben = table.gm, table.seat("ana"), table.seat("ben")
    assert "Olympus begins" in await gm("campaign create", name="Olympus", system="demigod")
    assert "Kara joins, as a draft" in await ana("character create", name="Kara", stats="might 4, wits 3")
    prompt = await ana("ability propose", name="Storm Call", description="I call down lightning")
    assert prompt.buttons == [*(f"Tier {n}" for n in range(5)), "Reject", "Ask for changes"]
    assert "3 points a rank: a field, such as archery or fire magic" in prompt

    await table.restart()
    await table.env.advance_time(21 * 24 * 3600)
    assert refused(await ben.press("Tier 2"), "Only a GM")
    assert "Storm Call is Tier 2" in await gm.press("Tier 2")
    assert pinged(table)[-1] == ana.actor.id
    assert refused(await replay(gm, custom_id(prompt, "Tier 3")), "already been decided", "Tier 2")

    assert "97 points left" in await ana("ability buy", ranks="storm call 1")
    table.dice.will_show(9, 8, 6, 5, 1)
    roll = await ana("roll", what="Might + Storm Call")
    assert not roll.private
    for phrase in ("Kara: 3 successes", "above average mortal", "Might 4 + Storm Call 1 = 5 dice", "9 8 6 5 1"):
        assert phrase in roll

    marches = table.guild.create_text_channel("marches")
    gm, ana, ben = gm.at(marches), ana.at(marches), ben.at(marches)
    await gm("campaign create", name="The Marches", system="realm")
    await ben("character create", name="Bob", stats="Ag 30")
    await ana("character create", name="Mira")
    table.dice.will_show(70)
    jump = await ben("roll", what="Agility", modifier=20)
    for phrase in ("Bob: Failure by 2 degrees", "70 vs 50", "Agility 30 + 20 (typed by the player)"):
        assert phrase in jump

    await gm("turn open")
    receipt = await ben("orders", first="Dig a well", second="Spy on Mira")
    assert receipt.private
    assert "Spy on Mira" in receipt
    assert "Sent: Bob" in latest(ana, "Orders for turn 1")
    await gm("turn report", character="Bob", text="The well is dry.")
    await gm.press("Confirm", await gm("turn close"))

    report = await ben.press("Read my report")
    assert report.private
    assert "Turn 1" in report
    assert "The well is dry." in report
    assert "well" not in await ana.press("Read my report")
    assert refused(await ana("report", character="Bob"), "for their player and the GMs alone")
    assert "well" not in await ana("log")
    assert "well" not in in_public(marches)
