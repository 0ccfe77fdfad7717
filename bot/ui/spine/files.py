"""Files that go out and come in. Making or reading one is slow, so it happens off the loop and outside the lock."""

import asyncio
from collections.abc import Callable
from typing import Any

import discord

from bot.services import jobs
from bot.services.economy import wages
from bot.services.history import exports, imports
from bot.services.jobs import Job
from bot.services.months import reports
from bot.services.parsing.uploads import decode
from bot.services.parsing.wage_chart import MAX_BYTES, read_chart
from bot.ui.spine import desk
from bot.ui.spine.cards import Attachment, Card
from bot.ui.spine.desk import Interaction
from bot.ui.spine.replies import Answer
from rules.errors import Refusal

MAX_REPORT_BYTES = 250_000


async def send(interaction: Interaction, job: Job, make: Callable[[Any], tuple[str, bytes]], about: str) -> None:
    async def work() -> Answer:
        async with desk.desk_of(interaction).heavy:
            outcome = await desk.run(interaction, job)
            name, data = await asyncio.to_thread(
                lambda: exports.fit(*make(outcome.private[0]), interaction.filesize_limit)
            )
        card = Card()
        card.line(about)
        card.blocks.append(Attachment(name, data))
        return Answer(private=card, foot=f"as of #{outcome.number}")

    await desk.serve(interaction, work)


def as_json(export: exports.Export) -> tuple[str, bytes]:
    return f"{exports.file_stem(export.name)}.json", exports.encode(export)


async def _receive(
    interaction: Interaction, allowed: Job, file: discord.Attachment, limit: int, read: Callable[[bytes], Job]
) -> None:
    """Rights are checked before the download, so that nobody without them can make us do the work."""

    async def work() -> Answer:
        await desk.run(interaction, allowed)
        data = await desk.download(file, limit)
        async with desk.desk_of(interaction).heavy:
            return await desk.answer(interaction, await asyncio.to_thread(read, data))

    await desk.serve(interaction, work)


async def import_campaign(interaction: Interaction, file: discord.Attachment) -> None:
    allowed = jobs.browsing(imports.allowed)
    await _receive(
        interaction,
        allowed,
        file,
        imports.MAX_UPLOAD,
        lambda data: jobs.visiting(imports.bring_in, imports.check(data)),
    )


async def import_wages(interaction: Interaction, file: discord.Attachment) -> None:
    await _receive(
        interaction,
        jobs.viewing(wages.editable),
        file,
        MAX_BYTES,
        lambda data: jobs.doing(wages.preview, read_chart(data)),
    )


async def import_report(
    interaction: Interaction, file: discord.Attachment, character: str, turn: int | None, before: str | None, add: bool
) -> None:
    def read(data: bytes) -> Job:
        if not (text := decode(data).strip()):
            raise Refusal("That file is empty, so the report was left as it was.")
        return jobs.doing(reports.write, character, turn, f"{before}\n\n{text}" if before else text, add)

    await _receive(interaction, jobs.viewing(reports.draft, character, turn), file, MAX_REPORT_BYTES, read)
