"""Defers a slow reply before Discord's three seconds are up, shows its progress, and holds its temporary files."""

import asyncio
import contextlib
import tempfile
from typing import IO, Any

import discord

from bot.services.spine.progress import ProgressStep, WorkProgress
from bot.ui.spine import layout
from bot.ui.spine.cards import Card
from bot.ui.spine.channels import UNREACHABLE
from bot.ui.spine.pings import NO_PING
from bot.ui.spine.text import bar

# Discord allows three seconds. The rest is for the way there and back, and for a crowded event loop.
DEFER_AFTER = 1.2
PROGRESS_AFTER = PROGRESS_EVERY = 2.0
_WORKING = ProgressStep("Working on it")


class PendingReply:
    """The deferral timer, progress card and temporary files of one interaction, until it has been answered."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self.progress = WorkProgress()
        # Whether the deferred reply has been made into a progress card, which the answer must replace.
        self.showing = False
        # The progress card of a press, which has no reply of its own to show it in.
        self._aside: discord.WebhookMessage | None = None
        self._files: list[IO[bytes]] = []
        self._deferral: asyncio.Task[object] | None = None
        self._reporter: asyncio.Task[None] | None = None
        self._editing = asyncio.Lock()
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._begin)
        interaction.extras["wait"] = self

    def scratch(self) -> IO[bytes]:
        """An empty file that is gone once the interaction is over. It has no name, so a kill leaves nothing behind."""
        self._files.append(tempfile.TemporaryFile(buffering=2**16))  # noqa: SIM115
        return self._files[-1]

    async def end(self, uploading: bool) -> bool:
        """Stop waiting, and return whether the reply was deferred. Raises Discord's error if deferring failed.

        An edit that is on its way is waited for. If it were cancelled, it could still land on top of the answer. An
        answer that is `uploading` files is always deferred, since the upload would count against the three seconds.
        """
        async with self._editing:
            self._stop()
        if uploading and not self._deferral:
            self._defer()
        if self._deferral:
            await self._deferral
        return self._deferral is not None

    async def take_down(self) -> None:
        """Remove a press's progress card, now that it has been answered."""
        if self._aside:
            with contextlib.suppress(*UNREACHABLE):
                await self._aside.delete()

    def close(self) -> None:
        self._stop()
        for file in self._files:
            # Closing writes out what is buffered, which a full disk refuses. The file is closed all the same.
            with contextlib.suppress(OSError):
                file.close()
        del self.interaction.extras["wait"]

    def _stop(self) -> None:
        self._timer.cancel()
        if self._reporter:
            self._reporter.cancel()

    def _defer(self) -> None:
        """Defer in private, since deferring fixes who sees the reply before we know. Anything public follows it."""
        thinking = self.interaction.message is None
        self._deferral = asyncio.create_task(self.interaction.response.defer(ephemeral=True, thinking=thinking))

    def _begin(self) -> None:
        self._defer()
        self._reporter = asyncio.create_task(self._report())

    async def _report(self) -> None:
        await asyncio.sleep(PROGRESS_AFTER - DEFER_AFTER)
        shown = None
        while True:
            # Discord says that a command is being worked on, and shows nothing for a press.
            step = self.progress.step or (_WORKING if self.interaction.message else None)
            if step and step != shown and self.interaction.response.is_done():
                shown = step
                async with self._editing:
                    await self._show(step)
            await asyncio.sleep(PROGRESS_EVERY)

    async def _show(self, step: ProgressStep) -> None:
        card = Card()
        card.line(f"{step.doing}…")
        if step.total:
            card.small(bar(min(step.done, step.total), step.total))
        elif step.done:
            card.small(f"{step.done:,} so far")
        [page] = layout.pages(card, 0)
        message: dict[str, Any] = {"view": page.view(), "allowed_mentions": NO_PING.allowed}
        with contextlib.suppress(*UNREACHABLE):
            if self.interaction.message is None:
                self.showing = True
                await self.interaction.edit_original_response(**message)
            elif self._aside:
                await self._aside.edit(**message)
            else:
                self._aside = await self.interaction.followup.send(**message, ephemeral=True, wait=True)


def of(interaction: discord.Interaction[Any]) -> PendingReply:
    wait: PendingReply = interaction.extras["wait"]
    return wait
