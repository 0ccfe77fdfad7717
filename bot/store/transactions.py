"""The interface that the SQLite and PostgreSQL backends share.

Work is a plain function of a session, so nothing can await Discord inside a transaction.
"""

from collections.abc import Callable
from typing import Protocol, TypeVar

from bot.store.row_cache import CachingSession

T = TypeVar("T")
Work = Callable[[CachingSession], T]

# How long a write waits for another process to let go of the lock, and the least that it waits at a time.
PATIENCE_SECONDS = 5
TRY_FOR_MS = 50


class Backend(Protocol):
    """Runs work in transactions on one kind of database. `asked` is the `perf_counter` when a write was queued."""

    async def write(self, guild_id: int, work: Work[T], asked: float) -> T: ...

    async def read(self, work: Work[T]) -> T: ...

    async def close(self) -> None: ...
