"""What a month for six players costs a GM on a phone."""

from tests.browser.visitor import Visitor
from tests.play.scenery import realm

NAMES = ("Bob", "Mira", "Dorn", "Elsa", "Finn", "Greta")
FOUNDING = "\n".join(
    f"{name}: population {500 + 100 * place}, resources 1000; levy 20; archer 10; holding Keep: upkeep 300"
    for place, name in enumerate(NAMES)
)
# Each order, with any roll, its outcome and its effects. Greta spends both actions on hers.
MONTH = (
    ("Bob", "first", "Raise more levies", "Fellowship", "Fifteen come.", "levy +15; treasury -300 for Spears"),
    ("Bob", "second", "Wall the village", "", "The north side is up.", "project Palisade 2/5, cost 100"),
    ("Mira", "first", "Meditate", "Willpower", "Her mind clears.", "WP +3"),
    ("Mira", "second", "Brew draughts", "", "Three are fit to drink.", "item Healing draught x3"),
    ("Dorn", "first", "Forge an axe", "Strength", "It rings true.", "item Dwarf Axe: weapon SB+1 good"),
    ("Dorn", "second", "Prospect", "", "Iron, in the east hills.", "resource Iron mine +200"),
    ("Elsa", "first", "Charter a market", "Intelligence", "Traders come.", "holding Market: income 300, upkeep 50"),
    ("Elsa", "second", "Hold a feast", "", "It is talked of for weeks.", "prosperity +5; treasury -400 for The feast"),
    ("Finn", "first", "Climb the tor", "Agility", "He learns the rock.", "skill Climb 45"),
    ("Finn", "second", "Shoot at the butts", "", "His hand steadies.", "talent Steady: BS +10"),
    ("Greta", "both", "Settle the fen", "Toughness", "Ten families stay.", "population +50"),
)


async def test_founding_a_full_month_and_a_plague_take_one_command_each(table, page):
    players = dict(zip(NAMES, await realm(table, *NAMES), strict=True))
    await table.gm("turn open")
    for who, slot, order, *_ in MONTH:
        await players[who]("orders", **{slot: order})
    async with table.env.preview(table.channel, viewers=[table.gm.actor], layout="channel") as preview:
        you = await Visitor(page).open(preview.url)

        await you.command("gm apply")
        await you.fill(FOUNDING)
        assert you.work() == (1, 1)

        # The option with suggestions goes last, since their arrival shuts the list of other options.
        plague = {"effects": "population -10%; prosperity -5", "turn": 1, "months": 2, "character": "Bob, Mira, Dorn"}
        await you.command("gm apply", **plague)
        assert you.work() == (1, 0)

        await you.command("turn resolve")
        for *_, roll, outcome, effects in MONTH:
            if roll:
                table.dice.will_show(25)
                await you.press("Roll for them")
                await you.select("what", roll)
                await you.fill()
            await you.press("Outcome")
            await you.fill(outcome, effects)
        for name in NAMES:
            await you.press(f"Write {name}'s report")
            await you.fill(f"All is quiet in {name}'s lands.")
        await you.press("Preview the close")
        await you.press("Confirm")
        await you.sees("Turn 1 is closed")
        assert you.work() == (1, 11 + 6 + 6)

    for who, *_, outcome, _ in MONTH:
        assert outcome in await players[who]("report")
    assert "Dwarf Axe" in await players["Dorn"]("sheet")
    assert "Market" in await players["Elsa"]("domain show")
    bobs = await players["Bob"]("domain show")
    assert "35 × levy" in bobs
    assert "Population 450" in bobs
