"""Half a year for six players, with the books kept twice: by the bot, and by the sums in this file."""

import csv
import io
from dataclasses import dataclass

from tests.play.scenery import attachment, confirm, realm

NAMES = ("Bob", "Mira", "Dorn", "Elsa", "Finn", "Greta")
FOUNDING = """everyone: population 500, resources 1000, treasury 1000
everyone: levy 20; holding Keep: upkeep 300
Mira: population 300
Greta: resource Salt pans 2000"""


@dataclass
class Books:
    """A domain by the rulebook's sums, at 50% tax. A laborer earns 40 a month and a levy 60."""

    people: int = 500
    resources: int = 1000
    prosperity: int = 100
    levies: int = 20
    monthly: int = -300
    coin: int = 1000

    def close(self):
        base = self.people // 2 * 40 + self.resources
        self.coin += base * self.prosperity // 200 - 60 * self.levies + self.monthly

    def sicken(self):
        self.people -= self.people // 10
        self.prosperity -= 5


async def test_six_months_of_training_building_lending_and_plague(table):
    gm, players = table.gm, dict(zip(NAMES, await realm(table, *NAMES), strict=True))
    books = {name: Books() for name in NAMES} | {"Mira": Books(people=300), "Greta": Books(resources=3000)}
    bob, mira, dorn, elsa, finn, greta = books.values()

    async def resolve(who, order, outcome, effects):
        await players[who]("orders", first=order)
        await gm.fill(await gm.press("Outcome", await gm("turn resolve")), outcome=outcome, effects=effects)

    async def close():
        await confirm(gm, "turn close")
        for name, each in books.items():
            each.close()
            assert f"Treasury {each.coin:,}\n" in await players[name]("domain show"), name

    await gm.fill(await gm("gm apply"), effects=FOUNDING)
    await gm("turn open")

    # The first month: they recruit, train, craft and lay a foundation. Nothing shows until the close.
    await resolve("Bob", "Recruit", "Fifteen come.", "levy +15; treasury -300 for Spears")
    await resolve("Mira", "Train", "Her aim steadies.", "BS +3")
    await resolve("Dorn", "Forge an axe", "It rings.", "item Dwarf Axe: weapon SB+1 good\ntreasury -120 for Iron")
    await resolve("Elsa", "Build a mill", "The race is dug.", "project Mill 1/3, cost 100")
    assert "Dwarf Axe" not in await players["Dorn"]("sheet")
    bob.coin -= 300
    dorn.coin -= 120
    await close()
    bob.levies += 15
    elsa.monthly -= 100
    assert "Dwarf Axe" in await players["Dorn"]("sheet")
    assert "35 → 38" in await players["Mira"]("report")

    # The second: Greta lends Finn 2,000.
    await gm("project set", character="Elsa", name="Mill", done="holding Mill: income 300, upkeep 50")
    await resolve("Elsa", "Build on", "The wheel is hung.", "project Mill +1")
    await players["Greta"]("domain pay", to="Finn", amount=2000, note="Until the spring")
    greta.coin -= 2000
    finn.coin += 2000
    await close()

    # The third: he starts to repay it, the mill is finished, and a plague comes to three villages.
    await players["Finn"]("domain pay", to="Greta", amount=700, monthly=True)
    finn.monthly -= 700
    greta.monthly += 700
    await resolve("Elsa", "Finish it", "It turns.", "project Mill +1")
    plague = "population -10%; prosperity -5"
    await gm("gm apply", effects=plague, character="Bob, Mira, Dorn", turn=3, months=2, note="Plague walks the lanes.")
    await close()
    elsa.monthly += 100 + 300 - 50
    for village in (bob, mira, dorn):
        village.sicken()
    assert "Plague walks" in await players["Mira"]("report")
    assert "Plague" not in await players["Elsa"]("report")

    await close()
    for village in (bob, mira, dorn):
        village.sicken()
    assert "Population 405" in await players["Bob"]("domain show")

    # The fifth: the GM finds that Dorn's charcoal was never charged, and Finn pays his last.
    await gm("gm apply", effects="treasury -250 for Charcoal", character="Dorn", turn=1)
    dorn.coin -= 250
    assert "(corrected)" in await players["Dorn"]("report", turn=1)
    await close()
    await players["Finn"].press("Stop", await players["Finn"]("domain show"))
    finn.monthly += 700
    greta.monthly -= 700

    await close()
    assert "Plague" not in await players["Bob"]("report")
    for name, each in books.items():
        sheet = (await attachment(await players[name]("domain ledger"), -1)).decode("utf-8-sig")
        lines = list(csv.DictReader(io.StringIO(sheet)))
        assert sum(int(line["Amount"]) for line in lines) == each.coin
        assert [line["Turn"] for line in lines if "Charcoal" in line["Line"]] == (["1"] if name == "Dorn" else [])
