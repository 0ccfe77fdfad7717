import json

import discord
import pytest

from bot.demo.table import SimulatedUser
from tests.play.scenery import (
    all_that_reaches,
    attachment,
    confirm,
    custom_id,
    demigods,
    entry_of,
    read_all,
    realm,
    refused,
    replay,
    suggestions,
)

REGION = """Blackfen (marsh): A drowned god sleeps here. Links: Oakford. Population: 200. Resources: Peat 100
Oakford (village): The reeve is a spy. Links: Farhold
Farhold (keep): Empty."""


async def begin(table, game=realm):
    players = await game(table, "Bob", "Mira", "Dorn")
    await table.gm.press("Confirm", await table.gm.fill(await table.gm("place paste"), text=REGION))
    await table.gm("turn open")
    return table.gm, *players


async def resolve(gm, effects):
    return await gm.fill(await gm.press("Outcome", await gm("turn resolve")), outcome="Done.", effects=effects)


async def revenue(player, turn):
    report = await player("report", turn=turn)
    return next(line for line in report.text.splitlines() if line.startswith("Revenue: ")).removeprefix("Revenue: ")


async def fen(player):
    return await player("map", place="blackfen")


@pytest.mark.parametrize("game", [realm, demigods])
async def test_a_fen_is_scouted_shared_claimed_lost_and_carried_to_another_server(table, game):
    gm, bob, mira, dorn = await begin(table, game)
    await gm("gm apply", effects="Dorn: population 100\nMira: population 100")
    await bob("orders", both="Scout Blackfen")
    await mira("orders", both="Wade into blackfen")
    assert "Truth: A drowned god sleeps here.\nBob has not heard of it." in await gm("turn resolve")
    await resolve(gm, "reveal Blackfen: Lights move there, at night")
    await resolve(gm, "reveal Blackfen: Only frogs")
    assert refused(await fen(bob), "no known place")
    await confirm(gm, "turn close")
    assert "Found: Blackfen\nLights move there, at night\nLeads to Oakford" in await bob("report")
    assert "Only frogs\nSeen turn 1" in await fen(mira)
    assert "Oakford · unexplored" in await bob("map")
    alone = await revenue(dorn, 1)

    assert (await bob("place share", place="Blackfen", character="Mira")).private
    assert "Lights move there, at night\nHearsay from Bob, turn 2 · seen turn 1" in await fen(mira)
    assert "Word of a place from Bob" in await mira("inbox")
    assert "frogs" not in await all_that_reaches(bob)
    assert "Blackfen" not in await all_that_reaches(dorn)

    await mira("orders", both="Back to Blackfen")
    assert "Mira believes: Only frogs (Seen turn 1)" in await gm("turn resolve")
    await resolve(gm, "Dorn: claim Blackfen")
    await confirm(gm, "turn close")
    assert "Claims Blackfen, with 200 people" in await dorn("report")
    assert "Population 300\nBlackfen 200 · elsewhere 100" in await dorn("domain show")
    assert "Population 200 · Peat 100" in await fen(dorn)
    await confirm(gm, "turn close")

    taken = await gm("gm apply", effects="Mira: claim Blackfen")
    assert "Loses Blackfen to Mira, with 200 people" in await dorn("log")
    assert "held by Mira (last known in turn 4)" in await fen(dorn)
    assert "Population" not in await fen(dorn)
    assert "held by" not in await fen(bob)
    await confirm(gm, "turn close")
    await confirm(gm, "undo", entry=entry_of(taken))
    assert "held by Dorn" in await fen(dorn)
    assert "held by" not in await fen(mira)

    people = gm, bob, mira, dorn
    before = [(await fen(each)).text for each in people]
    file = ("campaign.json", await attachment(await gm("campaign export")))
    guild, channel = table.new_server("Elsewhere")
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    gm, bob, mira, dorn = people = [
        SimulatedUser(table, guild.add_member(each.actor.user, roles=[managers] * (each is gm)), channel)
        for each in people
    ]
    await gm("campaign import", file=file)
    assert [(await fen(each)).text for each in people] == before
    await confirm(gm, "turn close")
    # 50 workers at 40, taxed by half, and then with the fen's 100 workers and its peat.
    assert alone == "+1,000"
    held = "+3,050"
    assert [await revenue(dorn, turn) for turn in (2, 3, 4, 5)] == [alone, held, alone, held]
    assert [await revenue(mira, turn) for turn in (2, 3, 4, 5)] == [alone, alone, held, alone]
    for player in (bob, mira, dorn):
        heard = await all_that_reaches(player)
        assert not [secret for secret in ("drowned", "spy", "Farhold") if secret in heard]


async def test_an_unknown_place_is_refused_like_one_that_is_not_there(table):
    gm, bob, mira, _ = await begin(table)
    await gm("gm apply", effects="Bob: reveal Blackfen: Mist")
    assert await suggestions(bob, "map", "place") == ["Blackfen", "Oakford"]
    assert await suggestions(mira, "map", "place", character="Bob") == []
    assert await suggestions(bob, "place set", "name") == []
    for command, options in (("map", {}), ("place share", {"character": "Mira"})):
        real, decoy = [(await bob(command, place=each, **options)).text for each in ("FARHOLD", "FARHOLT")]
        assert real == decoy.replace("HOLT", "HOLD")
    oakford = await bob.press("Oakford", await fen(bob))
    assert "unexplored" in oakford
    assert oakford.buttons == ["Blackfen", "Map", "Share"]
    forged = custom_id(await gm("map", place="Oakford"), "Farhold")
    assert refused(await replay(bob, forged), "not on this map")
    [finding] = json.loads(await attachment(await bob("privacy export")))["rows"]["findings"]
    assert (finding["name"], finding["words"]) == ("Blackfen", "Mist")
    assert not {"place_id", "leads"} & finding.keys()


async def test_a_public_report_keeps_what_was_found_for_its_finder(table):
    gm, bob, mira, _ = await begin(table)
    await gm("campaign set", setting="reports", value="public")
    await gm("gm apply", effects="Bob: reveal Blackfen: Mist; claim Blackfen", turn=1)
    await confirm(gm, "turn close")
    assert "Found: Blackfen" in await bob("report")
    assert "Turn 1: Bob" in (theirs := await mira("report", character="Bob"))
    assert "Blackfen" not in theirs.text + await all_that_reaches(mira)


async def test_a_secret_landlord_is_not_named(table):
    gm, bob, *_ = await begin(table)
    await gm("npc add", name="Baron Vask", stats="WS 30")
    await gm("place set", name="Blackfen", owner="Baron Vask")
    await gm("gm apply", effects="Bob: reveal Blackfen")
    assert "held by a stranger" in await fen(bob)
    assert "Vask" not in await all_that_reaches(bob)


async def test_a_new_name_makes_a_place_unless_it_is_a_slip(table):
    gm, bob, *_ = await begin(table)
    for when in ({}, {"turn": 1}, {"turn": 3}):
        slip = await gm("gm apply", effects="Bob: reveal Blakfen: Mist", **when)
        assert refused(slip, "Line 1", "Did you mean Blackfen?")
    await gm("gm apply", effects="Bob: reveal Crow Hill: A gibbet; claim Crow Hill", turn=1)
    await gm("gm apply", effects="Bob: reveal Oakford: A fair", turn=1)
    await gm("place set", name="Oakford", rename="Elmstead")
    assert "Crow Hill" not in await gm("map")
    await confirm(gm, "turn close")
    assert "held by Bob" in await bob("map", place="Crow Hill")
    assert "A fair" in await bob("map", place="Elmstead")
    await confirm(gm, "undo")
    assert "Crow Hill" not in await gm("map")


async def test_old_hearsay_does_not_overrule_a_newer_sight_or_come_back_twice(table):
    gm, bob, mira, dorn = await begin(table)
    first = await gm("gm apply", effects="Bob: reveal Blackfen: Mist")
    await gm("gm apply", effects="Dorn: claim Blackfen; Mira: reveal Blackfen: Banners")
    for _ in range(2):
        await bob("place share", place="Blackfen", character="Mira")
    await mira("place share", place="Blackfen", character="Bob")
    await bob("place share", place="Oakford", character="Dorn")
    assert "Oakford · unexplored" in await dorn("map")
    for player in (bob, mira):
        assert "held by Dorn" in await fen(player)
        assert (await fen(player)).text.count("Mist") == 1
    await confirm(gm, "undo", entry=entry_of(first))
    assert "Mist" not in await fen(mira)
    assert "Banners" in await fen(mira)


async def test_a_region_of_400_is_pasted_whole_or_given_back(table):
    await realm(table)
    gm, lines = table.gm, [f"Vale {n}: Links: Vale {n % 400 + 1}" for n in range(1, 401)]
    bad = await gm.fill(await gm("place paste"), text="Fen\nHill: Cold. Links: Fenn")
    assert refused(bad, "Line 2", "Did you mean Fen?", "Hill: Cold. Links: Fenn")
    boxes = {f"text+{n}" if n else "text": "\n".join(lines[n * 100 : n * 100 + 100]) for n in range(4)}
    pasted = await gm.press("Confirm", await gm.fill(await gm("place paste"), **boxes))
    assert "400 new places" in pasted
    assert (await gm("map", place="Vale 1")).buttons[:2] == ["Vale 2", "Vale 400"]
    assert refused(await gm.fill(await gm("place paste"), text="Fen\nVael 7"), "Line 2", "Did you mean Vale 7?")
    await confirm(gm, "undo")
    assert "No places yet" in await read_all(gm, await gm("map"))


async def test_the_gm_edits_renames_and_removes_a_place(table):
    gm, bob, *_ = await begin(table)
    await gm("gm apply", effects="Bob: reveal Blackfen: Mist; claim Blackfen")
    edited = await gm("place set", name="blackfen", links="Farhold", population="+50")
    assert "links Oakford → Farhold; Population 200 → 250" in edited
    assert "Blackfen, in Bob's domain: Population 200 → 250" in await bob("log")
    form = await gm.press("Edit", edited)
    assert "Truth: It wakes" in await gm.fill(form, truth="It wakes")
    assert refused(await gm("place set", name="Blackfen", rename="oakford"), "already a place")
    await gm("place set", name="Blackfen", rename="Чёрная топь")
    assert (await bob("map", place="чёрная топь")).buttons == ["Oakford", "Map", "Share"]
    await gm("place set", remove=True, name="Чёрная топь")
    assert "No places are known" in await bob("map")
    assert "Population 0" in await bob("domain show")
    await confirm(gm, "undo")
    assert "Mist" in await bob("map", place="Чёрная топь")
    assert "Population 250" in await bob("domain show")


async def test_a_plague_falls_on_every_settlement_and_a_domain_passes_with_them(table):
    gm, bob, mira, _ = await begin(table)
    await gm("gm apply", effects="Bob: population 100; claim Blackfen; reveal Blackfen: Mist")
    assert refused(await gm("gm apply", effects="Bob: claim Blackfen"), "already holds")
    assert refused(await gm("gm apply", effects="Bob, Dorn: claim Blackfen"), "one holder")
    plague = await gm("gm apply", effects="Bob: population -10%, Peat -40")
    assert "Population 300 → 270\nResource Peat 100 → 60" in plague
    assert "Blackfen 180 · elsewhere 90" in await bob("domain show")
    await gm("domain give", character="Bob", to="Mira")
    assert "held by Mira\nPopulation 180 · Peat 60" in await fen(mira)
    assert "Mist" not in await fen(mira)
    assert "held by Mira (last known in turn 1)\nMist" in await fen(bob)
    await gm("place set", name="Blackfen", owner="nobody")
    assert "Population 90\n" in await mira("domain show")


async def test_a_map_stays_with_its_character_through_erasure_and_handover(table):
    gm, bob, mira, _ = await begin(table)
    await gm("gm apply", effects="Bob: reveal Blackfen: Mist")
    await bob("place share", place="Blackfen", character="Mira")
    asking = await bob("privacy erase")
    await bob.press(asking.buttons[0], asking)
    newcomer = table.seat("newcomer")
    await gm("character give", character="Bob", player=newcomer.actor)
    assert "Mist" in await fen(newcomer)
    assert "Hearsay from Bob" in await fen(mira)
    assert "Mist" not in await fen(bob)


async def test_hearsay_is_marked_even_when_it_has_no_words(table):
    gm, bob, mira, _ = await begin(table)
    await gm("gm apply", effects="Bob: reveal Oakford")
    assert refused(await gm("place share", place="Oakford", character="Mira"), "teller option")
    for place in ("Oakford", "Farhold"):
        await bob("place share", place=place, character="Mira")
    heard = await mira("map")
    assert "Oakford · village · hearsay from Bob" in heard
    assert "Farhold · unexplored · hearsay from Bob" in heard
    await mira("orders", both="Ride to Oakford")
    assert "Mira has heard of it from Bob, with nothing noted." in await gm("turn resolve")
    await gm("gm apply", effects="Mira: reveal Oakford")
    await mira("place share", place="Oakford", character="Bob")
    for reader in (mira, bob):
        assert "hearsay" not in await reader("map", place="Oakford")


async def test_the_preview_of_a_close_says_what_is_found_claimed_and_left_out(table):
    gm, bob, _, _ = await begin(table)
    await gm("gm apply", effects="Mira: claim Blackfen")
    assert refused(await gm("gm apply", effects="Bob: reveal Oakford: Cold; wet"), "put them in quotes")
    await bob("orders", both="March")
    await resolve(gm, "reveal Oakford: An inn; reveal Redmoor: Heather; claim Blackfen")
    await gm("place set", name="Redmoore")
    preview = await gm("turn close")
    assert "Found: Oakford\nClaims Blackfen, with 200 people" in preview
    assert "Loses Blackfen to Bob, with 200 people" in preview
    assert "Did you mean Redmoore?" in preview
    await gm.press("Confirm", preview)
    assert "Redmoor" not in await bob("map")


async def test_a_gms_own_notes_are_pasted_and_no_truth_becomes_a_neighbor(table):
    [bob] = await realm(table, "Bob")
    notes = "# The North\n\n## Fen\nHook: a drowned god\nLinks: Hill\n\n## Hill\nBare. A spy lives here: Tom"
    read = await table.gm.fill(await table.gm("place paste"), text=notes)
    assert "Passed over as a title, and not made a place: The North." in read
    assert "2 new places: Fen, Hill." in await table.gm.press("Confirm", read)
    await table.gm("gm apply", effects="Bob: reveal Hill")
    assert (await bob("map")).text.endswith("1. Hill\n2. Fen · unexplored")
