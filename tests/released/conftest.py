"""Sits people down at each released campaign, in its own database or imported from its export."""

import asyncio
import gzip
import json
import random
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.released.seating import make_users, remake_server
from tests.servers import ON_POSTGRES

AN_HOUR = 3600


@dataclass(frozen=True)
class Release:
    folder: Path

    def __str__(self):
        return self.folder.name

    @property
    def manifest(self):
        return json.loads((self.folder / "manifest.json").read_text())

    @property
    def format(self):
        return self.manifest["format"]

    def export(self, system):
        return gzip.decompress((self.folder / f"{system}.json.gz").read_bytes())

    def database(self, into):
        file = into / "released.db"
        file.write_bytes(gzip.decompress((self.folder / "database.sqlite.gz").read_bytes()))
        return file


RELEASES = [Release(folder) for folder in sorted(Path(__file__).parent.glob("format_*"))]


@pytest.fixture(params=RELEASES, ids=str)
def release(request):
    return request.param


@pytest.fixture(params=["demigod", "realm"])
def system(request):
    return request.param


@pytest.fixture
def game(release, system):
    return release.manifest["games"][system]


@pytest.fixture
async def servers(table, release):
    """The server of each campaign, an hour after the freeze, so that no new message or interaction has an old id."""
    manifest, seeded = release.manifest, random.Random(2)
    table.dice.otherwise = lambda sides: seeded.randint(1, sides)
    behind = datetime.fromisoformat(manifest["frozen_at"]) - table.env.now()
    await table.env.advance_time(behind.total_seconds() + AN_HOUR)
    users = make_users(table, manifest["users"])
    return {system: await remake_server(table, users, game) for system, game in manifest["games"].items()}


@pytest.fixture
def open_database(table, servers, release, system, tmp_path):
    async def open_it():
        old = f"sqlite:///{release.database(tmp_path)}"
        if ON_POSTGRES:
            moved = await asyncio.to_thread(
                CliRunner().invoke, app, ["move", table.database_url], env={"DATABASE_URL": old}
            )
            assert moved.output.strip() == f"Campaigns copied: {len(servers)}", moved.exception
        else:
            table.database_url = old
        await table.restart()
        await table.env.settle()
        return servers[system]

    return open_it


@pytest.fixture
def import_export(servers, release, system):
    async def import_it():
        at = servers[system]
        assert "has been imported" in await at("gm")("campaign import", file=("old.json", release.export(system)))
        return at

    return import_it


@pytest.fixture(params=["database", "export"])
def open_campaign(request, open_database, import_export):
    async def import_it():
        at = await import_export()
        # An export names no channels, so its open scenes are taken up again where they were.
        for where, scene in (("attic", "The Attic"), ("table", "The Ford")):
            await at("gm", where)("scene start", name=scene, move=True)
        return at

    return open_database if request.param == "database" else import_it
