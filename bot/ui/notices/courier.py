"""The background task that sends the outbox. Each channel has its own queues, so a dead one holds up no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from datetime import timedelta
from typing import Any

import discord

from bot.services.notices import outbox
from bot.services.notices.outbox import DueNotice, OutgoingNotice, Receipt, Shards
from bot.store.database import FAILURES, Database
from bot.ui.notices.sender import Sender

log = logging.getLogger(__name__)

# How long to wait when the database is failing, and the longest that the courier ever sleeps.
AFTER_FAILURE = timedelta(seconds=5)
LONGEST_SLEEP = timedelta(days=1)

OnChannel = Callable[[int], Awaitable[None]]
"""Is given a guild's id when it may have a new channel to listen to, such as a private thread."""
Lane = tuple[int | None, bool]
"""A channel, and whether this is its queue of edits. Changes that come while an edit waits are sent with it."""


class Courier:
    """Finds the notices that are due, queues them by channel, sends them and records each result."""

    def __init__(self, sender: Sender, database: Database, shards: Shards, on_channel: OnChannel) -> None:
        self._database = database
        self._shards = shards
        self.sender = sender
        self._on_channel = on_channel
        self._started = discord.utils.utcnow()
        self._tasks: set[asyncio.Task[None]] = set()
        # The queues that are being worked through, and the notices in them.
        self._lanes: set[Lane] = set()
        self._queued: set[tuple[int, int]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._looking = self._look_again = self._stopped = False

    def wake(self) -> None:
        """Look for due notices, now or as soon as the present look is over."""
        self._look_again = True
        if not (self._looking or self._stopped):
            self._looking = True
            self._spawn(self._look())

    async def stop(self, grace: float) -> None:
        """Let sends that are under way finish. Whatever is left stays in the outbox for the next start."""
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        if self._tasks:
            _, unfinished = await asyncio.wait(self._tasks, timeout=grace)
            for task in unfinished:
                task.cancel()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _sleep(self, delay: timedelta) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(min(delay, LONGEST_SLEEP).total_seconds(), self.wake)

    async def _look(self) -> None:
        try:
            while self._look_again:
                self._look_again = False
                await self._start_queues()
        except Exception:
            log.exception("The outbox could not be read")
            self._sleep(AFTER_FAILURE)
        finally:
            self._looking = False

    async def _start_queues(self) -> None:
        now = discord.utils.utcnow()
        due, later = await self._database.read(lambda db: outbox.due(db, self._shards, now))
        queues: dict[Lane, list[DueNotice]] = {}
        for item in due:
            if item.key not in self._queued:
                queues.setdefault((item.channel_id, item.is_edit), []).append(item)
        for lane, queue in queues.items():
            if lane in self._lanes:
                continue
            self._lanes.add(lane)
            self._queued.update(item.key for item in queue)
            self._spawn(self._drain(lane, queue))
        self._sleep(later - now if later else LONGEST_SLEEP)

    async def _drain(self, lane: Lane, queue: list[DueNotice]) -> None:
        try:
            if not await self._deliver_all(queue):
                await asyncio.sleep(AFTER_FAILURE.total_seconds())
        finally:
            self._lanes.discard(lane)
            self._queued.difference_update(item.key for item in queue)
        self.wake()

    async def _deliver_all(self, queue: list[DueNotice]) -> bool:
        """Send a queue's notices, and return False if some are left.

        They keep their order through an outage, but none waits behind a faulty one.
        """
        all_sent = True
        for item in queue:
            try:
                if not self._stopped:
                    await self._deliver(item)
            except FAILURES:
                log.exception("A notice could not be read")
                return False
            except Exception:
                log.exception("Notice %d of campaign %d could not be drawn", item.notice_id, item.campaign_id)
                all_sent = False
        return all_sent

    async def _deliver(self, item: DueNotice) -> None:
        asked = discord.utils.utcnow()
        if outgoing := await self._database.read(lambda db: outbox.load_outgoing(db, item, asked, self._started)):
            await self._settle(item, outgoing, await self.sender.send(item.guild_id, outgoing))
            if outgoing.may_add_a_channel:
                await self._on_channel(item.guild_id)

    async def _settle(self, item: DueNotice, sent: OutgoingNotice, receipt: Receipt) -> None:
        """Record the receipt, retrying until that works. Sending again instead would repeat a webhook's post."""
        while True:
            try:
                return await self._database.write(
                    item.guild_id, lambda db: outbox.record_receipt(db, item, sent, receipt, discord.utils.utcnow())
                )
            except FAILURES:
                log.exception("A delivery could not be recorded")
                await asyncio.sleep(AFTER_FAILURE.total_seconds())
