"""The processor time that a map's picture takes, once its libraries are imported."""

import random
import statistics
import time

from bot.ui.places.map_picture import MapMarker, draw
from tests.benchmark.figures import Figure

SHAPES = ("tree", "chain", "grid", "pieces", "star")


def region(size, shape):
    """Places and their links. A smaller region of the same shape is the start of a larger one."""
    chance = random.Random(1)
    parents = [chance.randrange(place) if place else 0 for place in range(size)]
    links = {
        "tree": [(parents[place], place) for place in range(1, size)],
        "chain": [(place - 1, place) for place in range(1, size)],
        "grid": [
            (place - step, place)
            for place in range(size)
            for step in (1, 6)
            if (place % 6 if step == 1 else place >= 6)
        ],
        "pieces": [(place - 1 - parents[place] % (place % 6), place) for place in range(size) if place % 6],
        "star": [(0, place) for place in range(1, size)],
    }
    owners = ("Bob", "", "Mira", "", "")
    return [MapMarker(f"Raven Hollow {place}", owners[place % 5], place % 5 != 4) for place in range(size)], links[
        shape
    ]


def _timed(spots, links):
    started = time.process_time()
    draw(spots, links)
    return time.process_time() - started


async def measure(sizes):
    draw(*region(3, "chain"))
    for size, limit in ((40, 1), (400, 3)):
        times = (
            statistics.median(_timed(*region(size, shape)) for _ in range(min(sizes.rounds, 3))) for shape in SHAPES
        )
        yield Figure(
            f"The picture of {size} places, in the slowest of {len(SHAPES)} shapes", max(times), "s", limit=limit
        )
