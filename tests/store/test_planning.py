"""Undo and erasure work out what to do in a read, and hold the write lock only to do it."""

import asyncio
import io
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from sqlalchemy import Engine, event, select

from bot import cogs
from bot.services import jobs
from bot.services.history import erasure, exports, undo
from bot.services.months import turn_close
from bot.services.months.turns import SetDeadline
from bot.services.play.sheet_requests import CreateCharacter
from bot.services.posts.say import Say
from bot.services.server import campaigns
from bot.services.spine.caller import Caller
from bot.services.table.order_requests import SendOrders
from bot.store import migrate
from bot.store.database import Database
from bot.store.history.undo import MAX_ENTRIES
from bot.store.models.orders import Order
from bot.store.models.posts import Post
from rules.errors import Refusal
from tests.conftest import ON_POSTGRES

NOW = datetime(2027, 3, 1, tzinfo=UTC)
GM, ANA, BEN = 1, 2, 3


class Guild:
    """One guild, as one process reaches it."""

    def __init__(self, database, guild_id):
        self.runner, self._id = jobs.Runner(database, lambda sides: 1), guild_id

    def _caller(self, user):
        return Caller(self._id, NOW, user, f"user {user}", channel_id=self._id, manages_server=user == GM)

    async def run(self, user, job):
        return await self.runner.run(self._caller(user), job)

    async def do(self, user, service, *args, **options):
        return (await self.run(user, jobs.doing(service, *args, **options))).number

    async def read(self, question):
        return await self.runner.read(self._caller(GM), lambda visit: question(visit.context()))

    async def begin(self):
        await self.run(GM, jobs.visiting(campaigns.create, "The Marches", "demigod"))
        await self.do(ANA, CreateCharacter(name="Kara").run)
        await self.do(BEN, CreateCharacter(name="Orin").run)
        return self

    async def say(self, user, text, times=1):
        return [await self.do(user, Say(text=f"{text} {each}").run) for each in range(times)]

    async def order(self, user, words, times=1):
        """Words that, unlike a post's, are in the journal's changes."""
        return [await self.do(user, SendOrders(first=f"{words} {each}").run) for each in range(times)]

    async def ordered(self):
        return await self.read(lambda ctx: [each.text for each in ctx.all(Order)])

    async def said(self):
        return await self.read(lambda ctx: [each.text for each in ctx.all(Post)])

    async def exported(self):
        out = io.BytesIO()
        await self.read(lambda ctx: exports.everything(ctx, out))
        return out.getvalue().decode()

    async def undoing(self, number):
        preview = await self.read(lambda ctx: undo.preview(ctx, number))
        return undo.confirm(preview.number, preview.mark)

    async def close_the_turn(self):
        preview = await self.run(GM, jobs.visiting(lambda visit: turn_close.preview(visit.context(), visit.dice)))
        return await self.do(GM, turn_close.close, preview.turn_id, preview.mark)


@pytest.fixture
async def processes(database_url):
    cogs.commands()
    bot, command_line = Database(database_url), Database(database_url)
    await migrate.upgrade(bot.url, NOW)
    yield bot, command_line
    await bot.close()
    await command_line.close()


@pytest.fixture
async def guild(processes):
    return await Guild(processes[0], 1).begin()


@asynccontextmanager
async def while_planning(guild, user, job, times=1):
    """Runs the job, and gives a function that does something just as each of its first plans has been made."""
    made, released = [], []
    loop, ready = asyncio.get_running_loop(), asyncio.Semaphore(0)

    def plan(visit):
        made.append(job.plan(visit))
        loop.call_soon_threadsafe(ready.release)
        while len(released) < min(times, len(made)):
            # A statement lets the event loop run, on either database.
            visit.session.execute(select(1))
        return made[-1]

    async def meanwhile(work):
        async with asyncio.timeout(30):
            await ready.acquire()
            await work
        released.append(work)

    running = asyncio.create_task(guild.run(user, replace(job, plan=plan)))
    try:
        yield meanwhile
    finally:
        released += [None] * times
        await running


@contextmanager
def statements():
    """Each statement, with its parameters."""
    seen = []

    def note(_connection, _cursor, statement, parameters, _context, many):
        seen.append((statement, parameters if many else [parameters]))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield seen
    finally:
        event.remove(Engine, "before_cursor_execute", note)


@pytest.mark.parametrize("what", ["erasure", "undo"])
async def test_another_guild_writes_while_a_plan_is_being_made(processes, guild, what):
    other = await Guild(processes[0], 2).begin()
    await guild.do(GM, SetDeadline().run)
    [number] = await guild.order(ANA, "Regrettable")
    user, job = (ANA, erasure.erase()) if what == "erasure" else (GM, await guild.undoing(number))
    async with while_planning(guild, user, job) as meanwhile:
        await meanwhile(other.say(BEN, "Unhindered"))
    assert await other.said() == ["Unhindered 0"]
    assert "Regrettable 0" not in await guild.ordered()


@pytest.mark.parametrize("times", [1, jobs.PLANS])
async def test_words_written_by_another_process_during_the_plan_are_erased_too(processes, guild, times):
    await guild.say(ANA, "Regrettable")
    async with while_planning(Guild(processes[1], 1), ANA, erasure.erase(), times) as meanwhile:
        for _ in range(times):
            await meanwhile(guild.say(ANA, "Regrettable too"))
    assert await guild.said() == [""] * (1 + times)
    assert "Regrettable" not in await guild.exported()


async def test_an_undo_does_not_bring_back_words_that_were_erased_during_its_plan(processes, guild):
    await guild.do(GM, SetDeadline().run)
    [number] = await guild.order(ANA, "Regrettable")
    undone = await guild.run(GM, await guild.undoing(number))
    async with while_planning(guild, GM, await guild.undoing(undone.number)) as meanwhile:
        await meanwhile(Guild(processes[1], 1).run(ANA, erasure.erase()))
    assert await guild.ordered() == [""]
    assert "Regrettable" not in await guild.exported()


async def test_an_erasure_writes_only_what_changes_and_in_a_few_statements(guild):
    await guild.say(ANA, "Regrettable", 12)
    await guild.say(BEN, "Harmless", 30)
    await guild.do(GM, SetDeadline().run)
    await guild.order(ANA, "Regrettable", 5)
    await guild.order(BEN, "Harmless", 5)
    with statements() as seen:
        await guild.run(ANA, erasure.erase())
    for table, changed in (("posts", 12), ("entries", 5), ("events", 17)):
        assert [len(rows) for statement, rows in seen if statement.startswith(f"UPDATE {table} ")] == [changed]


async def test_a_close_goes_and_comes_back_in_as_many_statements_however_much_play_follows(processes):
    counts = []
    for guild_id, later in ((1, 3), (2, 30)):
        guild = await Guild(processes[0], guild_id).begin()
        await guild.do(GM, SetDeadline().run)
        closed = await guild.close_the_turn()
        await guild.order(ANA, "Later", later)
        with statements() as seen:
            await guild.run(GM, await guild.undoing(closed))
            assert await guild.ordered() == []
            await guild.close_the_turn()
        assert await guild.ordered() == [f"Later {later - 1}"]
        counts.append(len(seen))
    assert counts[0] == counts[1]


async def test_an_undo_takes_so_many_entries_and_no_more(guild):
    await guild.do(GM, SetDeadline().run)
    closed = await guild.close_the_turn()
    await guild.order(ANA, "Later", MAX_ENTRIES - 1)
    job = await guild.undoing(closed)
    [one_too_many] = await guild.order(ANA, "Too late")
    with pytest.raises(Refusal, match="500 at most"):
        await guild.run(GM, job)
    await guild.run(GM, await guild.undoing(one_too_many))
    await guild.run(GM, job)
    assert await guild.ordered() == []


@pytest.mark.skipif(ON_POSTGRES, reason="PostgreSQL scans so small a table whatever its indexes")
async def test_a_close_reads_no_entry_that_stands(guild):
    await guild.do(GM, SetDeadline().run)
    with statements() as seen:
        await guild.close_the_turn()
    asked = {(statement, rows[0]) for statement, rows in seen if "entries.footprint" in statement}

    def plans(ctx):
        explain = ctx.session.connection().exec_driver_sql
        return [explain(f"EXPLAIN QUERY PLAN {statement}", values).one().detail for statement, values in asked]

    assert asked
    assert all("ix_entries_campaign_id_undone_by" in each for each in await guild.read(plans))
