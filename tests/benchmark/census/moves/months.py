"""Orders, reports, the close, domains and places."""

from datetime import timedelta

from tests.benchmark.house_rules import PAGE


async def orders(t):
    gm, one = t.gm, t.one
    await t.run(one, "orders", withdraw=True)
    await t.run(gm, "turn open", deadline="3d")
    await t.more(one, "turn-status")
    t.discord.now += timedelta(days=2, hours=23)
    await t.discord.send_mail()
    await t.press(one, "reminders")
    sent = await t.fill(one, await t.inbox(one, "write-orders"), first="Scout the pass")
    await t.form(one, "write-orders", sent, second="Hire masons")
    await t.press_old(one, "edit-orders", *t.ids("write-orders", sent))
    standing = await t.fill(one, await t.run(one, "orders", standing=True), both="Drill the levies")
    await t.form(one, "edit-standing", standing, both="Mend the walls")
    await t.press(one, "clear-standing", await t.run(one, "orders", standing=True))
    t.discord.now += timedelta(hours=2)
    await t.discord.send_mail()
    await t.press(gm, "lock")
    await t.run(gm, "turn open")
    await t.run(gm, "turn lock")


async def resolving(t):
    gm = t.gm
    await t.inbox(gm, "resolve")
    card = await t.run(gm, "turn resolve")
    card = await t.form(gm, "ask-roll", card, what="Agility")
    card = await t.form(gm, "ask-project", card, name="Palisade", advance="1", total="4")
    card = await t.form(gm, "ask-cost", card, name="Timber", amount="30")
    card = await t.press(gm, "order", await t.form(gm, "ask-check", card, what="Agility"))
    card = await t.press(gm, "order-roll-called", card)
    effects = f"levy +5; reveal {t.cast.places[-1]}: Lights move there"
    await t.form(gm, "ask-outcome", card, outcome="It goes well.", effects=effects)


async def events(t):
    gm, turn = t.gm, t.cast.size.turns
    await t.fill(gm, await t.run(gm, "gm apply"), effects=f"{t.pc}: levy +5; treasury -30 for Spears")
    await t.run(gm, "gm apply", effects="everyone: population -10%")
    await t.run(gm, "gm apply", effects="everyone: treasury +10 for 3 turns")
    await t.run(gm, "gm apply", effects="treasury +30 for Tolls", character=t.pc, turn=turn - 1)
    await t.run(gm, "gm apply", effects="everyone: prosperity +1", turn=turn, months=2, note="A good year")
    await t.turn_to(gm, "scheduled")
    await t.press(gm, "cancel-event", await t.more(gm, "scheduled"))


async def reports_and_the_close(t):
    gm, one = t.gm, t.one
    saved = await t.run(gm, "turn report", character=t.pc, text="Smoke has been seen.")
    await t.press(gm, "report-page", saved)
    await t.form(gm, "add-report", await t.form(gm, "write-report", saved, text="Fire."), text="And ash.")
    read = await t.run(
        gm, "turn report", character=t.friend, file=t.discord.upload("report.txt", b"A quiet month.\n\n" * 400)
    )
    await t.turn_to(gm, "report-file", *t.ids("report-file@1", read))
    await t.press(gm, "save-report-file", read)
    await t.fill(gm, await t.run(gm, "turn news"), text="An early frost.")
    await t.run(gm, "turn news", text="And snow.", add=True)
    await t.run(gm, "gm condition", name="Soaked", modifier=-1, ends="turn")
    await t.run(gm, "turn close")
    await t.turn_to(gm, "closing")
    await t.press(gm, "close", await t.run(gm, "turn close"))
    await t.inbox(one, "report-of")
    await t.press(t.two, "report")
    await t.run(one, "report", turn=1)


async def domains(t):
    gm, one, holder = t.gm, t.one, {"character": t.pc}
    await t.press(gm, "domain", await t.run(gm, "domain show"))
    await t.turn_to(gm, "domains")
    await t.run(one, "domain pay", to=t.friend, amount=5)
    await t.run(one, "domain pay", to=t.friend, amount=5, monthly=True)
    shown = await t.run(one, "domain show")
    await t.press(one, "stop-payment", shown)
    await t.press(one, "ledger", shown)
    await t.run(one, "domain ledger")
    await t.press(one, "tax", await t.form(one, "try-tax", shown, rate="40"))
    await t.run(one, "domain tax", rate="35")
    await t.run(gm, "domain tax", rate="30", preview=True, **holder)
    await t.run(gm, "domain set", stats="population +50", **holder)
    await t.run(gm, "domain staff", role="levy", count="70", **holder)
    await t.run(gm, "domain expense", name="Feasts", amount=30, **holder)
    await t.run(gm, "domain expense", name="Feasts", amount=40, **holder)
    await t.run(gm, "domain income", name="Tolls", amount=30, **holder)
    await t.run(gm, "project set", name="Bridge", total=5, cost=10, done="holding Bridge: income 9", **holder)
    await t.run(gm, "project set", name="Bridge", advance=1, **holder)
    await t.more(t.one, "projects-of")
    await t.turn_to(gm, "projects")
    await t.run(gm, "project set", remove=True, name="Bridge", **holder)
    await t.run(gm, "domain give", to=t.foe, **holder)


async def wages(t):
    gm, chart = t.gm, "Role,Day wage,Days\nlaborer,2,20\nlevy,2,30\narcher,3,30\n"
    await t.form(gm, "edit-wages", await t.run(gm, "domain wages"), text=chart)
    await t.press(gm, "wages", await t.run(gm, "domain wages", file=t.discord.upload("wages.csv", chart.encode())))


async def places(t):
    gm, one, (first, second, *_) = t.gm, t.one, t.cast.places
    await t.run(gm, "gm apply", effects=f"reveal {first}: Sheep", character=t.pc)
    for person in (one, gm):
        await t.press(person, "place", await t.run(person, "map"))
        card = await t.run(person, "map", place=first)
        await t.press(person, "map", card)
    await t.form(gm, "edit-place", card, terrain="moor")
    await t.run(one, "place share", place=first, character=t.friend)
    await t.form(one, "ask-share-place", await t.run(one, "map", place=first), character=t.cast.pcs[2])
    read = await t.fill(gm, await t.run(gm, "place paste"), text=f'"Newtown" (village): A spy. Links: {first}')
    await t.turn_to(gm, "region-read", *t.ids("ask-region", read))
    await t.press_old(gm, "edit-region", *t.ids("ask-region", read))
    await t.press(gm, "save-region", await t.form(gm, "ask-region", read))
    await t.run(gm, "place set", name=second, owner=t.friend, links=f"{first}, Newtown")
    await t.run(gm, "place set", name=first, rename="Oldtown")
    await t.run(gm, "place set", remove=True, name=second)


async def house_rules(t):
    gm, one = t.gm, t.one
    await t.fill(gm, await t.press(gm, "edit-house-rules", await t.run(gm, "campaign rules")), text="Coin: marks")
    read = await t.run(
        gm, "campaign rules", file=t.discord.upload("rules.txt", f"{PAGE}\nEvent Riot: The lanes burn.\nWait".encode())
    )
    await t.turn_to(gm, "house-rules-read", t.ids("save-house-rules", read)[0])
    await t.press(gm, "save-house-rules", read)
    await t.press(one, "standings", await t.press(one, "show-house-rules"))
    await t.run(one, "orders", withdraw=True)
    await t.run(one, "orders", add="Farm")
    await t.fill(gm, await t.run(gm, "gm event", text="Riot"))
    await t.run(gm, "gm apply", effects="everyone: holding Farm x2; Unrest +d4")
    await t.press(gm, "close", await t.run(gm, "turn close"))


async def choices_and_plans(t):
    gm, one, choices = (
        t.gm,
        t.one,
        "Let them in: population +80; remind in 2: They stay\nSend them away (default): item Guilt",
    )
    await t.fill(gm, await t.more(gm, "ask-event"), text="Refugees come.", choices=choices)
    await t.run(gm, "gm event", text="A comet.", choices="Pray | Hide", turn=121)
    answered = await t.press(one, "choose", await t.run(one, "play"))
    await t.form(one, "ask-answer-event", await t.press(one, "events", answered), text="I hide.")
    await t.run(gm, "gm plan", text="The baron wants his favor", character=t.pc)
    await t.form(gm, "ask-plan", await t.run(gm, "gm plan"), text="The baron wants two favors")
    await t.press(gm, "plan-later", await t.run(gm, "gm plan"))
    await t.press(gm, "plan-done", await t.run(gm, "gm plan"))
    await t.press(gm, "close", await t.run(gm, "turn close"))
    await t.press(gm, "cancel-question", await t.run(gm, "gm plan"))
