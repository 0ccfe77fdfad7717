"""Armies, and dice for them."""

from tests.play.scenery import realm


def steady(table, d100=51, d10=6):
    """Any die that is not scripted shows the same face."""
    table.dice.otherwise = lambda sides: {100: d100, 10: d10}[sides]


async def lords(table, **troops):
    """A Realm campaign in its first turn, with a domain of 500 for each name, and its payroll."""
    players = await realm(table, *troops)
    effects = "\n".join(f"{name}: population 500; {staff}" for name, staff in troops.items())
    await table.gm("gm apply", effects=effects)
    await table.gm("turn open")
    return players


async def wizard(gm, name):
    await gm("gm set", character=name, stats="power 3")
    await gm("spell grant", character=name, spell="Firebolt")


async def firebolt(gm):
    await gm("spell add", name="Firebolt", casting_value=12, damage="1 per die")


async def details(sitter):
    return await sitter.press("Details")
