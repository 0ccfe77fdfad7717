"""A bot under measurement, with a stand-in and a database to itself. It reads /proc, so it needs Linux."""

import asyncio
import os
import statistics
import tempfile
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.benchmark.played import shelf
from tests.benchmark.played.cast import Cast
from tests.process import campaigns
from tests.process.hosting import Host
from tests.process.records import Records
from tests.process.standin import StandIn

# Also spreads the load, since the bot takes 600 commands a minute from one person.
PLAYERS = 6
POOL, CHECK = "Might + Storm Call", "Agility"


@dataclass(frozen=True)
class Cost:
    """Seconds for each command: on the clock, and of the bot's own processor time."""

    wall: float
    cpu: float


class Rig:
    def __init__(self, host, gms, bot):
        self.discord, self.records, self.gms, self.bot = host.discord, Records(host.database_url), gms, bot
        self.host = host

    def _proc(self, name):
        return Path(f"/proc/{self.bot.child.pid}/{name}").read_text()

    @property
    def mebibytes(self):
        return int(self._proc("statm").split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20

    @property
    def cpu_seconds(self):
        user, system = self._proc("stat").rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    async def drive(self, tables, each, command, **options):
        """Every table at once sends this many commands, each as soon as its last is answered."""

        async def play(players):
            for turn in range(each):
                answer = await players[turn % len(players)](command, **options)
                # A refusal would be quick for the wrong reason.
                assert answer.entry if command == "roll" else "The limit is" not in answer, answer

        started, cpu = time.perf_counter(), self.cpu_seconds
        await asyncio.gather(*map(play, tables))
        total = each * len(tables)
        cost = Cost((time.perf_counter() - started) / total, (self.cpu_seconds - cpu) / total)
        self.discord.forget()
        return cost


@asynccontextmanager
async def _host(database_url=None):
    with tempfile.TemporaryDirectory(prefix="turnwright-benchmark-") as name:
        folder = Path(name)
        async with StandIn().serving() as discord:
            host = Host(discord, folder, database_url or f"sqlite+aiosqlite:///{folder / 'bench.db'}")
            try:
                yield host
                assert "ERROR" not in host.processes[-1].output, host.processes[-1].output
            finally:
                await host.close()


async def _started(host, guilds, settings):
    gms = [host.discord.guild() for _ in range(guilds)]
    # Every start but the first finds its tables there, and that is the process to measure.
    await (await host.start(**settings)).kill()
    bot = await host.start(**settings)
    if "module" not in settings:
        # Our daily chores follow this, and should not meet a benchmark that writes to the database itself.
        await bot.logs("Ready")
    return Rig(host, gms, bot)


@asynccontextmanager
async def rig(guilds, database_url=None, **settings):
    async with _host(database_url) as host:
        yield await _started(host, guilds, settings)


@asynccontextmanager
async def played(system, size, guilds=0, **settings):
    """A rig and the cast of the long campaign that it holds. The rig's `gms` are those of other, empty guilds."""
    async with _host() as host:
        await shelf.copy_of(system, size, host.folder / "bench.db")
        cast = Cast(host.discord, system, size)
        yield await _started(host, guilds, settings), cast


async def in_turns(rounds, *measures):
    """Each measure's results over several rounds, after one to warm up. Taking turns spreads a machine's noise."""
    results = [[await measure() for measure in measures] for _ in range(rounds + 1)]
    return list(zip(*results[1:], strict=True))


def median(costs):
    return Cost(statistics.median(each.wall for each in costs), statistics.median(each.cpu for each in costs))


async def demigod_table(gm):
    await gm.does("campaign create", name="Olympus", system="demigod")
    return [await campaigns.join_demigod(gm, f"Hero {number}") for number in range(PLAYERS)]


async def realm_table(gm, players=PLAYERS):
    await gm.does("campaign create", name="The Marches", system="realm")
    return [await campaigns.join_realm(gm, f"Lord {number}") for number in range(players)]
