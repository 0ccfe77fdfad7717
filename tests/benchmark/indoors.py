"""The whole bot and the stand-in in one process, with no socket between them, and a meter on every interaction."""

import asyncio
import json
import time
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

import aiohttp
from discord import Permissions
from sqlalchemy import Engine, event
from yarl import URL

from bot.client import create_bot
from tests.process import payloads
from tests.process.standin import TOKEN, StandIn, _error


@dataclass
class Reading:
    seconds: float = 0
    statements: int = 0


class Indoors(StandIn):
    """`deliver` returns when the bot has answered, and has then sent all that is due in its outbox.

    It leaves what each of those cost in `answering` and `sending`. The clock moves on by `pace` each time.
    """

    def __init__(self, bot, now, first_id):
        super().__init__()
        self.bot, self.now, self.pace = bot, now, timedelta(seconds=1)
        self.answering = self.sending = Reading()
        # The channels that only the bot is let into.
        self.private = set()
        self._ids = count(first_id)
        self._own_seconds, self._statements, self._has_mail = 0, 0, False
        bot.runtime.wake_courier = self._note_mail

    def _note_mail(self):
        self._has_mail = True

    def count_statement(self, *_):
        self._statements += 1

    def announce(self):
        """Tell the bot of the guilds and their channels, as the gateway would."""
        for guild_id in {each.guild_id for each in self.places.values()}:
            places = [each for each in self.places.values() if each.guild_id == guild_id]
            guild, view = payloads.guild(guild_id, places), str(Permissions(view_channel=True).value)
            for channel in (each for each in guild["channels"] if int(each["id"]) in self.private):
                channel["permission_overwrites"] = [
                    {"id": guild_id, "type": 0, "allow": "0", "deny": view},
                    {"id": payloads.BOT_ID, "type": 1, "allow": view, "deny": "0"},
                ]
            self.bot._connection._add_guild_from_data(guild)

    def start_over(self):
        """Forget every message, as when the database has been put back."""
        self.chat.forget(self.messages.values())
        for said in (self.exchanges, self.messages, self.posted, self._nonces, self._faults, self.attached):
            said.clear()

    @contextmanager
    def _metered(self):
        reading, seconds, statements = Reading(), time.process_time() - self._own_seconds, self._statements
        yield reading
        reading.seconds = time.process_time() - self._own_seconds - seconds
        reading.statements = self._statements - statements

    async def deliver(self, exchange):
        self.now += self.pace
        before = asyncio.all_tasks()
        with self._metered() as self.answering:
            self.bot._connection.parse_interaction_create(exchange.payload)
            await asyncio.gather(*asyncio.all_tasks() - before)
        assert exchange.answered.is_set(), exchange
        self.sending = Reading()
        if self._has_mail:
            await self.send_mail()

    async def send_mail(self):
        self._has_mail = False
        with self._metered() as self.sending:
            self.bot.courier.wake()
            while self.bot.courier._tasks:
                await asyncio.wait(self.bot.courier._tasks)
        await self._let_the_reader_finish()

    async def _let_the_reader_finish(self):
        """A channel's first post sets the story's reader going, whose statements are no part of the next move."""
        reader = self.bot.reader
        while tasks := [
            task
            for task in (reader._rechecking, *(each._task for each in reader._guilds.values()))
            if task and not task.done()
        ]:
            await asyncio.wait(tasks)

    @asynccontextmanager
    async def request(self, method, url, data=None, params=None, **_):
        """What discord.py asks of an aiohttp session."""
        started = time.thread_time()
        body, files = _read(data)
        path = URL(url).path.split("/", 3)[3]
        if fault := next((each for each in self._faults if each.applies(f"{method} /{path}")), None):
            answer = _error(fault.status, fault.code)
        else:
            answer = self._route(SimpleNamespace(method=method, query=params or {}), path, body, files)
        text = (answer.body or b"").decode()

        async def read(**_):
            return text

        self._own_seconds += time.thread_time() - started
        yield SimpleNamespace(status=answer.status, reason=answer.reason, headers=answer.headers, text=read)

    @asynccontextmanager
    async def get(self, url, **_):
        async def read():
            return self.attached[url.rpartition("/")[2]]

        yield SimpleNamespace(status=200, read=read)

    async def close(self):
        pass


def _read(data):
    if not isinstance(data, aiohttp.FormData):
        return json.loads(data or "{}"), ()
    fields = {options["name"]: value for options, _, value in data._fields}
    return json.loads(fields.pop("payload_json")), tuple(each.read() for each in fields.values())


@asynccontextmanager
async def indoors(database_url, dice, now, first_id=2**36):
    bot = create_bot(database_url, dice, backups_kept=0)
    discord = Indoors(bot, now, first_id)
    event.listen(Engine, "before_cursor_execute", discord.count_statement)
    try:
        with patch("discord.utils.utcnow", lambda: discord.now):
            with patch("aiohttp.ClientSession", lambda **_: discord):
                await bot.login(TOKEN)
            # With no connections of its own, the bot fetches an upload through discord.py.
            bot.http.connector = None
            yield discord
    finally:
        event.remove(Engine, "before_cursor_execute", discord.count_statement)
        await bot.close()
