"""Reading a long campaign that was made by play: its chronicle, and its log."""

import asyncio
import re
import statistics
import time
from pathlib import Path

from tests.benchmark import history
from tests.benchmark.figures import Figure
from tests.benchmark.growth import ROLLS
from tests.benchmark.rig import CHECK, played, realm_table, rig
from tests.process.people import until

# A word that is nowhere, one that a card adds, a number that may have been worked out, and two common ones.
SEARCHES = ("wyvern", "critical failure", "987654", "treasury", "the")


async def written(bench, gm, edition, at_least=0):
    """Seconds until the last part has come, on the clock and of the processor, and the most that memory rose by."""
    process = Path(f"/proc/{bench.bot.child.pid}")
    # This forgets the peak so far.
    (process / "clear_refs").write_text("5")
    before, cpu, started = bench.mebibytes, bench.cpu_seconds, time.perf_counter()
    answer = await gm("campaign chronicle", edition=edition)
    assert "any browser" in answer, answer
    parts = int(found[1]) if (found := re.search(r"in (\d+) parts", answer.text)) else 1
    await until(lambda: sum(len(each.files) for each in answer.messages) == parts)
    seconds, cpu = time.perf_counter() - started, bench.cpu_seconds - cpu
    assert all(file.rstrip().endswith(b"</html>") for each in answer.messages for file in each.files)
    assert sum(len(file) for each in answer.messages for file in each.files) >= at_least
    bench.discord.forget()
    return seconds, cpu, int(re.search(r"VmHWM:\s*(\d+)", (process / "status").read_text())[1]) / 1024 - before


async def chronicle(sizes):
    """The first in a new process, which pays for its imports, its threads and its map, and then a second."""
    for size in (sizes.usual, sizes.large):
        for edition in ("public", "gm"):
            runs = []
            for _ in range(min(sizes.rounds, 3)):
                async with played("realm", size) as (bench, cast):
                    await cast.gm("log")
                    first, second = [await written(bench, cast.gm, edition) for _ in range(2)]
                    runs.append((*first, second[-1]))
            seconds, cpu, mebibytes, again = map(statistics.median, zip(*runs, strict=True))
            work = f"Chronicle, {edition}, {size.entries:,} entries"
            yield Figure(work, seconds, "s", limit=3)
            yield Figure(f"{work}: processor", cpu, "s")
            yield Figure(f"{work}: memory", mebibytes, "MiB")
            yield Figure(f"{work}: more for a second", again, "MiB")


async def _press(bench, gm, sizes, entries, limit, **options):
    await bench.drive([[gm]], 1, "log", **options)
    cost = await bench.drive([[gm]], 2 * sizes.rounds, "log", **options)
    typed = "".join(f" {name}:{value}" for name, value in options.items())
    return Figure(f"/log{typed}, with {entries:,} entries", cost.cpu * 1000, "ms", limit=limit)


async def log(sizes):
    """The bot's processor time, for the GM, who has the most to look through."""
    async with played("realm", sizes.large) as (bench, cast):
        for options in ({}, {"fairness": True}):
            yield await _press(bench, cast.gm, sizes, sizes.large.entries, 100, **options)
        for words in SEARCHES:
            yield await _press(bench, cast.gm, sizes, sizes.large.entries, 50, search=words)

    async with rig(1) as bench:
        [gm], path = bench.gms, bench.records.url.database
        await bench.drive([await realm_table(gm)], ROLLS, "roll", what=CHECK)
        await asyncio.to_thread(history.lengthen, path, gm.place.guild_id, ROLLS, sizes.journal)
        started = time.perf_counter()
        await history.index(path)
        yield Figure(f"Indexing {sizes.journal:,} entries", time.perf_counter() - started, "s")
        # A word in every roll, one that is nowhere, and one that is only in the campaign's first entry.
        for words in (CHECK, "wyvern", "marches"):
            yield await _press(bench, gm, sizes, sizes.journal, 50, search=words)
