"""Buttons from play that a restored backup has lost."""

import shutil
from pathlib import Path

import pytest

from bot.store import backups
from bot.store.database import read_url
from tests.play.scenery import custom_id, realm, refused, replay
from tests.servers import ON_POSTGRES

pytestmark = pytest.mark.skipif(ON_POSTGRES, reason="only SQLite is backed up by the bot")


def put_back(backup, database):
    for suffix in ("", "-wal", "-shm"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    shutil.copy(backup, database)


@pytest.fixture
async def restore(table, database_url, tmp_path):
    """Takes a backup of a campaign with Bob in it, and gives the step that copies it back."""
    await realm(table, "Bob")
    database, saved = Path(read_url(database_url).database), tmp_path / "saved.db"
    backups.copy(database, saved)

    async def copy_back():
        await table.env.bot.database.close()
        put_back(saved, database)
        await table.env.advance_time(60)
        await table.restart()

    return copy_back


async def test_an_old_button_reaches_no_new_row_however_often_the_backup_is_restored(table, restore):
    gm, chart = table.gm, ("wages.csv", b"Role,Day wage,Days\nlevy,2,30\n")
    old = custom_id(await gm("domain wages", file=chart), "Confirm")
    for _ in range(2):
        await restore()
        new = custom_id(await gm("domain wages", file=chart), "Confirm")
        assert refused(await replay(gm, old))
        old = new


async def test_an_old_confirm_undoes_no_new_entry(table, restore):
    gm = table.gm
    await gm("npc add", name="Orc", stats="S 30")
    old = custom_id(await gm("undo"), "Confirm")
    await restore()
    await gm("npc add", name="Troll", stats="S 50")
    assert "nothing was undone" in await replay(gm, old)
    assert "Strength" in await gm("sheet", character="Troll")
