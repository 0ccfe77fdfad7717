"""Measures the bot as a real process, beside a bare discord.py bot that commits one row."""

import argparse
import asyncio
import os
import platform
import sqlite3

from tests.benchmark import crowds, growth, house_rules, leaving, neighbors, pictures, reading, story
from tests.benchmark.census import report as census
from tests.benchmark.figures import QUICK, Sizes

PARTS = {
    "census": census.measure,
    "crowds": crowds.measure,
    "slow-disk": crowds.slow_disk,
    "postgres": crowds.postgres,
    "endurance": crowds.endurance,
    "journal": growth.long_journal,
    "closing": growth.closing,
    "house-rules": house_rules.closing,
    "leaving": leaving.times,
    "leaving-memory": leaving.memory,
    "neighbors": neighbors.measure,
    "map": pictures.measure,
    "chronicle": reading.chronicle,
    "search": reading.log,
    "story": story.measure,
}


async def report(parts, sizes):
    machine = f"{os.cpu_count()} {platform.machine()} cores, load {os.getloadavg()[0]:.1f}"
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {machine}")
    for part in parts:
        async for figure in PARTS[part](sizes):
            print(figure, flush=True)


parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
parser.add_argument("--quick", action="store_true", help="tiny sizes, which only show that the benchmark works")
parser.add_argument("--only", action="append", choices=PARTS, help="run this part; may be given more than once")
asked = parser.parse_args()
asyncio.run(report(asked.only or PARTS, QUICK if asked.quick else Sizes()))
