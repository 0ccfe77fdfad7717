"""Makes each campaign once. They are kept in the folder that CAMPAIGNS names, or else until this process ends."""

import os
import random
import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

from tests.benchmark import history
from tests.benchmark.indoors import indoors
from tests.benchmark.played.cast import Cast
from tests.benchmark.played.story import Story

FOUNDED = datetime(2025, 1, 1, tzinfo=UTC)
# Below those of any other stand-in, whose interactions would otherwise be taken for repeats.
FIRST_ID = 2**35


def seeded_dice(seed=1):
    chance = random.Random(seed)
    return lambda sides: chance.randint(1, sides)


@cache
def _scratch():
    return tempfile.TemporaryDirectory(prefix="turnwright-campaigns-")


def _place_for(system, size):
    folder = Path(os.environ.get("CAMPAIGNS") or _scratch().name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder / (f"{size.name}.db" if system == "realm" else f"{size.name}-{system}.db")


async def original(system, size):
    """A SQLite database that holds only that campaign, and is not to be written to."""
    kept = _place_for(system, size)
    if not kept.exists():
        await _make(system, size, kept)
    return kept


async def copy_of(system, size, path):
    shutil.copyfile(await original(system, size), path)


async def _make(system, size, kept):
    with tempfile.TemporaryDirectory(prefix="turnwright-playing-") as folder:
        path = Path(folder) / "playing.db"
        async with indoors(f"sqlite:///{path}", seeded_dice(), FOUNDED, FIRST_ID) as discord:
            cast = Cast(discord, system, size)
            discord.announce()
            discord.pace = timedelta(minutes=10)
            await Story(cast).play()
            discord.now += timedelta(days=1)
            await discord.send_mail()
        await history.index(path)
        with closing(sqlite3.connect(path)) as db:
            # Its messages go with this stand-in, and the next must not be asked for them.
            db.execute("UPDATE campaigns SET post_channels = '[]', says_kept_until = last_entry")
            db.commit()
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        # In two steps, so that a run that is stopped leaves nothing that looks whole.
        shutil.move(shutil.move(path, kept.with_suffix(".part")), kept)
