"""PostgreSQL's write lock, which also tells whether anyone else has written to the server since it was last held.

The server numbers every transaction that writes. If all that could have committed in between were this process's, then
no other process, and nobody's own SQL, has changed a row. SQLite says the same with `PRAGMA data_version`.
"""

import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import chain

from sqlalchemy import Connection, text

from bot.store.transactions import PATIENCE_SECONDS, TRY_FOR_MS

# A transaction of ours that is older than this many counts as someone else's, which only costs a reload.
REMEMBERED = 1000

# The lock is the guild's rather than one campaign's row, so that it also covers making and binding campaigns. It is
# taken in the inner query, so this transaction gets a higher number than any that held the lock before it.
_LOCK = text(
    """
    SELECT txid_current(), txid_current_snapshot(), pg_postmaster_start_time()
    FROM (SELECT pg_advisory_xact_lock(:guild_id) FROM set_config('lock_timeout', :patience, true)) AS locked
    """
)


@dataclass(frozen=True)
class Hold:
    """One transaction's hold on a guild's lock."""

    number: int
    # When it asked, every transaction below the `frontier` had ended, but for those that were `running`.
    frontier: int
    running: tuple[int, ...]
    # After a failover or a restore, numbers may be given out again.
    server_started: datetime

    def writers_since(self, earlier: "Hold") -> Iterator[int]:
        """The transactions that may have committed between an earlier hold and this one."""
        return chain(earlier.running, range(earlier.frontier, self.number))


class GuildLocks:
    """Takes guilds' locks for this process, and remembers the numbers of its latest transactions."""

    def __init__(self) -> None:
        self._in_order: deque[int] = deque()
        self._ours: set[int] = set()

    def take(self, connection: Connection, guild_id: int, asked: float) -> Hold:
        """Wait for the guild's lock, and hold it until the connection's transaction ends."""
        # Time spent in the queue counts, so that all who wait for a lock are told together and not each in turn.
        left = max(TRY_FOR_MS, round((asked + PATIENCE_SECONDS - time.perf_counter()) * 1000))
        answer = connection.execute(_LOCK, {"guild_id": guild_id, "patience": f"{left}ms"})
        number, (_, frontier, running), server_started = answer.one()
        self._remember(number)
        return Hold(number, frontier, running, server_started)

    def _remember(self, number: int) -> None:
        self._in_order.append(number)
        self._ours.add(number)
        if len(self._in_order) > REMEMBERED:
            self._ours.discard(self._in_order.popleft())

    def were_alone(self, earlier: Hold, later: Hold) -> bool:
        """Whether only this process can have written between the two."""
        if later.server_started != earlier.server_started:
            return False
        return all(number in self._ours for number in later.writers_since(earlier))
