"""`python -m tests.process.launch run` is `turnwright run` with Discord's two addresses pointed at the stand-in.

STANDIN is its host and port. FACES, such as `100=95,10=7`, loads the dice: each size then always shows that face.
SYNC_MS makes each SQLite commit that wrote something wait that much longer, as it would on a slow disk.
"""

import os
import sqlite3
import time
from functools import partial

import discord
import yarl


def point_at_the_standin():
    address = os.environ["STANDIN"]
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")


def slow_the_disk():
    seconds = int(os.environ.get("SYNC_MS", "0")) / 1000

    class Slow(sqlite3.Connection):
        _changes = 0

        def commit(self):
            super().commit()
            if self.total_changes != self._changes:
                self._changes = self.total_changes
                time.sleep(seconds)

    if seconds:
        sqlite3.connect = sqlite3.dbapi2.connect = partial(sqlite3.connect, factory=Slow)


def main():
    from bot import cli, host

    point_at_the_standin()
    slow_the_disk()
    if loaded := os.environ.get("FACES"):
        faces = dict(map(int, each.split("=")) for each in loaded.split(","))
        host.create_bot = partial(host.create_bot, dice=faces.__getitem__)
    cli.app(prog_name="turnwright")


if __name__ == "__main__":
    main()
