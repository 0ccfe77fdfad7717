"""Queues transactions for SQLite's threads, and answers a write only once it is on the disk."""

import asyncio
import contextvars
import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import URL

from bot.store.row_cache import CachingSession
from bot.store.sqlite.engines import sqlite_engine
from bot.store.sqlite.groups import CommitGroup, Locked
from bot.store.transactions import PATIENCE_SECONDS, T, Work

# How long the writer goes on taking up transactions before it commits those that it has done.
GROUP_SECONDS = 0.05
READERS = 8


@dataclass(eq=False)
class _Queued:
    guild_id: int
    work: Work[Any]
    asked: float
    outcome: Future[Any] = field(default_factory=Future)
    handed_back: asyncio.Event = field(default_factory=asyncio.Event)
    result: Any = None
    error: BaseException | None = None
    # Its group could not be committed, so it is tried again with no others.
    alone: bool = False

    def claim(self) -> bool:
        """Mark it as running. False if nobody waits for it any more."""
        return self.outcome.running() or self.outcome.set_running_or_notify_cancel()


class Sqlite:
    """The SQLite backend. Its write lock is its one writing thread.

    Whatever has queued up while it was busy makes its next group. The outcomes go back together, so that the thread
    and the event loop take turns instead of fighting for the GIL at every statement.
    """

    def __init__(self, url: URL) -> None:
        self._group = CommitGroup(url)
        self._reader = sqlite_engine(url, READERS, "BEGIN")
        self._writing = ThreadPoolExecutor(1, "writer")
        self._reading = ThreadPoolExecutor(READERS, "reader")
        self._queue: deque[_Queued] = deque()
        self._working: asyncio.Task[None] | None = None
        self._closed = False
        self._locked_since: float | None = None

    def _check_open(self) -> None:
        if self._closed:
            raise OSError("The database has been closed")

    async def read(self, work: Work[T]) -> T:
        def look() -> T:
            with CachingSession(self._reader, autoflush=False) as session:
                return work(session)

        self._check_open()
        return await asyncio.get_running_loop().run_in_executor(self._reading, contextvars.copy_context().run, look)

    async def write(self, guild_id: int, work: Work[T], asked: float) -> T:
        self._check_open()
        queued = _Queued(guild_id, work, asked)
        self._queue.append(queued)
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work_through())
        try:
            await queued.handed_back.wait()
        finally:
            # If nobody waits for it any more, and it has not begun, it never will.
            queued.outcome.cancel()
        if queued.error:
            raise queued.error
        result: T = queued.result
        return result

    async def _work_through(self) -> None:
        while self._queue:
            for queued in await asyncio.get_running_loop().run_in_executor(self._writing, self._next_group):
                queued.handed_back.set()

    def _next_group(self) -> list[_Queued]:
        """Run and commit one group, and give the writes that now have their answer."""
        taken: list[_Queued] = []
        try:
            self._group.begin()
            self._locked_since = None
            self._fill(taken)
            self._group.commit()
        except Locked as locked:
            return self._turn_away(locked)
        except BaseException as error:  # noqa: BLE001 - it is raised again for whoever asked
            self._group.abandon()
            return self._failed(taken or [self._queue.popleft()], error)
        return taken

    def _fill(self, taken: list[_Queued]) -> None:
        """Run queued writes, and add each to `taken`, until none is left or the group's time is up."""
        until = time.perf_counter() + GROUP_SECONDS
        while self._queue:
            if taken and (taken[0].alone or time.perf_counter() > until):
                return
            queued = self._queue.popleft()
            taken.append(queued)
            try:
                queued.result = self._group.run(queued.guild_id, queued.work) if queued.claim() else None
            except BaseException as error:
                if not self._group.is_whole:
                    raise
                queued.error = error

    def _failed(self, taken: list[_Queued], error: BaseException) -> list[_Queued]:
        """Fail a write that was alone in its group, or else queue each to be tried alone.

        A dangling reference shows only at the commit, which does not say whose it is.
        """
        if len(taken) == 1:
            taken[0].error = error
            return taken
        for queued in taken:
            queued.alone = True
            queued.error = None
        self._queue.extendleft(each for each in reversed(taken) if each.outcome.running())
        return []

    def _turn_away(self, locked: Locked) -> list[_Queued]:
        """Fail the writes that have waited too long for the lock. They all wait at once, and not each in turn."""
        now = time.perf_counter()
        since = self._locked_since or now
        self._locked_since = since
        late = [each for each in self._queue.copy() if now - max(each.asked, since) >= PATIENCE_SECONDS]
        for queued in late:
            self._queue.remove(queued)
            queued.error = locked
        return late

    async def close(self) -> None:
        self._closed = True
        if self._working and not self._working.done():
            await self._working
        await asyncio.to_thread(self._shut_down)

    def _shut_down(self) -> None:
        self._writing.shutdown()
        self._reading.shutdown()
        self._reader.dispose()
        self._group.close()
