"""How long one guild's heaviest work holds up another guild's rolls."""

import asyncio
import time
from itertools import cycle

from tests.benchmark import leaving
from tests.benchmark.figures import Figure
from tests.benchmark.rig import CHECK, played, realm_table
from tests.process.people import until

SECONDS = 0.25
# Between one roll's answer and the next roll, which keeps six players under the bot's limit for each.
PAUSE = 0.02


async def _with_its_notices(bench, work):
    await work
    await bench.records.drained(patience=600)


async def longest_roll(players, work):
    """From a roll's command to its answer, while the work runs."""
    busy, longest = asyncio.create_task(work), 0
    for player in cycle(players):
        started = time.perf_counter()
        await player.does("roll", what=CHECK)
        longest = max(longest, time.perf_counter() - started)
        if busy.done():
            break
        await asyncio.sleep(PAUSE)
    await busy
    return longest


async def _confirmed(person, phrase, command, **options):
    preview = await person(command, **options)
    while "Confirm" not in preview.messages[-1].buttons:
        assert "Next" in preview.messages[-1].buttons, preview
        preview = await person.press("Next", preview)
    answer = await person.tap(await person.button("Confirm", preview))
    await until(lambda: phrase in answer, 600)


async def _chronicle(gm):
    answer = await gm.send("campaign chronicle", edition="gm")
    await until(lambda: "any browser" in answer, 600)


async def _first_roll(bench, gm):
    """Nothing rests on it, so its undo has to look through every later entry."""
    mine = f"campaign_id = (SELECT id FROM campaigns WHERE guild_id = {gm.place.guild_id})"
    rolls = """footprint LIKE '%"rolls"%'"""
    [(number,)] = await bench.records.sql(f"SELECT min(number) FROM entries WHERE {mine} AND {rolls}")
    return number


async def measure(sizes):
    async with played("realm", sizes.large, guilds=2) as (bench, cast):
        gm, leaver, (next_door, abroad) = cast.gm, cast.players[cast.pcs[0]], bench.gms
        players, old, files = await realm_table(next_door), await _first_roll(bench, gm), []
        await bench.drive([players], len(players), "roll", what=CHECK)

        async def export():
            files.extend(await leaving.export(gm))

        works = {
            "is idle": lambda: asyncio.sleep(2),
            "draws the GM's map": lambda: gm("map"),
            "searches its log": lambda: gm("log", search="987654"),
            "writes the GM's chronicle": lambda: _chronicle(gm),
            "exports": export,
            "imports": lambda: leaving.bring_in(bench, abroad, files),
            "closes a turn": lambda: _confirmed(gm, "is closed", "turn close"),
            "undoes that close": lambda: _confirmed(gm, "undoes", "undo"),
            "undoes its first roll": lambda: _confirmed(gm, "undoes", "undo", entry=old),
            "erases a player": lambda: _confirmed(leaver, "has been erased", "privacy erase"),
            "is deleted": lambda: _confirmed(gm, "has been deleted", "campaign delete"),
        }
        for doing, work in works.items():
            longest = await longest_roll(players, _with_its_notices(bench, work()))
            yield Figure(f"The longest roll while the {sizes.large.name} campaign {doing}", longest, "s", limit=SECONDS)
