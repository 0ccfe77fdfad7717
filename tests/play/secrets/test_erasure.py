"""Erasure follows whoever wrote the words."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.store import backups
from tests.play.history.test_leaving import stored_text
from tests.play.scenery import attachment, confirm, demigods, entry_of, realm, successes
from tests.process.conftest import sqlite_only


async def write_as(table, player, who):
    """The player leaves their mark on everything of Kara's that takes a player's words. Gives their order's entry."""
    await player("ability propose", name=f"Knack of {who}", description=f"{who}Description", character="Kara")
    await table.gm("ability tier", character="Kara", name=f"Knack of {who}", decision="1")
    await player("character portrait", link=f"https://example.org/{who}Portrait.png", character="Kara")
    await player("say", text=f"{who}Post", character="Kara")
    table.dice.will_show(*successes(2, 4), *successes(0, 1))
    await player("attack", target="Titan", using="Might", goal=f"{who}Goal", kind="lethal", character="Kara")
    await table.gm("scene next")
    return entry_of(await player("orders", second=f"{who}Order", champion=f"{who}Champion", character="Kara"))


def marks(who):
    return [f"{who}{what}" for what in ("Description", "Portrait", "Post", "Goal", "Order", "Champion")]


@pytest.fixture
async def handed_on(table):
    [ana] = await demigods(table, "Kara")
    gm, ben = table.gm, table.seat("ben")
    await gm("npc add", name="Titan", stats="level 9")
    await gm("turn open")
    await gm("scene start", name="Temple", who="Kara, Titan")
    first_order = await write_as(table, ana, "Ana")
    await confirm(gm, "turn close")
    await gm("character give", character="Kara", player=ben.actor)
    await write_as(table, ben, "Ben")
    await confirm(gm, "scene end")
    return ana, ben, first_order


@pytest.mark.parametrize(("leaver", "stayer"), [("Ana", "Ben"), ("Ben", "Ana")])
async def test_only_the_leavers_words_go_and_undo_still_works(table, handed_on, leaver, stayer):
    ana, ben, first_order = handed_on
    await confirm(ana if leaver == "Ana" else ben, "privacy erase")
    stored = (await stored_text(table)).lower()
    assert [each for each in marks(leaver) if each.lower() in stored] == []
    assert [each for each in marks(stayer) if each.lower() not in stored] == []

    assert "The GM undoes" in await confirm(table.gm, "undo", entry=first_order)
    file = await attachment(await table.gm("campaign export"))
    assert "imported" in await table.gm.at(table.guild.create_text_channel("copy"))(
        "campaign import", file=("c.json", file)
    )


async def test_an_order_that_the_gm_entered_for_a_player_is_the_players(table):
    [bob] = await realm(table, "Bob")
    await table.gm("turn open")
    await table.gm("orders", first="Dictated by phone", character="Bob")
    await confirm(bob, "privacy erase")
    assert "Dictated" not in await stored_text(table)


@sqlite_only
async def test_words_that_a_reader_kept_in_the_file_go_once_it_has_finished(table, database_url):
    bob, mira = await realm(table, "Bob", "Mira")
    file = Path(make_url(database_url).database)

    def in_the_files():
        return any(b"regrettable" in each.read_bytes() for each in file.parent.glob(f"{file.name}*"))

    await bob("say", text="Something regrettable")
    with closing(sqlite3.connect(file, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM posts").fetchall()
        await confirm(bob, "privacy erase")
        assert in_the_files()
    await mira("say", text="Life goes on")
    assert not in_the_files()


@sqlite_only
async def test_a_backup_that_was_killed_halfway_is_cleared_away(table, database_url):
    await realm(table, "Bob")
    file, now = Path(make_url(database_url).database), table.env.now()
    killed, under_way = (file.parent / "backups" / f"turnwright.db.{pid}.partial" for pid in (1, 2))
    for partial, age in ((killed, 3600), (under_way, 0)):
        partial.write_text("Something regrettable")
        os.utime(partial, (now.timestamp() - age,) * 2)
    backups.take(file, now)
    assert (killed.exists(), under_way.exists()) == (False, True)
