"""The benchmark's census reaches every move, and none makes more statements in a larger campaign. Nothing is timed."""

import pytest

from tests.benchmark.census.moves import outings
from tests.benchmark.census.taking import take
from tests.benchmark.census.tour import MAIL, everything
from tests.benchmark.played.cast import SMALL, TINY
from tests.conftest import ON_POSTGRES

pytestmark = pytest.mark.skipif(ON_POSTGRES, reason="The census plays on SQLite files of its own")

# These go through a whole campaign a batch at a time.
IN_BATCHES = {"/campaign chronicle", "/campaign export", "/campaign import", "/privacy export", "[delete]", "[erase]"}


async def test_every_move_succeeds_and_makes_no_statement_for_each_row():
    reached, growing = set(), {}
    for system in ("realm", "demigod"):
        tiny, small = [await take(system, size, outings(system)) for size in (TINY, SMALL)]
        assert not tiny.problems + small.problems, "\n".join(tiny.problems + small.problems)
        reached |= tiny.readings.keys()
        # Each message in the outbox is packed, sent and recorded by itself.
        for move in (each for each in tiny.readings.keys() - IN_BATCHES if not each.startswith(MAIL)):
            before, after = tiny.readings[move].statements, small.readings[move].statements
            # A move may have one more thing to see to in another campaign, but not one for each of 4 more PCs.
            if after > before + 1:
                growing[system, move] = before, after
    missing = sorted(everything() - reached)
    assert missing == [], f"Make these succeed in an outing, in tests/benchmark/census/moves: {missing}"
    assert not growing, sorted(growing.items())
