"""Each game from an empty server to a closed month, with no command but /campaign create and /play."""

import pytest

from tests.play.scenery import from_home as tap
from tests.play.scenery import in_public, offered, successes


@pytest.fixture
def typed(table):
    """The commands that have been typed."""
    moves = set()
    table.on_move = lambda move, _: moves.update(word for word in move.split()[1:2] if word.startswith("/"))
    return moves


async def form(sitter, label, **values):
    return await sitter.fill(await tap(sitter, label), **values)


async def test_realm(table, typed):
    gm, ben, ana, dice = table.gm, table.seat("Ben"), table.seat("Ana"), table.dice
    await gm("campaign create", name="The Marches", system="realm")
    welcome = await form(ben, "Make a character", name="Bob", typed="WS 45 S 34 T 42 Ag 30")
    armed = await ben.fill(await ben.press("Add gear", welcome), name="Sword", kind="Weapon", value="SB+1")
    assert "Sword (SB+1, melee)" in armed
    await form(ana, "Make a character", name="Mira", typed="T 30 WP 48")
    for _ in range(2):
        assert "is approved" in await gm.press("Approve", await tap(gm, "Review"))

    assert "○ Set the time zone" in await gm("play")
    await form(gm, "Settings", value="Europe/Berlin")
    assert "Population" in await form(gm, "Found domains")
    region = "Blackfen (marsh): A drowned god. Links: Oakford\nOakford (village): A spy"
    await gm.press("Confirm", await form(gm, "Add places", text=region))
    await tap(gm, "Keep the story")
    await tap(gm, "Private threads")
    assert "✓ Set the time zone" in await gm("play")
    assert "○" not in await gm("play")
    await form(gm, "Open the turn")

    npcs = "Ogre: WS 40 S 50 T 30, wounds 20, weapon Club SB+2\nGoblin: T 20, wounds 6, weapon Spear"
    made = await form(gm, "Add NPCs", npcs=npcs)
    await gm.fill(await gm.press("Start a scene", made), name="The Ford", mobs="2 Goblins")
    assert "Enemies to act: Ogre, Goblin 1, Goblin 2" in in_public(table.channel)

    aiming = await tap(ben, "Attack")
    assert offered(aiming, "using")["Sword"] == "45.0% to hit · d10+4 damage"
    assert list(offered(aiming, "target")) == ["Ogre", "Goblin 1", "Goblin 2", "Mira"]
    dice.will_show(23, 7)
    assert "Bob hits Ogre" in await ben.fill(aiming)
    await form(ana, "Say", text="I keep behind the cart.")
    await tap(ana, "I'm done")
    dice.will_show(90, 90, 90)
    fought = await form(gm, "NPCs attack")
    for said in ("Ogre misses Bob", "Goblin 1 misses Bob", "Goblin 2 misses Mira", "Round 2"):
        assert said in fought
    dice.will_show(20)
    assert "20 vs 40" in await form(ben, "Roll", what="Agility", modifier="+10")
    await gm.press("Confirm", await tap(gm, "End scene"))

    await form(ben, "Orders", first="Scout the marsh", second="Hire men")
    outlook = await ben.fill(await ben.press("Try a tax rate", await tap(ben, "Domain")), rate="40")
    await ben.press("Set tax to 40%", outlook)
    assert "Not yet: Mira" in await gm("play")
    card = await tap(gm, "Resolve")
    for effects in ("reveal Blackfen: Lights move there", "levy +5"):
        card = await gm.fill(await gm.press("Outcome", card), outcome="Done.", effects=effects)
    await gm.fill(await gm.press("Write Bob's", await tap(gm, "Reports")), text="Smoke beyond the ford.")
    await form(gm, "News", text="An early frost.")
    assert "Turn 1 is closed" in await gm.press("Confirm", await tap(gm, "Close turn"))

    report = await tap(ben, "Report")
    assert "Smoke beyond the ford." in report
    assert "tax 40%" in report
    assert "Blackfen" in await tap(ben, "Map")
    assert "Map" not in (await ana("play")).buttons
    assert "Setting up" not in await gm("play")
    assert typed == {"/campaign", "/play"}


async def test_demigod(table, typed):
    gm, ana, dice = table.gm, table.seat("Ana"), table.dice
    await gm("campaign create", name="Olympus", system="demigod")
    welcome = await form(ana, "Make a character", name="Kara", typed="might 4, wits 3, agility 3, eminence 2")
    await ana.fill(await ana.press("Propose abilities", welcome), text="Storm Call: I summon lightning")
    await gm.press("Tier 2", await tap(gm, "Give tiers"))
    await ana.fill(await ana.press("Buy ranks", await tap(ana, "Sheet")), ranks="Storm Call 1")
    await gm.press("Approve", await tap(gm, "Review"))
    await form(gm, "Open the turn", deadline="none")

    made = await form(gm, "Add NPCs", npcs="Name | Level | Might\nTitan | 3 | 3\nCultist | 1 | 2")
    await gm.fill(await gm.press("Start a scene", made), name="The Temple", mobs="Cultist x2")
    aiming = await tap(ana, "Attack")
    assert offered(aiming, "using")["Might + Storm Call"] == "5 dice · 81.3% for 2 successes · melee"
    dice.will_show(*successes(3, 5), *successes(1, 3))
    hit = await ana.fill(aiming, goal="Take the crown", toward="Lethal")
    assert "3 successes to Titan's 1" in hit
    assert "to Titan's 1, lethal" in hit
    dice.will_show(*successes(2, 3), *successes(0, 2), *successes(0, 2))
    assert "Titan attacks Kara" in await form(gm, "NPCs attack")
    dice.will_show(*successes(4, 4))
    assert "0 victories" in await ana.press("Resist with Might", await tap(ana, "Resist"))
    await form(gm, "Call a roll", what=["Wits"], difficulty="2", reason="Spot the stair")
    dice.will_show(*successes(2, 3))
    assert "2 successes" in await ana.press("Roll", await tap(ana, "Answer"))
    await gm.press("Confirm", await tap(gm, "End scene"))

    await form(ana, "Orders", both="Seek the oracle")
    card = await gm.fill(
        await gm.press("Outcome", await tap(gm, "Resolve")), outcome="She speaks.", effects="points +5"
    )
    await gm.fill(await gm.press("Write Kara's report", card), text="The oaks whisper.")
    await gm.press("Confirm", await tap(gm, "Close turn"))
    assert "The oaks whisper." in await ana.press("Read my report")
    assert typed == {"/campaign", "/play"}
