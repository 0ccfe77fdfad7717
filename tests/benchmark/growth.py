"""How the time grows with a campaign: a long journal, and many domains."""

import asyncio
import statistics
import time
from functools import partial

from tests.benchmark import history
from tests.benchmark.figures import Figure
from tests.benchmark.rig import CHECK, in_turns, median, realm_table, rig
from tests.process import campaigns

# Enough to fill the first page of /log, so that a new campaign draws as much as an old one.
ROLLS = 12


async def _played(bench, gm, entries=None):
    players = await realm_table(gm)
    await bench.drive([players], ROLLS, "roll", what=CHECK)
    if entries:
        await asyncio.to_thread(history.lengthen, bench.records.url.database, gm.place.guild_id, ROLLS, entries)
    return players


async def long_journal(sizes):
    """All the entries are in the one campaign that is asked, which is the worst place for them."""
    async with rig(1) as new, rig(1) as old:
        tables = {new: await _played(new, new.gms[0]), old: await _played(old, old.gms[0], sizes.journal)}
        for command, options in (("roll", {"what": CHECK}), ("log", {}), ("inbox", {})):
            # The GM has no character to roll for, but has a log and an inbox that are read differently.
            asking = {each: players if options else [*players, *each.gms] for each, players in tables.items()}
            runs = (partial(each.drive, [who], sizes.commands, command, **options) for each, who in asking.items())
            empty, full = map(median, await in_turns(2 * sizes.rounds, *runs))
            work = f"/{command} with {sizes.journal:,} entries / a new campaign"
            yield Figure(work, full.wall * 1000, "ms", empty.wall * 1000, 1.25)


async def closing(sizes):
    async def close(gm):
        await bench.records.drained()
        confirm = await gm.button("Confirm", await gm("turn close"))
        started = time.perf_counter()
        answer = await (await gm.tap(confirm)).answer()
        assert "is closed" in answer, answer
        return (time.perf_counter() - started) * 1000

    async with rig(2) as bench:
        for gm, domains in zip(bench.gms, (sizes.domains, 10 * sizes.domains), strict=True):
            await realm_table(gm, domains)
            for number in range(domains):
                await campaigns.give_domain(gm, f"Lord {number}")
            await gm.does("turn open")
        few, many = map(statistics.median, await in_turns(sizes.rounds, *(partial(close, gm) for gm in bench.gms)))
    yield Figure(f"Closing a turn for {10 * sizes.domains} domains / {sizes.domains}", many, "ms", few, 12)
