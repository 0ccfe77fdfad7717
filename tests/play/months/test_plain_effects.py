"""Effects as GMs write them are read rightly or refused, and never make something by accident."""

import random

import pytest

from tests.play.months.test_effects import lords, resolve, says
from tests.play.scenery import confirm, exported, from_more, realm, refused


async def apply(table, effects, **options):
    return await table.gm.fill(await table.gm("gm apply", **options), effects=effects, character="Bob")


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ("200 gold", "Treasury 1,000 → 1,200"),
        ("Gain 200 gold", "Treasury 1,000 → 1,200"),
        ("treasury 200", "Treasury 1,000 → 200"),
        ("lose 100 gold", "Treasury 1,000 → 900"),
        ("Bob gets 100g", "Treasury 1,000 → 1,100"),
        ("Hired 4 masons and 2 carpenters", "Carpenter on the payroll 0 → 2"),
        ("-20 gold/turn", "Other upkeep 20"),
        ("project Bridge 0/5, 80g/turn", "Gains the project Bridge (0/5, 80 a month)"),
        ("Bob: -5% population (plague)", "Population 100 → 95 (plague)"),
        ("Bob: 1,200 gold", "Treasury 1,000 → 2,200"),
        ("100 gold upkeep per month", "Other upkeep 100"),
        ("Bob: -50 gold, Mira: +50 gold", "Treasury 1,000 → 1,050"),
        ("holding Mine +200; Mine income -50 for 3 turns", "Mine income 200 → 150\nThat lasts until turn 3 closes"),
        ("Trade income +10", "Trade income 10"),
        ("+10 WS", "Weapon Skill 45 → 55"),
        ("lose 5 WS", "Weapon Skill 45 → 40"),
        ("15 levies", "Levy on the payroll 0 → 15"),
        ("5,500x Archers", "Archer on the payroll 0 → 5,500"),
        ("Income: +50/turn", "Other income 50"),
        ("population +50 (refugees)", "Population 100 → 150 (refugees)"),
        ("holding Mine (+50 gold/turn)", "Gains the holding Mine\nMine income 50"),
        ("holding Mill +300", "Gains the holding Mill\nMill income 300"),
        ("holding Shrine", "Gains the holding Shrine (no income or upkeep)"),
        ("item Arrows (20)", "Arrows 0 → 20 (plain gear)"),
        ("item Chain mail armor 3", "Gains Chain mail (armor 3)"),
        ("item Sword: weapon SB+1, master crafted", "Gains Sword (SB+1, melee, master quality)"),
        ("item Longbow: other", "Gains Longbow (plain gear)"),
        ("talent Brave (+10 WP)", "Gains Brave (+10 to Willpower)"),
        ("talent Brave", "Gains Brave (it changes no roll)"),
        ('holding "Mine (old)": income 5', "Gains the holding Mine (old)"),
    ],
)
async def test_what_is_plain_is_read(table, typed, result):
    await lords(table)
    assert result in await apply(table, typed)


async def test_what_is_not_plain_is_refused_with_how_to_write_it(table):
    await lords(table)
    await apply(table, "holding Mine: income 50; project Palisade 0/4; condition Blessed; reveal Oakford")
    before = await exported(table.gm)
    for typed, *advice in (
        ("Gold: 200", "“treasury +200”", "“treasury 200”"),
        ("200 gold for Timber", "a gain or a loss"),
        ("- 200 gold", "a bullet or a minus"),
        ("pay 200 gold, 15 levies", "could be gained, or lost"),
        ("10 WS", "“WS +10” to add"),
        ("treasury +100 for Mira", "starts with “Mira:”"),
        ("item gems 1d6", "would have called the item “gems 1d6”"),
        ("item 200 gold", "“gold +200”"),
        ("item Longbow", "Is Longbow a weapon?", "“item Longbow: weapon”"),
        ("item Rope for Mira", "start the line with “Mira:”"),
        ("holding Mien: income 80", "Did you mean Mine?", '"Mien"'),
        ("project Palisde 0/6", "Did you mean Palisade?"),
        ("condition Blesed: +10", "Did you mean Blessed?"),
        ("condition Sick: WS -10, BS -10", "one stat or on all"),
        ("reveal Oakford village", "Did you mean Oakford?"),
        ("holding Docks burned down", "I cannot place “burned down”", "“lose holding”"),
        ("holding Docks burn", "“lose holding Docks”"),
        ("3 knights killed", "I cannot place “killed”", "“knights -5”"),
        ("Mine destroyed", "cannot read “Mine destroyed” as an effect", "lose"),
        ("10 archers (deserted)", "a gain or a loss"),
        ("3 wounds", "could heal or hurt"),
        ("reveal Wolf Den yonder", "I cannot place “yonder”"),
        ("Palisade +2", "“project Palisade +2”"),
        ("+50 gold/turn from tolls", "“holding tolls: income +50”"),
        ("food 3000", "“item food x20”", "be taxed"),
        ("soldiers +20", "Troops go by their role", "levy"),
        ('project Mill 0/4, done "incme +300"', "no number called “incme”"),
    ):
        seen = await apply(table, typed)
        assert refused(seen, "Line 1", *advice), typed
        assert typed in seen
    assert (await exported(table.gm))["rows"] == before["rows"]
    assert "Gains the holding Mien" in await apply(table, 'holding "Mien": income 80')


async def test_troops_or_a_holding_may_come_before_the_domains_numbers(table):
    [bob] = await realm(table, "Bob")
    assert "Gains a domain" in await apply(table, "levy 20; holding Keep: upkeep 50; population 500")
    assert says(await bob("domain show"), "Population 500", "20 × levy", "Keep upkeep")


async def test_a_reveal_finds_the_places_that_exist(table):
    (bob, mira), gm = await lords(table), table.gm
    for name in ("Saltby", "Greyhill", "High Pass", "Oakford", "Hare and Hounds"):
        await gm("place set", name=name)
    effects = (
        "reveal Saltby - a port town\nreveal Greyhill and High Pass\nreveal Oakford to Mira\nreveal Hare and Hounds"
    )
    await apply(table, effects)
    assert len((await exported(gm))["rows"]["places"]) == 5
    assert says(await bob("map"), "Saltby", "Greyhill", "High Pass", "Hare and Hounds")
    assert "a port town" in await bob("map", place="Saltby")
    assert "Oakford" in await mira("map")
    assert "Oakford" not in await bob("map")
    assert refused(await apply(table, "reveal Greyhill and Hihg Pass"), "Did you mean High Pass?")


async def test_an_outcome_is_read_back_in_the_tables_words_and_its_quotes_hold(table):
    (bob, _), gm = await lords(table), table.gm
    await apply(table, "holding Mine: income 50")
    await bob("orders", both="Dig")
    effects = '200 gold\nitem Rope\nholding "Mien" +80\nWS +10 for 2 turns\nproject Mill 1/1, done "income +300"'
    assert says(
        await resolve(gm, effects),
        "Add 200 to the treasury",
        "Gain Rope, as plain gear",
        "Hold Mien, with income +80 a month",
        "Add 10 to WS, and take that back after 2 turns",
        "When it is finished: other income +300 a month",
    )
    card = await gm.press("Go over them", await gm("turn resolve"))
    assert "At the close: Add 200 to the treasury" in card
    assert "Hold Mien" in await gm.fill(await gm.press("Outcome", card))
    await confirm(gm, "turn close")
    assert says(await bob("domain show"), "Mine income: +50", "Mien income: +80", "Other income: +300")


async def test_a_condition_lasts_its_turns_and_an_undone_close_gives_one_back(table):
    (bob, _), gm = await lords(table), table.gm
    assert "Gains Blessed (+10 to every check, for 3 turns)" in await apply(table, "condition Blessed: +10 for 3 turns")
    await confirm(gm, "turn close")
    await confirm(gm, "undo")
    assert "for 3 turns" in await bob("sheet")
    for left in ("for 2 turns", "until the turn closes"):
        await confirm(gm, "turn close")
        assert f"Blessed (+10 to every check, {left})" in await bob("sheet")
        assert "wears off" not in await bob("report")
    await confirm(gm, "turn close")
    assert "Blessed wears off" in await bob("report")
    assert "Blessed" not in await bob("sheet")


@pytest.mark.parametrize("in_an_outcome", [False, True])
async def test_coin_for_two_turns_moves_at_two_closes(table, in_an_outcome):
    (bob, _), gm = await lords(table), table.gm
    effect = "treasury -100 for Tribute for 2 turns"
    await bob("orders", both="Bow to the king")
    await (resolve(gm, effect) if in_an_outcome else apply(table, effect))
    for treasury in (1900, 2800, 3800):
        await confirm(gm, "turn close")
        assert f"Treasury {treasury:,}" in await bob("domain show")


async def test_anything_else_for_two_turns_is_taken_back_after_them(table):
    (bob, mira), gm = await lords(table), table.gm
    await gm("spell add", name="Firebolt", casting_value=5)
    await gm("place set", name="Oakford", owner="Mira")
    await gm("place set", name="Greyhill")
    await apply(table, "holding Mill: income 70; item Axe: weapon SB+1 good; item Arrow x2; WS 95")

    async def state():
        texts = [(await who(view)).text for who in (bob, mira) for view in ("sheet", "domain show")]
        lines = "\n".join(texts).splitlines()
        return sorted(line for line in lines if "Treasury" not in line and "leaving" not in line and "#" not in line)

    before = await state()
    lent = ["WS +10", "levy +50", "item Arrow x20", "lose Axe", "spell Firebolt", "holding Fair +40"]
    lent += ["lose holding Mill", "claim Oakford", "claim Greyhill", "skill Climb 40", "talent Keen: BS +5"]
    assert "until turn 2 closes" in await apply(table, "\n".join(f"{each} for 2 turns" for each in lent))
    assert "as its time is up" in await from_more(gm, "Plans")
    await apply(table, "levy -8")
    await confirm(gm, "turn close")
    assert says(await bob("sheet"), "100", "Arrow ×22", "Firebolt", "Climb")
    assert says(await bob("domain show"), "42 × levy", "Fair income", "Oakford")
    closed = await confirm(gm, "turn close")
    assert "does not fit" not in closed
    assert await state() == before


async def test_turns_are_refused_where_they_cannot_be_counted(table):
    await realm(table, "Bob")
    assert refused(await apply(table, "WS +5 for 2 turns"), "No turn is open")
    await table.gm("turn open")
    assert refused(await apply(table, "WS +5 for 2 turns", months=3), "Leave one out")
    assert refused(await apply(table, "reveal Oakford for 2 turns"), "stays on their map")


VALID = [
    "holding Tannery: income 80", "holding Mine +30", "item Lantern x3", "item Arrow x5", "item Dagger: weapon SB+1",
    "talent Brave: WP +10", "condition Weary: -10 until turn", "project Granary 0/4", "project Palisade +1",
    "reveal Oakford", "reveal Blackfen: Lights", "claim Oakford", "skill Climb 40", "resource Iron +20",
    "treasury -30 for Timber", "15 levies", "lose Arrow",
]  # fmt: skip
STRAYS = [
    "please", "now", "tomorrow", "if he wins", "next month", "per turn", "for 3 turns", "from the tomb", "and more",
    "which is cursed", "to Mira", "(20)", "(old)", "(+50 gold/turn)", "[new]", "(", ")", "3", "250", "+5", "-2", "x2",
    "1d6", "10%", "- a big one", "?",
]  # fmt: skip
NAMED = ("holdings", "items", "traits", "projects", "places")


async def names_in(gm):
    rows = (await exported(gm))["rows"]
    found = {row["name"] for table in NAMED for row in rows[table]}
    found |= {name for row in rows["characters"] for name in row["skills"]}
    return found | {name for row in rows["domains"] for name in row["resources"]}


async def test_stray_words_brackets_and_numbers_never_make_a_name(table):
    await lords(table)
    gm, chance = table.gm, random.Random(22)
    table.dice.otherwise = lambda sides: 1
    await apply(table, "holding Mine: income 50; item Arrow x900; project Palisade 0/900; reveal Oakford")
    meant = await names_in(gm) | {"Tannery", "Lantern", "Dagger", "Brave", "Weary", "Granary", "Blackfen"}
    meant |= {"Climb", "Iron"}
    taken = 0
    for _ in range(400):
        words = chance.choice(VALID).split(" ")
        for _ in range(chance.randint(1, 2)):
            words.insert(chance.randint(1, len(words)), chance.choice(STRAYS))
        seen = await gm("gm apply", effects=" ".join(words), character="Bob")
        if "Line 1" not in seen:
            taken += 1
            assert await names_in(gm) <= meant, " ".join(words)
            await confirm(gm, "undo")
    assert 20 < taken < 200
