"""`turnwright run` as an operator meets it: starting, failing to, health and stopping."""

import asyncio
import os
import signal
import socket
import time
from pathlib import Path

import pytest

from tests.process import campaigns
from tests.process.conftest import sqlite_only
from tests.process.payloads import BOT_ID
from tests.process.people import until


@pytest.fixture
def closed_port():
    """Bound, so that nothing else takes it, but not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


def assert_plain(result, advice):
    code, output = result
    said = [line for line in output.splitlines() if " INFO " not in line]
    assert code == 1
    assert len(said) == 1, output
    assert advice in said[0]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong-hush"}, "Discord rejected DISCORD_TOKEN"),
        ({"STANDIN": "{closed}"}, "Discord could not be reached"),
        ({"DATABASE_URL": "hush"}, "not a database URL"),
        ({"DATABASE_URL": "mysql://me:hush@{closed}/db"}, "does not run on"),
        ({"DATABASE_URL": "sqlite:///no/such/folder.db"}, "could not be opened"),
        ({"DATABASE_URL": "postgres://me:hush@{closed}/db?sslmode=require"}, "Connect call failed"),
        ({"SHARD_IDS": "2", "SHARD_COUNT": "2"}, "SHARD_IDS must be"),
        ({"BACKUPS_KEPT": "none"}, "BACKUPS_KEPT is not valid"),
    ],
)
async def test_a_bad_setting_gets_one_plain_message(host, closed_port, settings, advice):
    filled = {name: value.format(closed=closed_port) for name, value in settings.items()}
    assert_plain(await host.turnwright("run", **filled), advice)


async def test_being_turned_away_by_discord_gets_one_plain_message(discord, host):
    discord.fail("PUT /applications", 400, times=1, code=30034)
    assert_plain(await host.turnwright("run"), "error 30034")
    discord.gateway.close_code = 4011
    assert_plain(await host.turnwright("run"), "raise SHARD_COUNT")


async def test_a_database_from_a_newer_release_is_refused_untouched(discord, host, records):
    await (await host.start()).stop()
    await records.sql("UPDATE alembic_version SET version_num = 'future'")

    def files():
        return {each.name: each.read_bytes() for each in Path(host.folder).rglob("*.db")}

    before = files()
    for command in ("run", "campaigns"):
        assert_plain(await host.turnwright(command), "newer release")

    assert files() == before
    assert await records.sql("SELECT version_num FROM alembic_version") == [("future",)]
    assert discord.gateway.sessions == 1


async def test_commands_are_synced_only_when_they_differ(discord, host, records):
    async def syncs_after_a_start():
        await (await host.start()).kill()
        return discord.syncs

    assert await syncs_after_a_start() == 1
    assert "roll" in {each["name"] for each in discord.commands}
    assert await syncs_after_a_start() == 1
    await records.sql("UPDATE facts SET value = 'the commands of an older release'")
    assert await syncs_after_a_start() == 2
    discord.commands.clear()
    assert await syncs_after_a_start() == 3
    discord.fail("GET /applications", 403)
    assert await syncs_after_a_start() == 4


async def test_the_invite_link_and_health(discord, host):
    file = host.folder / "health"
    discord.guild()
    bot = await host.start(HEALTH_FILE=file, LOG_LEVEL="DEBUG")
    await bot.logs(f"https://discord.com/oauth2/authorize?client_id={BOT_ID}")
    await until(file.exists)
    assert await host.turnwright("health", HEALTH_FILE=file) == (0, "Healthy.")

    bot.child.send_signal(signal.SIGSTOP)
    os.utime(file, (time.time() - 61,) * 2)
    assert await host.turnwright("health", HEALTH_FILE=file) == (1, "Not healthy.")

    bot.child.send_signal(signal.SIGCONT)
    assert await bot.stop(signal.SIGINT) == 0
    assert not file.exists()


async def test_sigterm_finishes_the_answers_under_way(discord, host, records):
    gm = discord.guild()
    bot = await host.start()
    bob = await campaigns.realm(gm)

    async with records.locked(gm.place.guild_id):
        rolls = [await bob.send("roll", what="Agility") for _ in range(10)]
        await until(lambda: all(each.deferred for each in rolls))
        bot.child.terminate()
        await until(lambda: not discord.gateway.sockets)
        assert not any(each.messages for each in rolls)

    assert await bot.exit_code() == 0
    await asyncio.gather(*(each.answer() for each in rolls))
    assert len(await records.entries_for(*rolls)) == len(rolls)
    assert all(each.entry for each in rolls)
    assert all(" INFO " in line for line in bot.output.splitlines())


@sqlite_only
async def test_a_second_bot_on_one_file_is_refused_until_the_first_is_gone(discord, host):
    first = await host.start()
    assert_plain(await host.turnwright("run"), "already running")
    assert discord.gateway.sessions == 1
    await first.kill()
    await host.start()


async def test_a_bot_that_cannot_run_says_why_and_waits_until_it_is_stopped(host):
    bot = await host.spawn("run", DISCORD_TOKEN="wrong-hush", FAULT_WAIT_SECONDS=600)
    await bot.logs("put the new one in .env. Waiting 600 seconds")
    assert bot.child.returncode is None
    assert await bot.stop() == 1


async def test_a_hosting_services_url_gets_as_far_as_connecting(host, closed_port):
    url = f"postgres://me:hush@{closed_port}/db?sslmode=require&channel_binding=require&connect_timeout=5"
    assert_plain(await host.turnwright("run", DATABASE_URL=url), "Connect call failed")
