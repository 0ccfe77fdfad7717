"""Tells whether anyone else has written to a PostgreSQL server, as `PRAGMA data_version` does for SQLite.

The server numbers every transaction that writes, and a snapshot says which of them have ended. If all that ended
between two snapshots were this process's, then no other process, and nobody's SQL, has changed a row.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import chain

from sqlalchemy import Connection, text

# A transaction of ours that is older than this many counts as someone else's, which only costs a reload.
REMEMBERED = 1000

_LOOK = text("SELECT txid_current(), txid_current_snapshot(), pg_postmaster_start_time()")


@dataclass(frozen=True)
class Snapshot:
    """Which of a server's transactions had ended at one moment: all below `frontier` that are not `running`."""

    frontier: int
    running: frozenset[int]
    # After a failover or a restore, numbers may be given out again.
    server_started: datetime

    def ended_since(self, earlier: "Snapshot") -> Iterator[int]:
        unfinished = chain(earlier.running, range(earlier.frontier, self.frontier))
        return (number for number in unfinished if number not in self.running)


class OwnTransactions:
    """The numbers of this process's latest transactions."""

    def __init__(self) -> None:
        self._in_order: deque[int] = deque()
        self._numbers: set[int] = set()

    def join(self, connection: Connection) -> Snapshot:
        """Count the connection's transaction as ours, and give a snapshot of this moment."""
        number, (_, frontier, running), server_started = connection.execute(_LOOK).one()
        self._in_order.append(number)
        self._numbers.add(number)
        if len(self._in_order) > REMEMBERED:
            self._numbers.discard(self._in_order.popleft())
        return Snapshot(frontier, frozenset(running), server_started)

    def were_alone(self, earlier: Snapshot, later: Snapshot) -> bool:
        """Whether every transaction that ended between the two was ours."""
        if later.server_started != earlier.server_started:
            return False
        return all(number in self._numbers for number in later.ended_since(earlier))
