"""A released campaign is read and played on, from its database and from its export."""

import csv
import io
import json

from tests.play.scenery import attachment, confirm, from_inbox, from_more, read_all, successes

SHEETS = {
    "demigod": {
        "Kara": ("Might 4", "97 points left", "Storm Call 1", "AdaAbilityQz", "BenAbilityQz"),
        "Orin": ("CryptWoundQz", "2/6", "Far Sight"),
        "Vesna": ("AtticWoundQz", "2/6"),
        "Shade": ("Might 7", "Veil 2"),
        "Goblin 2": ("Might 2",),
    },
    "realm": {
        "Kara": ("Wounds 14/14", "Sword", "Lucky"),
        "Orin": ("Wounds 13/14", "rune Thunder (+2)", "CryptChillQz", "CryptDaggerQz", "CryptMistQz"),
        "Vesna": ("AtticChillQz", "AtticDaggerQz", "AtticMistQz"),
        "Shade": ("Wounds 32/40", "Firebolt"),
        "Goblin 2": ("Wounds 5/5",),
    },
}
PLAYERS = {"Kara": ("ben", "table"), "Orin": ("cleo", "den"), "Vesna": ("ada", "attic")}


async def shows(sitter, command, *phrases, **options):
    text = await read_all(sitter, await sitter(command, **options))
    assert [phrase for phrase in phrases if phrase not in text] == [], text
    return text


async def lists(sitter, label, *phrases):
    text = await read_all(sitter, await from_more(sitter, label))
    assert [phrase for phrase in phrases if phrase not in text] == [], text
    return text


async def saved(sitter, command, **options):
    return (await attachment(await sitter(command, **options))).decode()


def entry_with(export, *phrases):
    """The number of the first entry whose events say all of this."""
    journal = json.loads(export)["journal"]
    return next(entry["number"] for entry in journal if all(each in json.dumps(entry["events"]) for each in phrases))


async def test_it_is_read_and_played_on(table, release, system, game, open_campaign):
    at, export = await open_campaign(), release.export(system)
    await read_the_characters(at, system)
    await read_the_turns(at)
    await read_the_story(at, game, export)
    await export_and_import_again(table, at, game, export)
    await undo_old_entries(at, export)
    await fight_on(table, at, system)
    await close_the_turn(at)


async def read_the_characters(at, system):
    gm, ben, cleo = at("gm"), at("ben"), at("cleo")
    for name, phrases in SHEETS[system].items():
        await shows(gm, "sheet", *phrases, character=name)
    for name, seat in PLAYERS.items():
        await shows(at(*seat), "sheet", name, *SHEETS[system][name])
    for sitter in (gm, ben):
        await shows(sitter, "campaign show", f"Old {system.title()}")
        await shows(sitter, "party", "Kara", "Orin", "Vesna")
        await shows(sitter, "scene status", "The Ford", "Round 2", "Shade", "Goblin")
    for who in ("gm", "ada"):
        await shows(at(who, "attic"), "scene status", "The Attic", "Vesna", "Spy")
    await shows(gm, "npc list", "Shade", "Goblin", "Spy", "Squire")
    await shows(gm, "inbox", "Heir", "orders for turn 2")
    await shows(cleo, "inbox", "Keep your footing")
    await shows(at("ada"), "inbox", "Vesna")
    if system == "demigod":
        await lists(cleo, "Tasks", "Read the bones", "2/9")
        await lists(gm, "Proposals", "Far Sight", "Sees for miles")
    else:
        await lists(gm, "Spells", "Firebolt", "Ward", "CryptMistQz", "AtticHexQz")
        await shows(gm, "inbox", "Curse of the Magi")
        assert "Turns a blade" in await from_inbox(cleo, "Pick")


async def read_the_turns(at):
    gm, ben, cleo = at("gm"), at("ben"), at("cleo")
    for sitter in (gm, ben):
        await lists(sitter, "Turn", "turn 2", "Kara", "Orin")
        await shows(sitter, "domain show", "Treasury 3,440", "Net +2,440", "20 × levy", "Upkeep", character="Kara")
        await lists(sitter, "Projects", "Watchtower", "2/5")
        await shows(sitter, "domain wages", "Falconer")
        ledger = await attachment(await sitter("domain ledger", character="Kara"), 1)
        rows = list(csv.DictReader(io.StringIO(ledger.decode("utf-8-sig"))))
        assert sum(int(row["Amount"]) for row in rows) == int(rows[-1]["Treasury"]) == 3440
    await shows(gm, "report", "Wolves are about.", "AdaOrderQz", "The walls rise", character="Kara", turn=1)
    await shows(gm, "report", "The wolves have gone.", "BenOrderQz", "Squire", character="Kara", turn=2)
    await shows(cleo, "report", "The mine floods.", "Treasury 1,200")
    await shows(gm, "domain show", "Treasury 3,440", "Treasury 1,200")
    await shows(gm, "turn resolve", "of 3")
    assert "Folly" not in await lists(cleo, "Projects", "Granary", "Well")


async def read_the_story(at, game, export):
    gm = at("gm")
    words = [word for each in game["words"].values() for word in each if not word.endswith(("PortraitQz", "AbilityQz"))]
    await shows(gm, "log", *words, "Kara joins", "undoes", "brings back", "A private wager")
    await shows(at("ada"), "log", "Kara joins", "AdaPostQz", "AtticPostQz")
    await shows(at("ben"), "log", "Kara joins", "BenPostQz", "BenOrderQz")
    await shows(at("cleo"), "log", "Kara joins", "CryptPostQz", "A private wager")
    await shows(gm, "log", "Kara", "Shade", entry=entry_with(export, "Kara", "Shade"))
    await shows(gm, "log", "d10", fairness=True)
    for who, edition, phrases in (
        ("ben", "public", ()),
        ("cleo", "player", ("The mine floods.", "CryptPostQz")),
        ("gm", "gm", ("Wolves are about.", "CryptPostQz", "AtticPostQz")),
    ):
        page = await saved(at(who), "campaign chronicle", edition=edition)
        assert [each for each in ("The Ford", "A comet!", "AdaPostQz", "BenPostQz", *phrases) if each not in page] == []
    for who, word in (("ada", "AtticPostQz"), ("ben", "BenOrderQz"), ("cleo", "Drain the mine")):
        assert word in await saved(at(who), "privacy export")


async def export_and_import_again(table, at, game, export):
    again = await saved(at("gm"), "campaign export")
    assert [word for words in game["words"].values() for word in words if word not in again] == []
    assert len(json.loads(again)["journal"]) >= len(json.loads(export)["journal"])
    founder = table.seat("founder", table.new_server("Elsewhere")[1], manager=True)
    assert "has been imported" in await founder("campaign import", file=("again.json", again.encode()))
    await shows(founder, "domain show", "Treasury 3,440", character="Kara")


async def undo_old_entries(at, export):
    gm = at("gm")
    folly = next(entry for entry in json.loads(export)["journal"] if entry["undone_by"] and not entry["undid"])
    await confirm(gm, "undo", entry=folly["undone_by"])
    await confirm(gm, "undo", entry=entry_with(export, "Well"))
    assert "Well" not in await lists(at("cleo"), "Projects", "Folly", "Granary")


async def fight_on(table, at, system):
    gm, ben = at("gm"), at("ben")
    assert "Round 3" in await gm("scene next")
    if system == "demigod":
        table.dice.will_show(*successes(4, 5), *successes(2, 9))
        assert "5/27" in await ben("attack", target="Shade", using="Might + Storm Call", goal="BenGoalQz")
    else:
        table.dice.will_show(23, 6)
        assert "6 damage" in await ben("attack", target="Shade", using="Sword")
        await shows(gm, "sheet", "Wounds 26/40", character="Shade")
        await gm("fate burn", character="Doomed")
    for where, scene in (("table", "The Ford"), ("attic", "The Attic")):
        assert f"“{scene}” ends" in await confirm(at("gm", where), "scene end")


async def close_the_turn(at):
    assert "Turn 2 is closed" in await confirm(at("gm"), "turn close")
    await shows(at("ben"), "report", "The wolves have gone.", "BenOrderQz", "Treasury 5,880")
    await shows(at("cleo"), "domain show", "Treasury 2,400")
    await lists(at("ben"), "Turn", "turn 3")
