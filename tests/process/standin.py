"""A small Discord on loopback, for what SimCord cannot do: overlapping presses, load, and a killed process."""

import asyncio
import json
import re
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

from tests.process import payloads
from tests.process.chat import Chat
from tests.process.gateway import Gateway
from tests.process.people import Exchange, Message, Person, Place

TOKEN = "standin.bot-token.hush"
REPLY, THINKING, WILL_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
EPHEMERAL = 64
AS_AN_ANSWER = {"webhook_id": str(payloads.BOT_ID), "application_id": str(payloads.BOT_ID)}


def _json(data, status=200, **headers):
    # discord.py parses JSON only when the content type has no charset.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _error(status, code=0):
    # Without `Via`, discord.py takes a 429 for a ban and does not try again.
    return _json({"message": "Refused by the stand-in", "code": code, "retry_after": 0.05}, status, Via="1.1 standin")


@dataclass
class Fault:
    """Answers the requests that match with an error or, with no status, keeps them waiting until it is lifted."""

    pattern: str
    status: int | None
    times: float
    code: int = 0
    # Whether the request takes effect all the same, and only its response is lost.
    late: bool = False
    hits: int = 0
    lifted: asyncio.Event = field(default_factory=asyncio.Event)

    def applies(self, line):
        return self.hits < self.times and not self.lifted.is_set() and re.match(self.pattern, line)


class StandIn:
    def __init__(self):
        self.url = ""
        self._ids = count(2**36)
        self.places = {}
        self.gateway = Gateway(self.places)
        self.chat = Chat(self.places, self.gateway, self.new_id)
        self.exchanges = {}
        self.messages = {}
        # What was posted by the bot or its webhooks, rather than as a reply, and has not been deleted.
        self.posted = {}
        self._nonces = {}
        self.repeats_dropped = 0
        self.commands = []
        self.syncs = 0
        self.webhook_calls = []
        self._hooked = set()
        # What people have uploaded, by its id.
        self.attached = {}
        self._faults = []

    def new_id(self):
        return next(self._ids) << 22

    def guild(self, shard=0, shards=1):
        """A new guild with one channel, and the person who manages it. The bot learns of it on connecting."""
        guild_id = next(each for each in iter(self.new_id, None) if (each >> 22) % shards == shard)
        return Person(self, self.channel(guild_id), self.new_id(), "GM", manager=True)

    def channel(self, guild_id, parent_id=None):
        place = Place(self.new_id(), guild_id, parent_id)
        self.places[place.id] = place
        return place

    def upload(self, name, data):
        """A file to give a command."""
        self.attached[key := str(self.new_id())] = data
        return payloads.Upload(key, name, len(data), f"http://{self.url}/attachments/{key}")

    async def _attachment(self, request):
        data = self.attached.get(request.match_info["id"])
        return _error(404) if data is None else web.Response(body=data)

    def said_in(self, place):
        return [each for each in self.messages.values() if each.channel_id == place.id]

    def posted_in(self, place):
        return [each for each in self.posted.values() if each.channel_id == place.id]

    def fail(self, pattern, status=None, *, times=float("inf"), code=0, late=False):
        """The pattern is matched against a line such as `POST /channels/1/messages`."""
        self._faults.append(Fault(pattern, status, times, code, late))
        return self._faults[-1]

    def forget(self):
        """Drop what has been said, so that a long run does not slow the stand-in down."""
        self.exchanges.clear()
        self.chat.forget(each for each in self.messages.values() if each.id not in self.posted)
        self.messages = dict(self.posted)

    async def interact(self, kind, person, data, source=None):
        number = self.new_id()
        self.chat.join(person)
        payload = payloads.interaction(number, f"interaction-token-{number}", kind, person, data, source)
        exchange = Exchange(payload, person.place.id, source and self.messages.get(source.id, source))
        self.exchanges[payload["token"]] = exchange
        await self.deliver(exchange)
        return exchange

    async def deliver(self, exchange):
        await self.gateway.dispatch(int(exchange.payload["guild_id"]), "INTERACTION_CREATE", exchange.payload)

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.add_routes([web.get("/gateway", self.gateway.serve), web.route("*", "/api/{path:.*}", self._request)])
        app.add_routes([web.get("/attachments/{id}", self._attachment)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
        self.url = f"127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            for fault in self._faults:
                fault.lifted.set()
            await runner.cleanup()

    async def _request(self, request):
        path = request.match_info["path"]
        try:
            body, files = await _read(request)
        except ConnectionError:
            return _error(400)
        if not path.startswith(("interactions", "webhooks")) and request.headers["Authorization"] != f"Bot {TOKEN}":
            return _error(401)
        fault = next((each for each in self._faults if each.applies(f"{request.method} /{path}")), None)
        response = self._route(request, path, body, files) if not fault or fault.late else None
        await self.chat.announce()
        if fault:
            fault.hits += 1
            if fault.status:
                return _error(fault.status, fault.code)
            await fault.lifted.wait()
        if response is None:
            response = self._route(request, path, body, files)
            await self.chat.announce()
        return response

    def _route(self, request, path, body, files):
        match request.method, *path.split("/"):
            case "POST", "interactions", _, token, "callback":
                return self._callback(self.exchanges[token], body["type"], body.get("data") or {}, files)
            case method, "webhooks", _, token, *rest if token in self.exchanges:
                return self._follow_up(self.exchanges[token], method, rest[-1] if rest else "", body, files)
            case "POST", "webhooks", channel_id, _:
                self.webhook_calls.append((int(channel_id), dict(request.query)))
                return self._post(int(request.query.get("thread_id", channel_id)), body, webhook_id=channel_id)
            case "POST", "channels", channel_id, "messages":
                return self._post(int(channel_id), body)
            case "GET", "channels", channel_id, *rest if rest != ["webhooks"]:
                return self._look_in(int(channel_id), rest, request.query)
            case "PATCH", "channels", thread_id if body == {"archived": False}:
                self.gateway.archived.discard(int(thread_id))
                return self._look_in(int(thread_id), [], {})
            case "GET", "guilds", guild_id, "members", user_id:
                member = self.chat.member(int(guild_id), int(user_id))
                return _json(member) if member else _error(404, 10007)
            case method, *_, "messages", message_id:
                return self._change(method, int(message_id), body)
            case method, "channels", channel_id, "webhooks":
                hook = payloads.webhook(self.places[int(channel_id)], "webhook-token-hush")
                if method == "GET":
                    return _json([hook] if channel_id in self._hooked else [])
                self._hooked.add(channel_id)
                return _json(hook)
            case "GET", "users", "@me":
                return _json(payloads.user(payloads.BOT_ID))
            case "GET", "oauth2", "applications", "@me":
                return _json(payloads.application(self.gateway.application_flags))
            case method, "applications", application_id, "commands":
                if method == "PUT":
                    self.syncs += 1
                    # A message's menu command is sent with no description, and comes back with an empty one.
                    given = {"id": "1", "application_id": application_id, "description": ""}
                    self.commands = [given | each for each in body]
                return _json(self.commands)
        return _error(404)

    def _look_in(self, channel_id, what, query):
        if channel_id not in self.places:
            return _error(404, 10003)
        match what:
            case []:
                return _json(self.chat.channel(self.places[channel_id]))
            case ["messages"]:
                asked = {name: int(value) for name, value in query.items()}
                page = self.chat.page(channel_id, **asked)
                return _error(400, 50035) if page is None else _json(page)
            case ["messages", message_id]:
                message = self.chat.message(channel_id, int(message_id))
                return _json(message) if message else _error(404, 10008)
            case [*_, "threads", "archived", kind]:
                # No thread here is private.
                threads = self.chat.archived_in(channel_id) if kind == "public" else []
                return _json({"threads": threads, "members": [], "has_more": False})
        return _error(404)

    def _create(self, channel_id, body, files=(), sent_through=AS_AN_ANSWER):
        message = Message(self.new_id(), channel_id, body, bool(body.get("flags", 0) & EPHEMERAL), files)
        message.sent_through = sent_through
        self.messages[message.id] = message
        self.chat.added(message)
        return message

    def _callback(self, exchange, kind, data, files):
        if exchange.acknowledged_at:
            return _error(400, 40060)
        exchange.acknowledged_at, exchange.deferred = time.perf_counter(), kind in (THINKING, WILL_UPDATE)
        if kind in (REPLY, THINKING):
            exchange.original = self._create(exchange.channel_id, data, files)
        resource = {"type": kind}
        if kind in (REPLY, UPDATE):
            exchange.original.body = data
            if kind == UPDATE:
                self.chat.changed(exchange.original)
            exchange.hear(exchange.original)
            resource["message"] = payloads.message(exchange.original)
        elif kind in (CHOICES, MODAL):
            exchange.form, exchange.choices = data, [each["name"] for each in data.get("choices", ())]
            exchange.answered.set()
        return _json({"interaction": {"id": exchange.payload["id"]}, "resource": resource})

    def _follow_up(self, exchange, method, which, body, files):
        if not exchange.acknowledged_at:
            return _error(404, 10015)
        if method == "DELETE":
            del self.messages[int(which)]
            return web.Response(status=204)
        # The first follow-up to a placeholder fills it in, and so is as private as the placeholder was.
        if method == "POST" and exchange.original and exchange.original.text:
            message = self._create(exchange.channel_id, body, files)
        else:
            message = self.messages[int(which)] if which.isdecimal() else exchange.original
            message.body, message.files = body, files
            self.chat.changed(message)
        exchange.hear(message)
        return _json(payloads.message(message))

    def _post(self, channel_id, body, **sent_through):
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        if message := self._nonces.get(nonce):
            self.repeats_dropped += 1
            return _json(payloads.message(message)) if message.id in self.posted else _error(404, 10008)
        message = self._create(channel_id, body, sent_through=sent_through)
        self.posted[message.id] = message
        if nonce:
            self._nonces[nonce] = message
        return _json(payloads.message(message))

    def _change(self, method, message_id, body):
        if message_id not in self.posted:
            return _error(404, 10008)
        if method == "DELETE":
            self.chat.removed(self.posted[message_id])
            del self.posted[message_id], self.messages[message_id]
            return web.Response(status=204)
        self.posted[message_id].body = body
        self.chat.changed(self.posted[message_id])
        return _json(payloads.message(self.posted[message_id]))


async def _read(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}"), ()
    fields = await request.post()
    files = tuple(each.file.read() for each in fields.values() if isinstance(each, web.FileField))
    return json.loads(fields["payload_json"]), files
