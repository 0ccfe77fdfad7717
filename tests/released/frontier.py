"""The third campaign that is frozen: a Realm with places, effects that wait, payments and a battle under way.

Ada plays Kara, Ben plays Bran, and Cleo plays the wizard Orin. Turn 2 is open. Kara pays Bran 40 a month. The
story is kept at the table, and in a thread that the bot made for Ada and Ben. Cleo's second sheet has been sent back.
"""

from tests.play.scenery import confirm, entry_of, from_inbox, from_more, menu_with, new_thread
from tests.play.war.field import details, steady
from tests.play.war.test_heroes import deploy

REGION = """Blackfen (marsh): A drowned god sleeps here. Links: Oakford, Greyhill
Oakford (village): The reeve is a spy. Population: 200. Resources: Mill 100
Greyhill: Empty barrows"""
DOMAINS = """Kara: population 500, resources 1000, treasury 5000; levy 60; holding Keep: upkeep 50
Bran: population 400, treasury 2000; levy 30
Orin: population 100, power 2"""


async def play(table, at, keep):
    gm = at("gm")
    await gm("campaign create", name="Old Frontier", system="realm")
    for who, name in (("ada", "Kara"), ("ben", "Bran"), ("cleo", "Orin")):
        await at(who)("character create", name=name, stats="WS 45 BS 35 S 34 T 42 Ag 30")
        await gm("character approve", character=name)
    await gm("campaign private", channel=at.channels["study"])
    await gm("gm apply", effects=DOMAINS)
    await gm("turn open")
    await _explore(at)
    await _talk_and_cast(table, at)
    await _pay(at)
    await _write_the_story(at, keep)
    await _first_battle(at)
    await _win_by_a_reserve(table, at)
    await _close_twice(at)
    await _plan_ahead(at, keep)
    await _second_battle(at, keep)
    await _leave_undelivered(table, at, keep)


async def _explore(at):
    gm = at("gm")
    await gm.press("Confirm", await gm.fill(await gm("place paste"), text=REGION))
    await gm("gm apply", effects="Kara: reveal Blackfen: Lights move there at night; claim Oakford")
    await gm("place set", name="Greyhill", owner="Bran")
    await at("ada")("place share", place="Blackfen", character="Bran")


async def _talk_and_cast(table, at):
    gm, ada = at("gm"), at("ada")
    await gm("gm note", character="Kara", text="Owes the reeve a favor")
    await ada("say", text="I listen at the door. ||[[2d6]]||")
    parley = await new_thread(gm, "parley", private=True, members=[ada, at("ben")])
    await ada.at(parley)("say", text="ParleyPostQz")
    await gm("spell add", name="Stoneskin", casting_value=5, does="armor +2")
    await gm("spell grant", character="Orin", spell="Stoneskin")
    table.dice.will_show(4, 5)
    await at("cleo")("cast", spell="Stoneskin", dice=2, target="Kara")


async def _pay(at):
    ada = at("ada")
    await ada("domain pay", to="Bran", amount=100, note="For the ferry")
    await ada("domain pay", to="Bran", amount=40, monthly=True, note="TributeNoteQz")
    await ada("domain pay", to="Orin", amount=5, monthly=True)
    await ada("domain pay", to="Orin", amount=0, monthly=True)


async def _write_the_story(at, keep):
    ada = at("ada")
    await at("gm")("story")
    await keep.message(ada, "The ferry is late. TableMessageQz")
    await ada.fill(await from_more(ada, "Write to"), to="Bran")
    keep.thread("Kara and Bran", "ada", "ben")
    await keep.message(at("ben", "Kara and Bran"), "Orin must not know. ThreadMessageQz")


async def _first_battle(at):
    gm = at("gm")
    await gm("battle start", name="The Ford", attackers="Kara", defenders="Bandits: 40 levy")
    await gm("battle next", to_the_end=True)
    await confirm(gm, "battle end")


async def _win_by_a_reserve(table, at):
    """The Militia lose more of those on the field, and win by the 30 whom they held back."""
    gm, seeded = at("gm"), table.dice.otherwise
    steady(table, d10=1)
    await gm("battle start", name="The Weir", attackers="Militia: 90 levy", defenders="Raiders: 60 levy")
    for side in (0, 1):
        await deploy(gm, side, center="60 levy")
    await gm("battle next")
    losses = "Militia levy center: fallen 9\nRaiders levy center: fallen 7"
    await gm.fill(await gm.press("Edit", await details(gm)), units=losses)
    await gm("battle next", to_the_end=True)
    await confirm(gm, "battle end")
    table.dice.otherwise = seeded


async def _close_twice(at):
    """Bran's Lantern is given after the close, set aside when that is undone, and brought back by the next."""
    gm = at("gm")
    closed = await confirm(gm, "turn close")
    await gm("gm apply", effects="Bran: item Lantern")
    await confirm(gm, "undo", entry=entry_of(closed))
    await confirm(gm, "turn close")


async def _plan_ahead(at, keep):
    gm, ben = at("gm"), at("ben")
    await gm("domain staff", character="Bran", role="levy", count=2, change="lose")
    await gm("gm apply", effects="Bran: condition Weary: -10 until turn; talent Steady: BS +10")
    await gm("gm apply", effects="everyone: prosperity -5", turn=2, months=2, note="Blight is in the barley.")
    await gm("project set", character="Kara", name="Mill", total=2, advance=1, done="holding Mill: income 300")
    await ben.fill(await ben("orders", standing=True), both="Drill the levies")
    await at("ada")("orders", both="Finish the mill")
    order = await gm.press("Outcome", await gm("turn resolve"))
    effects = "project Mill +1; treasury -300 for Timber; item Arrow x20; reveal Greyhill: Barrows"
    await gm.fill(order, outcome="The wheel turns", effects=effects)

    uploaded = await gm("turn report", character="Orin", file=("report.txt", b"The tower leans."))
    keep.button("uploaded report", gm, "Confirm", uploaded)
    keep.button("cancel event", gm, "Cancel", await from_more(gm, "Plans"))
    await keep.form("effects", gm, "Effects", await menu_with(gm, "Effects"))
    await keep.form("places", gm, "Add places", await menu_with(gm, "Add places"))
    await keep.form("pay", ben, "Pay", await ben("domain show"))


async def _second_battle(at, keep):
    gm, ada, ben = at("gm"), at("ada"), at("ben")
    await gm("battle start", name="Crow Hill", attackers="Kara; Bran", defenders="Warband: 90 levy")
    await ada.press("Charge")
    await ada.press("Lead center", await ada.press("Details"))
    await gm("battle next")
    await gm.press("Skirmish")
    await ada.press("Hold")
    await keep.form("by wing", ada, "By wing", await ada.press("Details"))
    keep.button("stance", ben, "Charge")
    keep.button("fight", gm, "Fight the round", await gm.press("Details"))


async def _leave_undelivered(table, at, keep):
    """These stay in the outbox: that all have chosen a stance, that a sheet is sent back, that nothing was rolled."""
    gm, ben, cleo = at("gm"), at("ben"), at("cleo")
    await cleo("character create", name="Heir", stats="WS 60")
    await cleo("character switch", character="Orin")
    for channel in (gm.channel, at.channels["study"]):
        table.env.inject_error("POST", f"/channels/{channel.id}/messages", status=403, code=50013, times=None)
    await ben.press("Skirmish")
    await gm.fill(await gm.press("Send back", await from_inbox(gm, "Review")), note="Too strong")
    await keep.message(ben, "I leap the ditch. [[Agilty]]")
