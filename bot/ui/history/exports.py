"""Sends a campaign's export as attachments, and downloads the files of an import."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import IO

import aiohttp
import discord

from bot.services import jobs
from bot.services.history import exports, import_reader, imports, parts
from bot.services.spine.context import Context
from bot.ui.spine import files, interactions
from bot.ui.spine.cards import Attachment, Card
from bot.ui.spine.channels import UNREACHABLE
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.replies import Answer
from rules.errors import Refusal

# What every server lets everyone upload. A larger file could be handed out in one and turned away in the next.
MAX_PART = 10 * 2**20
# /campaign import has an option for each.
MAX_PARTS = 10


def _how_to_import(count: int) -> str:
    if count > MAX_PARTS:
        return f"It is in {count} parts, so keep them all. A bot's host brings in that many with: turnwright import"
    return f"It is in {count} parts. Keep them all, and give them to one /campaign import in any order."


def _how_to_read(count: int) -> str:
    return f"It is in {count} parts. Decompress each, and join them in order to get the JSON file."


def _attachments(export: exports.Export, whole: IO[bytes], interaction: Interaction) -> list[Attachment]:
    stem = files.stem(export.name)
    limit = min(files.upload_limit(interaction), MAX_PART)
    if whole.tell() <= limit:
        return [Attachment(f"{stem}.json", whole)]
    made = parts.split(whole, limit, partial(files.scratch, interaction), interactions.progress_of(interaction))
    return list(map(Attachment, files.numbered(stem, "json.gz", len(made)), made))


async def _send(
    interaction: Interaction,
    service: Callable[[Context, IO[bytes]], exports.Export],
    about: str,
    in_parts: Callable[[int], str],
) -> None:
    async def work() -> Answer:
        async with interactions.runtime_of(interaction).heavy:
            whole = files.scratch(interaction)
            outcome = await interactions.run(interaction, jobs.viewing(service, whole))
            [export] = outcome.private
            assert isinstance(export, exports.Export)
            made = await asyncio.to_thread(_attachments, export, whole, interaction)
        card = Card()
        card.line(about)
        if len(made) > 1:
            card.line(in_parts(len(made)))
        card.blocks += made
        return Answer(private=card)

    await interactions.serve(interaction, work)


async def send_campaign(interaction: Interaction) -> None:
    about = "The whole campaign, secrets included. /campaign import reads it in any server."
    await _send(interaction, exports.campaign, about, _how_to_import)


async def send_own_part(interaction: Interaction) -> None:
    await _send(interaction, exports.own_part, "Your characters, and the log as you can read it.", _how_to_read)


async def _download(interaction: Interaction, file: discord.Attachment) -> parts.ExportFile:
    """Stream an attachment into a temporary file.

    discord.py would read it whole into memory, so its connections are borrowed. A simulated Discord has none.
    """
    saved = files.scratch(interaction)
    connections = interaction.client.http.connector
    try:
        if connections:
            async with (
                aiohttp.ClientSession(connector=connections, connector_owner=False, raise_for_status=True) as session,
                session.get(file.url) as response,
            ):
                async for chunk in response.content.iter_any():
                    saved.write(chunk)
        else:
            saved.write(await file.read())
    except UNREACHABLE:
        raise Refusal(f"I could not fetch “{file.filename}” from Discord. Please upload it again.") from None
    return parts.ExportFile(file.filename, saved)


async def import_files(interaction: Interaction, attached: Sequence[discord.Attachment]) -> None:
    """Import a campaign from uploaded files. Rights are checked first, so that nobody else can cause a download."""

    async def work() -> Answer:
        await interactions.run(interaction, jobs.browsing(imports.allowed))
        ours, progress = interactions.runtime_of(interaction), interactions.progress_of(interaction)
        saved = [
            await _download(interaction, each) for each in progress.through("Downloading", attached, len(attached))
        ]
        async with ours.heavy:
            with closing(await asyncio.to_thread(import_reader.check, saved, progress)) as checked:
                async with imports.arriving(
                    ours.runner.database, interactions.caller_of(interaction), checked
                ) as attach:
                    return await interactions.answer(interaction, attach)

    await interactions.serve(interaction, work)
