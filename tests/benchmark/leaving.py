"""A campaign leaving through Discord and coming back: how long that takes, and how much memory."""

import asyncio
import gzip
import json
import statistics
import time
from pathlib import Path

from tests.benchmark import history
from tests.benchmark.figures import Figure
from tests.benchmark.rig import CHECK, played, realm_table, rig
from tests.process.people import until

ROLLS = 12
MEBIBYTES = 30
SECONDS = 3


async def _said(exchange, phrase):
    """Progress is shown first, and a very long import outlasts a person's usual patience."""
    await until(lambda: phrase in exchange, 600)
    return exchange


async def export(gm):
    exchange = await _said(await gm.send("campaign export"), "The whole campaign")

    def files():
        return [file for message in exchange.messages for file in message.files]

    await until(lambda: "parts" not in exchange or f"in {len(files())} parts" in exchange)
    return files()


async def bring_in(bench, gm, files):
    options = ("file", *(f"part{number}" for number in range(2, len(files) + 1)))
    uploads = {option: bench.discord.upload(option, file) for option, file in zip(options, files, strict=True)}
    return await _said(await gm.send("campaign import", **uploads), "has been imported")


def _entries(files):
    whole = b"".join(files)
    return len(json.loads(whole if whole.startswith(b"{") else gzip.decompress(whole))["journal"])


async def _timed(work):
    started = time.perf_counter()
    return await work, time.perf_counter() - started


async def _times(size, rounds, limit):
    async with played("realm", size, guilds=rounds) as (bench, cast):
        out, back = [], []
        for gm in bench.gms:
            files, taken = await _timed(export(cast.gm))
            out.append(taken)
            answer, taken = await _timed(bring_in(bench, gm, files))
            back.append(taken)
            bench.discord.forget()
        own = (await _timed(_said(await next(iter(cast.players.values())).send("privacy export"), "Your char")))[1]
    entries = f"{_entries(files):,} entries"
    assert entries in answer, answer
    yield Figure(f"Exporting {entries} of play", statistics.median(out), "s", limit=limit)
    yield Figure(f"A player's export of {entries}", own, "s", limit=limit)
    yield Figure(f"Importing {entries} of play", statistics.median(back), "s")


class _Watch:
    """Memory above what the bot held before it first exported or imported anything."""

    def __init__(self, bench):
        self._bench, self._usual = bench, bench.mebibytes
        self._proc = Path(f"/proc/{bench.bot.child.pid}")

    async def over(self, name, work):
        # This has Linux forget the peak so far.
        (self._proc / "clear_refs").write_text("5")
        result = await work
        peak = int((self._proc / "status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
        amounts = {"at the peak": peak, "afterwards": self._bench.mebibytes}
        return result, [
            Figure(f"More memory {name}, {when}", amount - self._usual, "MiB", limit=MEBIBYTES)
            for when, amount in amounts.items()
        ]


async def _memory(bench, gm, abroad, what):
    watch = _Watch(bench)
    files, going = await watch.over(f"to export {what}", export(gm))
    answer, coming = await watch.over(f"to import {what}", bring_in(bench, abroad, files))
    assert f"{_entries(files):,} entries" in answer, answer
    return going + coming


async def times(sizes):
    for size, limit in ((sizes.usual, None), (sizes.large, SECONDS)):
        async for figure in _times(size, min(sizes.rounds, 3), limit):
            yield figure


async def memory(sizes):
    async with played("realm", sizes.large, guilds=1) as (bench, cast):
        await bench.drive([[cast.gm]], ROLLS, "roll", what="1d20")
        for figure in await _memory(bench, cast.gm, bench.gms[0], "the longer play"):
            yield figure
    for entries in (10 * sizes.history, 50 * sizes.history):
        async with rig(2) as bench:
            gm, abroad = bench.gms
            await bench.drive([await realm_table(gm)], ROLLS, "roll", what=CHECK)
            await asyncio.to_thread(history.lengthen, bench.records.url.database, gm.place.guild_id, ROLLS, entries)
            for figure in await _memory(bench, gm, abroad, f"{entries:,} rolls"):
                yield figure
