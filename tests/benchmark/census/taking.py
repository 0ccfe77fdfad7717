"""Takes the census of one campaign."""

import sqlite3
import tempfile
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

from bot.demo.table import LoadedDice
from bot.ui.spine import replies
from tests.benchmark.census.tour import Tour
from tests.benchmark.census.writing import Writing
from tests.benchmark.indoors import Reading, indoors
from tests.benchmark.played import shelf
from tests.benchmark.played.cast import Cast

# After the last month of any played campaign.
TODAY = datetime(2026, 1, 1, tzinfo=UTC)
# An outing with a move as slow as this is not repeated, since noise and first uses are a small part of that.
SLOW_SECONDS = 2


@dataclass
class Census:
    # By move, its dearest use in time and its dearest in statements.
    readings: dict[str, Reading] = field(default_factory=dict)
    # The outings that could not be finished, and why.
    problems: list[str] = field(default_factory=list)

    def note(self, move, seconds, statements):
        known = self.readings.get(move, Reading())
        self.readings[move] = Reading(max(known.seconds, seconds), max(known.statements, statements))


def _steady(sides):
    """A middling face, so that every size takes the same path: a Realm check fails, and a Demigod die scores none."""
    return {100: 51, 10: 5}.get(sides, 1)


def _rewind(original, path):
    """Gives the campaign's id."""
    with (
        closing(sqlite3.connect(f"file:{original}?immutable=1", uri=True)) as old,
        closing(sqlite3.connect(path)) as db,
    ):
        old.backup(db)
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return db.execute("SELECT id FROM campaigns").fetchone()[0]


async def _play(outing, tour, census):
    try:
        await outing(tour)
    except AssertionError as error:
        census.problems.append(f"{tour.cast.system}, {outing.__name__}: {error}")
        return False
    return max(step.reading.seconds for step in tour.steps) < SLOW_SECONDS


async def take(system, size, outings, rounds=1):
    """A step's time is its least over the rounds, which leaves out imports and the first compiling of a statement."""
    census, dice, original = Census(), LoadedDice(_steady), await shelf.original(system, size)
    with tempfile.TemporaryDirectory(prefix="turnwright-census-") as folder:
        path = Path(folder) / "census.db"
        await shelf.copy_of(system, size, path)
        async with indoors(f"sqlite:///{path}", dice, TODAY) as discord:
            cast, writing = Cast(discord, system, size), Writing(discord)
            discord.announce()
            for outing in outings:
                runs = []
                for _ in range(rounds):
                    campaign_id = _rewind(original, path)
                    discord.start_over()
                    dice.faces.clear()
                    with patch.object(replies, "refusal", wraps=replies.refusal) as refusals:
                        runs.append(Tour(discord, writing, cast, campaign_id, dice, refusals))
                        if not await _play(outing, runs[-1], census):
                            break
                for steps in zip(*(tour.steps for tour in runs), strict=False):
                    seconds = min(step.reading.seconds for step in steps)
                    census.note(steps[0].move, seconds, steps[-1].reading.statements)
    return census
