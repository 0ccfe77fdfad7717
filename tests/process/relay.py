"""A wire between the bot and PostgreSQL that a test can cut, which to the bot is the server restarting."""

import asyncio
import contextlib


class Relay:
    def __init__(self, url):
        self._url, self._port = url, 0
        self._server, self._ends = None, []

    @property
    def url(self):
        return self._url.set(host="127.0.0.1", port=self._port).render_as_string(hide_password=False)

    async def open(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", self._port)
        self._port = self._server.sockets[0].getsockname()[1]

    def cut(self):
        self._server.close()
        for end in self._ends:
            end.transport.abort()

    async def _join(self, from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection(self._url.host, self._url.port or 5432)
        self._ends += to_bot, to_server
        await asyncio.gather(_pass_on(from_bot, to_server), _pass_on(from_server, to_bot))


async def _pass_on(reader, writer):
    with contextlib.suppress(ConnectionError), contextlib.closing(writer):
        while data := await reader.read(2**16):
            writer.write(data)
