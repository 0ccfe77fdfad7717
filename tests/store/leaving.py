"""Exporting and importing through the services, for tests that have no Discord."""

import io
from contextlib import closing

from bot.services.history import exports, import_reader, imports, parts
from bot.services.spine.progress import WorkProgress


def written(ctx):
    exports.everything(ctx, out := io.BytesIO())
    return out.getvalue()


def checked(data):
    return closing(import_reader.check([parts.ExportFile("export.json", io.BytesIO(data))], WorkProgress()))


def check(data):
    with checked(data):
        pass


async def bring_in(runner, caller, data):
    with checked(data) as file:
        async with imports.arriving(runner.database, caller, file) as attach:
            return await runner.run(caller, attach)
