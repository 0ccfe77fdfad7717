"""The pages of house rules that these plays use, and the set-ups that put them in force."""

from tests.play.scenery import confirm, join, read_all

KINGDOM = """\
Numbers
Economy, Loyalty, Stability, Size, Districts, Consumption
Unrest: 0 to 20, public
DC = 20 + Size + Districts

Holdings
Farm: Consumption -2
Heavy taxes: Economy +3, Loyalty -4

Actions: 3
Farm: treasury -2; holding Farm

Before orders
roll Order
treasury -Consumption for Upkeep
Unrest +2 if treasury < 0

After orders
treasury +(d20 + Economy - Unrest) / 3 for Taxes

Roll Order: d20 + Stability - Unrest - DC
0 or more: treasury +1 if Unrest = 0; Unrest -1
-4 to -1: "Grumbling in the lanes"; Unrest +1
-5 or less: Unrest +d4
"""
A_KINGDOM = "Economy 52, Loyalty 45, Stability 56, Size 30, Districts 10, Consumption 5, Unrest 5, treasury 12"

GODS = """\
Numbers
Acts, Worship
Gain = Worship - 2

Holdings
Demigod: Worship -1

Before orders
Acts +Gain

After orders
Acts = 40 if Acts > 40
"""


async def write(gm, page):
    return await confirm(gm, "campaign rules", text=page)


async def custom(table, page, **characters):
    """A custom campaign under that page with its first turn open, and an approved character for each name."""
    await table.gm("campaign create", name="The Stolen Lands", system="custom")
    await write(table.gm, page)
    players = [await join(table, name, stats) for name, stats in characters.items()]
    await table.gm("turn open")
    return players


async def numbers(player, **options):
    """The house rules' numbers on a sheet, by name."""
    text = await read_all(player, await player("sheet", **options))
    lines = (line.rpartition(" ") for line in text.replace("−", "-").splitlines())
    return {name: int(figure) for name, _, figure in lines if figure.lstrip("-").isdecimal() and ":" not in name}


async def report(player, **options):
    return await read_all(player, await player("report", **options))


async def resolve(gm, position, **values):
    """Writes the outcome of the order at that place in the queue."""
    card = await gm("turn resolve")
    while f"order {position} of" not in card:
        card = await gm.press("Skip", card)
    return await gm.fill(await gm.press("Outcome", card), **values)
