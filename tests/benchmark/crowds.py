"""Many tables at once, beside the baseline: steady rolling, a burst, and memory."""

import asyncio
import statistics
from contextlib import asynccontextmanager
from functools import partial

from sqlalchemy import NullPool
from sqlalchemy.ext.asyncio import create_async_engine

from tests import servers
from tests.benchmark.figures import Figure
from tests.benchmark.rig import CHECK, PLAYERS, POOL, demigod_table, in_turns, median, realm_table, rig

SUGGESTIONS = 20
SYNC_MS = 5


@asynccontextmanager
async def _crowd(sizes, urls=(None, None), **settings):
    """The baseline and its tables, and the bot with as many tables of each game."""
    async with (
        rig(sizes.guilds, urls[0], module="tests.benchmark.baseline", **settings) as bare,
        rig(2 * sizes.guilds, urls[1], **settings) as ours,
    ):
        plain = [[gm.friend(str(number)) for number in range(PLAYERS)] for gm in bare.gms]
        demigods = [await demigod_table(gm) for gm in ours.gms[: sizes.guilds]]
        yield bare, plain, ours, demigods, [await realm_table(gm) for gm in ours.gms[sizes.guilds :]]


async def _rolls(sizes, crowd, where, limit, guilds):
    bare, plain, ours, demigods, realms = crowd
    runs = ((bare, plain, CHECK), (ours, demigods, POOL), (ours, realms, CHECK))
    rolling = (partial(each.drive, tables[:guilds], sizes.commands, "roll", what=what) for each, tables, what in runs)
    baseline, *games = map(median, await in_turns(sizes.rounds, *rolling))
    for name, cost in zip(("Demigod", "Realm"), games, strict=True):
        work = f"/roll in {name}, {guilds} at once{where} / baseline"
        yield Figure(work, cost.wall * 1000, "ms", baseline.wall * 1000, limit)
        yield Figure("  the bot's own processor time", cost.cpu * 1000, "ms", baseline.cpu * 1000)


async def measure(sizes):
    async with _crowd(sizes) as crowd:
        bare, plain, ours, _, realms = crowd
        async for figure in _rolls(sizes, crowd, "", 1.5, sizes.guilds):
            yield figure
        yield Figure("Memory after the /roll run / baseline", ours.mebibytes, "MiB", bare.mebibytes, 2)
        async for figure in _rolls(sizes, crowd, "", 1.5, 1):
            yield figure
        async for figure in _bursts(sizes, bare, plain, ours, realms):
            yield figure


async def slow_disk(sizes):
    async with _crowd(sizes, SYNC_MS=SYNC_MS) as crowd:
        for guilds, limit in ((sizes.guilds, 0.5), (1, None)):
            async for figure in _rolls(sizes, crowd, f", {SYNC_MS} ms syncs", limit, guilds):
                yield figure


@asynccontextmanager
async def _another_writer(url):
    """Takes a transaction's number 50 times a second, as a busy shard would, so that no rows can be kept."""
    done = asyncio.Event()

    async def write():
        async with create_async_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT").connect() as connection:
            while not done.is_set():
                await connection.exec_driver_sql("SELECT txid_current()")
                await asyncio.sleep(0.02)

    writing = asyncio.create_task(write())
    try:
        yield
    finally:
        done.set()
        await writing


async def postgres(sizes):
    """On the server that DATABASE_URL names, if it names one."""
    if servers.ON_POSTGRES:
        with servers.new_database() as theirs, servers.new_database() as mine:
            async with _crowd(sizes, (theirs, mine)) as crowd:
                async for figure in _rolls(sizes, crowd, ", PostgreSQL", 2.5, sizes.guilds):
                    yield figure
                async with _another_writer(mine):
                    async for figure in _rolls(sizes, crowd, ", shared PostgreSQL", None, sizes.guilds):
                        yield figure


async def _burst(bench, tables, size, suggest):
    """The slowest acknowledgment, the commands lost, and the slowest suggestion asked for meanwhile."""
    players = [player for seats in zip(*tables, strict=True) for player in seats]
    table = "entries" if suggest else "rolls"
    [(before,)] = await bench.records.sql(f"SELECT count(*) FROM {table}")
    sent = [await players[index % len(players)].send("roll", what=CHECK) for index in range(size)]
    slowest = 0
    while suggest and not all(each.answered.is_set() for each in sent):
        started = asyncio.get_running_loop().time()
        assert await players[0].suggestions("roll", "what", "ag")
        slowest = max(slowest, asyncio.get_running_loop().time() - started)
        await asyncio.sleep(0.05)
    await asyncio.gather(*(each.answer() for each in sent))
    [(after,)] = await bench.records.sql(f"SELECT count(*) FROM {table}")
    lost = size - min(after - before, sum(bool(each.entry) for each in sent))
    bench.discord.forget()
    return max(each.acknowledged_at for each in sent) - sent[0].sent_at, lost, slowest


async def _bursts(sizes, bare, plain, ours, realms):
    theirs, mine = await in_turns(
        sizes.rounds,
        partial(_burst, bare, plain, sizes.burst, suggest=False),
        partial(_burst, ours, realms, sizes.burst, suggest=True),
    )
    waits, lost, suggestions = zip(*mine, strict=True)
    yield Figure(f"{sizes.burst} at once: last acknowledged, in the worst round", max(waits), "s", limit=3)
    usual = statistics.median(each[0] for each in theirs)
    yield Figure("  in the median round / baseline", statistics.median(waits), "s", usual)
    yield Figure("  lost", sum(lost), "", limit=0)
    yield Figure("  slowest suggestion meanwhile", max(suggestions), "s", limit=3)

    player = realms[0][0]
    async with ours.records.locked(player.place.guild_id):
        stuck = await player.send("roll", what=CHECK)
        waited = 0
        for _ in range(SUGGESTIONS):
            assert await player.suggestions("roll", "what", "ag")
            waited += stuck.answered.is_set()
    await stuck.answer()
    yield Figure(f"  of {SUGGESTIONS} suggestions, those that waited for a held lock", waited, "", limit=0)


async def endurance(sizes):
    steps, readings = 10, []
    async with _crowd(sizes) as (_, _, ours, demigods, realms):
        for _ in range(steps + 1):
            each = sizes.endurance // (2 * steps * sizes.guilds)
            await ours.drive(demigods, each, "roll", what=POOL)
            await ours.drive(realms, each, "roll", what=CHECK)
            readings.append(ours.mebibytes)
    yield Figure(f"Memory after {sizes.endurance:,} more commands / before", readings[-1], "MiB", readings[0], 1.05)
