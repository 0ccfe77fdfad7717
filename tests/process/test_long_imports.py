"""Imports in real processes: over HTTP, from parts, and killed halfway."""

import io
import json
from datetime import UTC, datetime

import pytest

from bot.services.history import parts
from bot.services.server import detached
from bot.services.spine.progress import WorkProgress
from bot.store import tables
from bot.store.models.campaigns import Campaign
from bot.store.models.journal import Entry
from tests.process import campaigns
from tests.process.people import until

ENTRIES = 20_000


@pytest.fixture
async def played(discord, host):
    """A running bot, a short export, its player, and the manager of an empty server."""
    gm, abroad = discord.guild(), discord.guild()
    bot = await host.start()
    bob = await campaigns.realm(gm)
    await bob.does("roll", what="1d6", note="for my late aunt")
    [export] = (await gm("campaign export")).messages[0].files
    assert "has been deleted" in await gm.press("Confirm", await gm("campaign delete"))
    return bot, export, bob, abroad


def lengthened(export):
    document = json.loads(export)
    journal = document["journal"]
    journal += [journal[-1] | {"number": number} for number in range(len(journal) + 1, ENTRIES + 1)]
    return json.dumps(document).encode()


def to(person):
    return "--guild", person.place.guild_id, "--channel", person.place.id, "--gm", person.id


async def is_empty(records):
    return not any([await records.rows(model) for model in (Campaign, *tables.OWNED.values())])


async def kill_halfway(process, records):
    await until(lambda: records.rows(Entry, Entry.number == 100))
    await process.kill()
    assert 100 <= len(await records.rows(Entry)) < ENTRIES


async def test_a_bot_killed_in_an_import_clears_it_away_when_it_starts(discord, host, records, played):
    bot, export, _, abroad = played
    await abroad.send("campaign import", file=discord.upload("long.json", lengthened(export)))
    await kill_halfway(bot, records)
    assert await host.succeeds("campaigns") == ""
    await records.change(Campaign, removed_at=datetime.now(UTC) - detached.SILENCE)

    await host.start()
    assert "no campaign here yet" in await abroad("log")
    await until(lambda: is_empty(records))
    lost = discord.upload("lost.json", export)
    del discord.attached[lost.id]
    assert "could not fetch “lost.json”" in await abroad("campaign import", file=lost)
    assert "has been imported" in await abroad("campaign import", file=discord.upload("short.json", export))


async def test_a_killed_command_leaves_no_campaign_no_file_and_nothing_that_erasure_misses(host, records, played):
    _, export, bob, abroad = played
    file, scratch = host.folder / "long.json", host.folder / "scratch"
    file.write_bytes(lengthened(export))
    scratch.mkdir()
    await kill_halfway(await host.spawn("import", file, *to(abroad), TMPDIR=scratch), records)
    assert "no campaign here yet" in await abroad("log")
    assert not list(scratch.iterdir())
    assert await host.succeeds("erase", bob.id) == "Servers erased from: 1"
    assert await is_empty(records)


async def test_the_command_line_takes_parts_and_shows_progress_while_it_waits(host, records, played):
    _, export, _, abroad = played
    files = []
    for number, part in enumerate(parts.split(io.BytesIO(export), 400, io.BytesIO, WorkProgress())):
        files.insert(0, host.folder / f"renamed-{number}")
        files[0].write_bytes(part.getvalue())
    assert len(files) > 10
    code, output = await host.turnwright("import", *files[:-1], *to(abroad))
    assert (code, "part 1 is missing" in output) == (1, True)

    async with records.locked(detached.NO_GUILD):
        importing = await host.spawn("import", *files, *to(abroad))
        await importing.logs("Checking the export: 100%")
    assert await importing.exit_code() == 0
    assert "for my late aunt" in await abroad("log")

    code, output = await host.turnwright("export", "No Such Name", host.folder / "nothing.json")
    assert code == 1
    assert not (host.folder / "nothing.json").exists()
