"""The stand-in's gateway: one socket for each shard, which gets its own guilds' events."""

import json

from aiohttp import WSMsgType, web

from tests.process import payloads

DISPATCH, HEARTBEAT, IDENTIFY, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 9, 10, 11
GUILDS, GUILD_MESSAGES, MESSAGE_CONTENT = 1 << 0, 1 << 9, 1 << 15
DISALLOWED_INTENTS = 4014


class Gateway:
    def __init__(self, places):
        self._places = places
        self._sequence = 0
        # By shard id and shard count.
        self.sockets = {}
        self.sessions = 0
        self.close_code = None
        self.application_flags = payloads.CONTENT_LIMITED
        # What each shard last identified with.
        self.intents = {}
        # The ids of the threads that a new session is not told of.
        self.archived = set()

    @property
    def allows_content(self):
        return bool(self.application_flags & (payloads.CONTENT_APPROVED | payloads.CONTENT_LIMITED))

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            sent = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
            if sent["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif sent["op"] == IDENTIFY and self.close_code:
                await socket.close(code=self.close_code)
            elif sent["op"] == IDENTIFY and sent["d"]["intents"] & MESSAGE_CONTENT and not self.allows_content:
                await socket.close(code=DISALLOWED_INTENTS)
            elif sent["op"] == IDENTIFY:
                self.intents[tuple(sent["d"]["shard"])] = sent["d"]["intents"]
                await self._welcome(socket, tuple(sent["d"]["shard"]), f"ws://{request.host}/gateway")
        self.sockets = {shard: each for shard, each in self.sockets.items() if each is not socket}
        return socket

    async def _welcome(self, socket, shard, url):
        guild_ids = {each.guild_id for each in self._places.values() if _is_on(shard, each.guild_id)}
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "guilds": [{"id": str(each), "unavailable": True} for each in guild_ids],
            "session_id": str(self.sessions),
            "resume_gateway_url": url,
            "shard": shard,
        }
        await self._send(socket, "READY", ready)
        for guild_id in guild_ids:
            places = [each for each in self._places.values() if each.guild_id == guild_id]
            active = [each for each in places if each.id not in self.archived]
            await self._send(socket, "GUILD_CREATE", payloads.guild(guild_id, active))
        self.sockets[shard] = socket
        self.sessions += 1

    async def dispatch(self, guild_id, event, data):
        """As on Discord, an event for a shard that is not connected is lost."""
        for shard, socket in list(self.sockets.items()):
            if _is_on(shard, guild_id):
                await self._send(socket, event, data)

    async def dispatch_message(self, guild_id, event, draw):
        """Only to a shard that asked for messages. `draw` is told whether it also asked for their content."""
        for shard, socket in list(self.sockets.items()):
            if _is_on(shard, guild_id) and self.intents[shard] & GUILD_MESSAGES:
                await self._send(socket, event, draw(bool(self.intents[shard] & MESSAGE_CONTENT)))

    async def end_sessions(self):
        """Every shard has to identify afresh, and is never sent what happens until it does."""
        ended, self.sockets = self.sockets, {}
        for socket in ended.values():
            await socket.send_json({"op": INVALID_SESSION, "d": False})

    async def _send(self, socket, event, data):
        self._sequence += 1
        try:
            await socket.send_json({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        except ConnectionError:
            return


def _is_on(shard, guild_id):
    return (guild_id >> 22) % shard[1] == shard[0]
