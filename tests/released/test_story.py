"""Ordinary messages and the bot's own threads, as each release since format 4 has stored them."""

import sqlite3
from contextlib import closing

import pytest

from tests.play.scenery import all_that_reaches, from_more, in_public
from tests.play.story.stage import replies_to, stored
from tests.released.conftest import RELEASES, Release
from tests.released.test_playing_on import shows


@pytest.fixture(params=[each for each in RELEASES if each.format >= 4], ids=str)
def release(request):
    return request.param


@pytest.fixture
def system():
    return "frontier"


@pytest.fixture(params=["database", "export"])
def open_campaign(request, open_database, import_export):
    return open_database if request.param == "database" else import_export


def message_with(sitter, phrase):
    return next(each for each in sitter.history if phrase in each.content)


async def test_old_messages_are_read_by_those_who_could_read_them(open_campaign):
    at = await open_campaign()
    for who in ("gm", "ada", "ben"):
        await shows(at(who), "log", "TableMessageQz", "ThreadMessageQz", "The attackers' reserve decided it")
    outside = await all_that_reaches(at("cleo"))
    assert "TableMessageQz" in outside
    assert "ThreadMessageQz" not in outside


async def test_the_story_goes_on_in_its_channel_and_its_thread(table, open_database):
    at = await open_database()
    ada, ben = at("ada"), at("ben", "Kara and Bran")
    table.dice.will_show(3, 4)
    assert "Bran: 7" in replies_to(ben, await ben.write("We ride at dusk. [[2d6]]"))
    await ada.actor.edit(message_with(ada, "TableMessageQz"), "The ferry has sunk.")
    await ben.actor.delete(message_with(ben, "ThreadMessageQz"))
    await shows(ada, "log", "We ride at dusk.", "The ferry has sunk.")
    assert "MessageQz" not in await stored(table)
    assert "You already have a thread" in await ada.fill(await from_more(ada, "Write to"), to="Bran")


async def test_a_refusal_and_a_sheet_sent_back_leave_the_outbox(open_database):
    at = await open_database()
    ben = at("ben")
    assert replies_to(ben, message_with(ben, "Agilty")) == "Nothing was rolled for that."
    assert "Agility" in await ben.press("Why?")
    assert "The GM sends Heir's sheet back\nToo strong" in in_public(ben.channel)
    assert "goes back to the GM" in await at("cleo").press("Send to the GM")


@pytest.mark.parametrize("release", [each for each in RELEASES if each.format == 4], ids=str)
async def test_someone_whom_the_gm_role_once_let_into_a_thread_is_removed(table, servers, open_database, monkeypatch):
    at, backend, unpack = servers["frontier"], table.env.backend, Release.database
    guild, thread = at("gm").channel.guild, backend.get_thread(at("gm", "Kara and Bran").channel.id)
    role = guild.create_role("Keepers")
    former = guild.add_member(table.env.create_user("Former"))
    present = guild.add_member(table.env.create_user("Present"), roles=[role])
    thread.owner_id = backend.bot_user.id
    players = set(thread.thread_members)

    def with_those_gms(release, into):
        file = unpack(release, into)
        with closing(sqlite3.connect(file)) as db, db:
            for person in (former, present):
                backend.add_thread_member(thread.id, person.id)
                changed = "UPDATE campaigns SET gm_role_id = ?, last_id = last_id + 1 WHERE guild_id = ?"
                db.execute(changed, [role.id, guild.id])
                db.execute(
                    "INSERT INTO members (campaign_id, id, user_id, name, is_gm, reminders, opted_out) "
                    "SELECT id, last_id, ?, ?, 0, 1, 0 FROM campaigns WHERE guild_id = ?",
                    [person.id, person.name, guild.id],
                )
        return file

    monkeypatch.setattr(Release, "database", with_those_gms)
    await open_database()
    assert set(thread.thread_members) == players | {present.id}
