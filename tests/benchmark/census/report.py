"""The census of both games at each size, with the dearest move first."""

from bot import host
from tests.benchmark.census.moves import outings
from tests.benchmark.census.taking import Census, take
from tests.benchmark.census.tour import MAIL, everything
from tests.benchmark.figures import Figure

USUAL_LIMIT_MS, LARGE_LIMIT_MS = 100, 250
ROUNDS = 3


async def _of_both_games(size, rounds):
    whole = Census()
    for system in ("realm", "demigod"):
        census = await take(system, size, outings(system), rounds)
        whole.problems += census.problems
        for move, reading in census.readings.items():
            whole.note(move, reading.seconds, reading.statements)
    return whole


def _cell(reading):
    return f"{reading.seconds * 1000:9,.1f} ms {reading.statements:6,}" if reading else " " * 19


async def measure(sizes):
    host.tune_garbage_collector()
    taken = {size: await _of_both_games(size, min(sizes.rounds, ROUNDS)) for size in sizes.census}
    largest = taken[sizes.census[-1]].readings
    yield f"{'Processor time and statements, in the dearer game':<58}" + "".join(f"{it.name:>20}" for it in taken)
    for move in sorted(largest, key=lambda each: -largest[each].seconds):
        yield f"{move:<58} " + " ".join(_cell(census.readings.get(move)) for census in taken.values())
    for size, census in taken.items():
        for problem in census.problems:
            yield f"Stopped short at the {size.name} size: {problem}"
        missed = sorted(everything() - census.readings.keys())
        for move in missed:
            yield f"Not reached at the {size.name} size: {move}"
        yield Figure(f"Of {len(everything())} moves, not reached at the {size.name} size", len(missed), "", limit=0)
        limit = LARGE_LIMIT_MS if size is sizes.census[-1] else USUAL_LIMIT_MS
        slow = [move for move, it in census.readings.items() if it.seconds * 1000 > limit and not move.startswith(MAIL)]
        yield Figure(f"Moves over {limit} ms at the {size.name} size", len(slow), "", limit=0)
