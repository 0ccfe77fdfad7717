"""The benchmark's census reaches every move. Nothing here is timed."""

import pytest

from tests.benchmark.census.moves import outings
from tests.benchmark.census.taking import take
from tests.benchmark.census.tour import everything
from tests.benchmark.played.cast import TINY
from tests.servers import ON_POSTGRES

pytestmark = pytest.mark.skipif(ON_POSTGRES, reason="The census plays on SQLite files of its own")


async def test_every_command_suggestion_and_button_succeeds_somewhere():
    taken = [await take(system, TINY, outings(system)) for system in ("realm", "demigod")]
    assert not [problem for census in taken for problem in census.problems]
    missed = everything().difference(*(census.readings for census in taken))
    assert not missed, "Add these to an outing in tests/benchmark/census/moves"
