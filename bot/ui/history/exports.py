"""A campaign as a file, going out and coming in."""

import discord

from bot.services import jobs
from bot.services.history import exports, imports
from bot.ui.spine import files
from bot.ui.spine.desk import Interaction


def as_json(export: exports.Export) -> tuple[str, bytes]:
    return f"{files.stem(export.name)}.json", exports.encode(export)


async def import_file(interaction: Interaction, file: discord.Attachment) -> None:
    allowed = jobs.browsing(imports.allowed)
    await files.receive(
        interaction,
        allowed,
        file,
        imports.MAX_UPLOAD,
        lambda data: jobs.visiting(imports.bring_in, imports.check(data)),
    )
