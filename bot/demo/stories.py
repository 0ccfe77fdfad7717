"""A short game of each system, played through the real commands with loaded dice."""

from bot.demo.table import BotAnswer, SimulatedTable, SimulatedUser

MARCHES = """Oakford (village): The reeve sells news to the goblins. Links: Blackfen, Greyhill. Population: 200
Blackfen (marsh): The lights are goblin scouts. Links: Crow Tower, Eel Weir
Greyhill (downs): One barrow is not empty. Links: Crow Tower, High Pass
Crow Tower (ruin): The goblins' camp
Eel Weir (hamlet): Its people would welcome a lord. Population: 60
High Pass (mountains): Closed by the first snow"""

HELLAS = """Dodona (grove): The oracle owes the Titans a debt. Links: Storm Cliff, Broken Temple
Storm Cliff (coast): A sea cave runs under it. Links: Nymphs' Ford
Broken Temple (ruin): The second crown lies below. Links: Nymphs' Ford, Mount Othrys
Nymphs' Ford (river): The nymphs drown oath-breakers
Mount Othrys (mountain): The Titans' seat"""


_TAKE_THE_CROWN = "[[attack Titan with Might + Storm Call to Take the crown]]"
_MENU_WITH = {
    "Add NPCs": "Scenes",
    "Add places": "World",
    "Close turn": "Month",
    "Effects": "Players",
    "News": "Month",
    "Resolve": "Month",
    "Start a scene": "Scenes",
}


async def tap(sitter: SimulatedUser, label: str) -> BotAnswer:
    """Press a button on the home card or, if that has no room for it, in its menu behind More."""
    card = await sitter("play")
    if label not in card.buttons:
        card = await sitter.press(_MENU_WITH[label], await sitter.press("More", card))
    return await sitter.press(label, card)


async def _form(sitter: SimulatedUser, label: str, **values: object) -> BotAnswer:
    return await sitter.fill(await tap(sitter, label), **values)


async def demigod(table: SimulatedTable) -> list[SimulatedUser]:
    gm, ana, ben, dice = table.gm, table.seat("Ana"), table.seat("Ben"), table.dice
    await gm("campaign create", name="Children of Thunder", system="demigod")
    await ana("character create", name="Kara", stats="might 4, wits 3, agility 3, eminence 2")
    await gm.press("Approve")
    await ben("character create", name="Orin", stats="agility 5, eminence 4, wits 2")
    await gm.press("Approve")
    await ana.fill(
        await ana("ability propose"), text="Storm Call: I summon wind and lightning\nFlight: I ride the gale"
    )
    await gm.press("Tier 2")
    await gm.press("Tier 1")
    await ana("ability buy", ranks="Storm Call 2, Flight 1")
    dice.will_show(9, 8, 6, 5, 2, 1)
    await ana("roll", what="Might + Storm Call", note="to split the temple gate")
    await ben("odds", what="Agility", difficulty=3)

    added = await _form(gm, "Add NPCs", npcs="Titan: level 1, might 3, Stone Skin 2\nCultist: might 2")
    await gm("defense", against="melee", using="Might + Stone Skin", character="Titan")
    await gm.fill(await gm.press("Start a scene", added), name="The Broken Temple", mobs="3 Cultists")
    await gm("story")
    await gm.write("Under the broken dome a Titan sits, turning a crown in his fingers.")
    dice.will_show(10, 9, 8, 7, 6, 2, 9, 7, 6, 3, 1)
    await ana.write("*Kara drops through the roof.* “That is not yours.” " + _TAKE_THE_CROWN)
    dice.will_show(8, 7, 6, 4, 1)
    await gm("attack", character="Titan", target="Orin", using="Might + Stone Skin", goal="Crush", kind="lethal")
    dice.will_show(9, 6, 5, 3, 2)
    await ben.press("Resist with Agility")
    await gm.press("Confirm", await tap(gm, "End scene"))
    await gm("gm xp", amount=5)
    await gm("undo")
    await gm.press("Confirm")

    await gm("task set", name="Read the oracle's bones", total=8)
    await gm.press("Confirm", await _form(gm, "Add places", text=HELLAS))
    await _form(
        gm,
        "Effects",
        effects="everyone: reveal Broken Temple: Its gate is split; reveal Nymphs' Ford: Shallow in summer\n"
        "Orin: population 300, resources 1000; levy 20; archer 10",
    )
    await gm("turn open", deadline="3d")
    await _form(ana, "Orders", first="Seek the oracle at Dodona", second="Raise a shrine on the cliff")
    await ben("orders", standing=True, both="Court the river nymphs")
    await gm.fill(
        await gm.press("Outcome", await tap(gm, "Resolve")),
        outcome="The oaks whisper of a second crown.",
        effects="points +5; item Oak leaf of Dodona; reveal Dodona: The oaks speak at dusk",
    )
    await _form(gm, "Effects", effects="Orin: item Reed pipes; archer +5", turn="1", note="The nymphs send gifts.")
    await gm.press("Confirm", await tap(gm, "Close turn"))
    await gm("gm apply", effects="condition Storm-blessed: +1 until turn", character="Kara")
    await gm("gm call", what="Wits", difficulty=2, bonuses="thick smoke -1", reason="Spot the hidden stair")
    await ben("ability propose", name="Silver Tongue", description="People want to believe me")
    await ana("sheet")
    await ben("rules", topic="Harm and curses")
    await gm("campaign export")
    await ana("play")
    await gm("battle start", name="The Nymphs' Ford", attackers="Titan's host: 36 levy", defenders="Orin")
    await gm.press("Charge")
    return [gm, ana, ben]


async def realm(table: SimulatedTable) -> list[SimulatedUser]:
    gm, ana, ben, dice = table.gm, table.seat("Ana"), table.seat("Ben"), table.dice
    await gm("campaign create", name="The Border Marches", system="realm")
    await ben("character create", name="Bob", stats="WS 45 BS 30 S 34 T 32 Ag 30")
    await ben("item add", name="Sword", kind="weapon", value="SB", quality="good")
    await gm.press("Approve", await tap(gm, "Review"))
    await ana("character create", name="Mira", stats="WS 25 T 28 Int 45 WP 48")
    await gm.press("Approve")
    await gm("gm set", character="Mira", stats="power 3")
    await gm("spell add", name="Firebolt", casting_value=12, effect="A dart of white flame", damage="1 per die")
    await gm("spell grant", character="Mira", spell="Firebolt")
    await gm("gm call", what="Agility", character="Bob", bonuses="rope and dagger +20", reason="Jump the crevasse")
    dice.will_show(70, 30)
    await ben.press("Roll")
    await ben.press("Use fate")

    await gm.fill(
        await gm("gm apply"),
        effects="Bob: population 300, resources 1000; levy 20; archer 10; mason 2; holding Keep: upkeep 300\n"
        "Mira: population 120; holding Herb garden: income 200",
    )
    await gm.press("Confirm", await _form(gm, "Add places", text=MARCHES))
    await gm(
        "gm apply",
        effects="everyone: reveal Oakford: A market at the only crossing\n"
        "Mira: reveal Blackfen: Lights move there at night\nBob: claim Oakford",
    )
    await gm("turn open")
    await ana("place share", place="Blackfen", character="Bob")
    await _form(ben, "Orders", both="Wall Oakford before the snows")
    await gm("gm set", character="Mira", stats="rune lore 1")
    await gm("item add", name="Staff", kind="weapon", character="Mira")
    await ana("rune inscribe", item="Staff", word="Ember")
    await tap(gm, "Resolve")
    dice.will_show(38)
    await gm.fill(await gm.press("Roll for them"), what="Intelligence")
    await gm.fill(
        await gm.press("Outcome"),
        outcome="The north side is up, and the masons want more timber.",
        effects="project Palisade 2/5; mason +1; skill Building 35",
    )
    await gm("gm apply", effects="everyone: prosperity -2", turn=1, months=2, note="Frost has bitten the barley.")
    await gm("turn report", character="Bob", text="Smoke has been seen beyond the ford, and the tinkers have not come.")
    await _form(gm, "News", text="An early frost has come to the Marches.")
    await gm.press("Confirm", await tap(gm, "Close turn"))
    await ben.press("Read my report")
    await ben("domain pay", to="Mira", amount=200, note="For the salves")

    await gm("battle start", name="The Burning Barns", attackers="Raiders: 24 levy", defenders="Bob")
    await gm.press("Charge")
    await ben.press("Hold")
    dice.will_show(*(20, 7) * 3, *(75, 4) * 3, *(12, 8) * 6)
    await gm("battle next", to_the_end=True)
    loot = "Bob: treasury +150 for Loot"
    await gm.press("Confirm", await gm.fill(await gm.press("Spoils", await gm("battle end")), effects=loot))

    added = await _form(gm, "Add NPCs", npcs="Goblin: WS 30 S 25 T 42, wounds 14, armor 1, weapon Spear SB+1")
    await gm.fill(await gm.press("Start a scene", added), name="Ambush at the Ford", mobs="2 Goblins")
    await gm("story")
    await gm.write("The reeds part. Two goblins come splashing across the ford.")
    dice.will_show(23, 7)
    await ben.write("I duck under the spear and come up swinging. [[attack Goblin 1]]")
    await ana("odds", what="Firebolt")
    dice.will_show(6, 6, 3, 8)
    await ana("cast", spell="Firebolt", dice=3, target="Goblin 2")
    dice.will_show(12, 6, 81)
    await _form(gm, "NPCs attack")
    await gm("gm set", character="Goblin 2", stats="power 2")
    await gm("spell grant", character="Goblin 2", spell="Firebolt")
    dice.will_show(9, 5, 9)
    await gm("cast", spell="Firebolt", dice=2, target="Bob", character="Goblin 2")
    dice.will_show(8, 4, 3)
    await ana.press("3 dice", await ana.press("Dispel"))
    await tap(ben, "Map")
    await gm("battle start", name="The Walls of Oakford", attackers="Goblin host: 36 levy", defenders="Bob")
    await gm.press("Charge")
    return [gm, ana, ben]


async def custom(table: SimulatedTable) -> list[SimulatedUser]:
    """A GM's own game, on the Kingdom starter page as it comes."""
    gm, ana, ben, dice = table.gm, table.seat("Ana"), table.seat("Ben"), table.dice
    await gm("campaign create", name="The Two Crowns", system="custom")
    await gm.press("Confirm", await gm.fill(await gm.press("Kingdom")))
    await ana("character create", name="Isolde", stats="Diplomacy 2, Trade 1, treasury 12")
    await gm.press("Approve")
    await ben("character create", name="Aldric", stats="War 2, Trade 1, treasury 12")
    await gm.press("Approve")
    await gm("story")
    await gm("turn open")
    await gm.write("The old king is dead, and two heirs hold a bank of the river each.")
    dice.will_show(5, 3)
    await ben.write("I ride for the bridge before the thaw. [[War]]")
    await ana("orders", first="Build a market", second="Raise troops")
    await ben("orders", first="Build a keep")
    dice.will_show(6, 5, 4, 4, 3)
    await gm.press("Confirm", await tap(gm, "Close turn"))
    await ana.press("Read my report")
    return [gm, ana, ben]


STORIES = {"demigod": demigod, "realm": realm, "custom": custom}
