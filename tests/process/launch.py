"""`python -m tests.process.launch run` is `turnwright run` with Discord's two addresses pointed at the stand-in.

STANDIN is its host and port. FACES, such as `100=95,10=7`, loads the dice: each size then always shows that face.
"""

import os
from functools import partial

import discord
import yarl


def point_at_the_standin():
    address = os.environ["STANDIN"]
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")


def main():
    from bot import cli, host

    point_at_the_standin()
    if loaded := os.environ.get("FACES"):
        faces = dict(map(int, each.split("=")) for each in loaded.split(","))
        host.create_bot = partial(host.create_bot, dice=faces.__getitem__)
    cli.app(prog_name="turnwright")


if __name__ == "__main__":
    main()
