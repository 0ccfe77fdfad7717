"""Names and temporary storage for files that are sent, and downloading of uploads.

Making or reading a file is slow, so it happens off the event loop and outside the write lock.
"""

import asyncio
import re
from collections.abc import Callable
from typing import IO

import discord

from bot.services.jobs import Job
from bot.services.spine.context import Context
from bot.ui.spine import deferral, interactions, layout
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.replies import Answer

Reader = Callable[[bytes], Job]


def stem(name: str) -> str:
    """A name as it can be used in a file's name."""
    return "-".join(re.findall(r"[a-z0-9]+", name.lower())) or "campaign"


def numbered(name: str, ending: str, parts: int) -> list[str]:
    """The names for a file's parts, which sort in their order."""
    if parts == 1:
        return [f"{name}.{ending}"]
    digits = len(str(parts))
    return [f"{name}-{number:0{digits}}-of-{parts}.{ending}" for number in range(1, parts + 1)]


def upload_limit(interaction: Interaction) -> int:
    """The most bytes that one file of the answer may have. An answer may have any number of files."""
    return min(interaction.filesize_limit, layout.MAX_UPLOAD)


def scratch(interaction: Interaction) -> IO[bytes]:
    """A temporary file for an `Attachment` or a download. Any thread may ask, and it is closed after the answer."""
    return deferral.of(interaction).scratch()


async def receive(
    interaction: Interaction, check: Callable[[Context], object], file: discord.Attachment, limit: int, read: Reader
) -> None:
    """Download an upload, have `read` make a job of it on a thread, and answer with that job's outcome.

    `check` runs before the download, so that nobody without the rights can make us do the work.
    """

    async def work() -> Answer:
        await interactions.fetch(interaction, check)
        data = await interactions.download(file, limit)
        async with interactions.runtime_of(interaction).heavy:
            return await interactions.answer(interaction, await asyncio.to_thread(read, data))

    await interactions.serve(interaction, work)
