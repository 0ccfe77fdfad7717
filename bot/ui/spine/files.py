"""Files that go out and come in. Making or reading one is slow, so it happens off the loop and outside the lock."""

import asyncio
import gzip
import re
from collections.abc import Callable
from typing import IO, Any

import discord

from bot.services.jobs import Job
from bot.ui.spine import desk, layout, waiting
from bot.ui.spine.cards import Attachment, Card
from bot.ui.spine.desk import Interaction
from bot.ui.spine.replies import Answer
from rules.errors import Refusal


def stem(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", name.lower())) or "campaign"


def numbered(name: str, ending: str, parts: int) -> list[str]:
    """The names for a file's parts, which sort in their order."""
    if parts == 1:
        return [f"{name}.{ending}"]
    return [f"{name}-{number:0{len(str(parts))}}-of-{parts}.{ending}" for number in range(1, parts + 1)]


def upload_limit(interaction: Interaction) -> int:
    """The most bytes that one file of the answer may have. An answer may have any number of files."""
    return min(interaction.filesize_limit, layout.MAX_UPLOAD)


def scratch(interaction: Interaction) -> IO[bytes]:
    """A temporary file for an `Attachment` or a download. Any thread may ask, and it is closed after the answer."""
    return waiting.of(interaction).scratch()


def _fit(name: str, data: bytes, limit: int) -> tuple[str, bytes]:
    """The file as it is, or compressed if it would not go through Discord otherwise."""
    if len(data) > limit:
        name, data = f"{name}.gz", gzip.compress(data, 6, mtime=0)
    if len(data) > limit:
        raise Refusal(
            f"Even compressed, that file is {len(data) / 2**20:.1f} MB, which is more than Discord takes here. "
            "Whoever hosts the bot can save the campaign with: turnwright export"
        )
    return name, data


async def send(interaction: Interaction, job: Job, make: Callable[[Any], tuple[str, bytes]], about: str) -> None:
    async def work() -> Answer:
        async with desk.desk_of(interaction).heavy:
            outcome = await desk.run(interaction, job)
            name, data = await asyncio.to_thread(lambda: _fit(*make(outcome.private[0]), upload_limit(interaction)))
        card = Card()
        card.line(about)
        card.blocks.append(Attachment(name, data))
        return Answer(private=card, foot=f"as of #{outcome.number}")

    await desk.serve(interaction, work)


async def receive(
    interaction: Interaction, allowed: Job, file: discord.Attachment, limit: int, read: Callable[[bytes], Job]
) -> None:
    """Rights are checked before the download, so that nobody without them can make us do the work."""

    async def work() -> Answer:
        await desk.run(interaction, allowed)
        data = await desk.download(file, limit)
        async with desk.desk_of(interaction).heavy:
            return await desk.answer(interaction, await asyncio.to_thread(read, data))

    await desk.serve(interaction, work)
