"""Whatever is typed or uploaded gives a result or a refusal. EXAMPLES=5000 tries that many damaged exports."""

import json
import os
import random
import re
import traceback
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.services import jobs
from bot.services.history import log, undo
from bot.services.home import inbox
from bot.services.months import turn_close
from bot.services.play import characters, scenes
from bot.services.spine.caller import Caller
from bot.store.database import Database
from bot.store.models.characters import Character
from bot.ui.spine import layout
from bot.ui.spine.cards import card_of
from rules import stats
from rules.demigod.sheet import ALIASES
from rules.errors import Refusal
from tests.play.scenery import attachment, confirm, entry_of, exported, realm, refused
from tests.store import leaving
from tests.sweeps import campaigns

EXAMPLES = int(os.environ.get("EXAMPLES", 0)) or 60
GONE = object()
WORDS = [
    "might",
    "WS",
    "4",
    "1,200",
    "-",
    "−7",
    "%",
    ".",
    ":",
    ",",
    " ",
    "\n",
    "(",
    ")",
    "*",
    "٣",
    "²",
    "\x00",
    "\ud800",
    "9" * 20,
]


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(WORDS)).map("".join))
def test_any_stats_give_numbers_or_a_refusal(text):
    with suppress(Refusal):
        assert isinstance(stats.number(text, "Coin"), int)
    with suppress(Refusal):
        assert all(isinstance(each, int) for each in stats.bonuses(text).values())
    with suppress(Refusal):
        typed = stats.read(text)
        assert sum(map(len, stats.sort(typed, ALIASES))) == len(typed) > 0
        assert all(name.strip() and abs(each.amount) < 10**stats.MAX_DIGITS for name, each in typed.items())


@given(st.binary() | st.binary().map(b"\x1f\x8b\x08".__add__) | st.sampled_from([b"[" * 10**5, b"9" * 10**4, b"null"]))
def test_a_file_that_is_no_export_is_refused(data):
    with pytest.raises(Refusal):
        leaving.check(data)


def places(value, path=(), shape=()):
    """Every place in a document, and its shape, which the same field of every row or event of one kind shares."""
    if path:
        yield shape, path
    if isinstance(value, dict):
        kind = value.get("table") or ("data" in value and value.get("kind"))
        for key, inner in value.items():
            yield from places(inner, (*path, key), (*shape, kind, key))
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield from places(inner, (*path, index), shape)


def damage(document, path, chance):
    """Mostly with another value of the same type, since the rest is refused at the door."""
    for step in path[:-1]:
        document = document[step]
    old = document[path[-1]]
    alike = {
        bool: lambda: [not old],
        int: lambda: [0, -1, old + 1, chance.randint(1, 90), 10**6, 10**15, 10**30],
        str: lambda: ["", " ", "x", "\x00", "\ud800", "*" * 9000, "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59Z"],
        list: lambda: [[], old * 2, old[1:]],
        dict: lambda: [{}, old | {"x": 1}],
        type(None): lambda: [0, 1, chance.randint(1, 90)],
    }
    new = chance.choice(alike[type(old)]() if chance.random() < 0.8 else [None, None, GONE, "x", 1.5, [], {}])
    if new is GONE:
        del document[path[-1]]
    else:
        document[path[-1]] = new
    return f"{'.'.join(map(str, path))} = {ascii(new)[:40]}"


async def look_around(runner, caller, entry):
    """What a GM does first with an imported campaign."""

    def show(visit):
        seat = visit.context()
        views = [lambda each=each: characters.sheet(seat, each.id) for each in seat.all(Character)]
        views += [lambda view=view: view(seat) for view in (log.page, characters.party, scenes.board)]
        views += [lambda: turn_close.preview(seat, visit.dice)]
        views += [lambda: log.entry(seat, entry), lambda: log.dice(seat, 0), lambda: inbox.inbox(visit)]
        views += [lambda: undo.preview(seat, entry)]
        for view in views:
            with suppress(Refusal):
                assert layout.pages(card_of([view()]), seat.campaign.id)

    await runner.run(caller, jobs.visiting(show))
    with suppress(Refusal):
        preview = await runner.read(caller, lambda visit: undo.preview(visit.context(), entry))
        await runner.run(caller, undo.confirm(preview.number, preview.mark))
        await runner.run(caller, jobs.visiting(show))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"last word"', r'"\\ud800"', "not a Turnwright export"),
        (r'"at":"[^"]*"', '"at":"0001-01-01T00:00:00+14:00"', "date"),
        (r'"settings.working_share":40', '"settings.working_share":"most"', "working_share"),
        (r'"user_id":"?([0-9]+)"?', r'"user_id":\1.0', "whole number"),
        (r"}$", ",}", "line 1, column"),
    ],
)
async def test_damage_that_once_got_through(table, old, new, said):
    await realm(table, "Bob")
    await table.gm("campaign set", setting="working share", value="40")
    await table.gm("say", character="Bob", text="last word")
    export = (await attachment(await table.gm("campaign export"))).decode()
    with pytest.raises(Refusal, match=said):
        leaving.check(re.sub(old, new, export).encode())


async def test_an_undo_that_an_edited_journal_would_leave_dangling_is_refused(table):
    await realm(table, "Bob")
    added = entry_of(await table.gm("npc add", name="Ogre", stats="S 60"))
    await table.gm("item add", name="Club", kind="weapon", character="Ogre")
    export = await exported(table.gm)
    export["journal"][-1]["footprint"]["uses"] = []
    gm = table.gm.at(table.guild.create_text_channel("copy"))
    await gm("campaign import", file=("edited.json", json.dumps(export).encode()))
    assert refused(await confirm(gm, "undo", entry=added), "no longer fits")


@pytest.mark.parametrize("system", ["demigod", "realm"])
async def test_a_damaged_export_is_refused_or_can_be_played(table, system):
    table.dice.otherwise = lambda sides: sides
    await campaigns.build(table, system)
    await confirm(table.gm, "undo")
    export = await attachment(await table.gm("campaign export"))
    by_shape = defaultdict(list)
    for shape, path in places(json.loads(export)):
        by_shape[shape].append(path)

    chance, database = random.Random(system), Database(table.database_url)
    runner, gm = jobs.Runner(database, table.dice), Caller(0, datetime.now(UTC), 7, "GM", 1, manages_server=True)
    verdicts, faults = Counter(), {}
    for guild in range(1, EXAMPLES + 1):
        document, path = json.loads(export), chance.choice(chance.choice(list(by_shape.values())))
        entry = path[1] + 1 if path[0] == "journal" and path[1:] else len(document["journal"])
        done = damage(document, path, chance)
        try:
            await leaving.bring_in(runner, replace(gm, guild_id=guild), json.dumps(document).encode())
            await look_around(runner, replace(gm, guild_id=guild), entry)
            verdicts["played"] += 1
        except Refusal:
            verdicts["refused"] += 1
        except Exception as error:  # noqa: BLE001 - every fault is reported, not only the first
            ours = [each for each in traceback.extract_tb(error.__traceback__) if "site-packages" not in each.filename]
            faults.setdefault(f"{type(error).__name__} in {ours[-1].name}: {ours[-1].line}", []).append(done)
    await database.close()
    assert not faults, "\n".join(f"{fault}: {how[:3]}" for fault, how in faults.items())
    assert min(verdicts["played"], verdicts["refused"]) > EXAMPLES // 10
