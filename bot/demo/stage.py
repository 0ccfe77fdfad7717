"""Runs `turnwright demo`: plays the scripted games, and serves them in a browser or prints them as a transcript."""

import asyncio
import re
import tempfile
import textwrap
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

import discord
import simcord

from bot.client import system_dice
from bot.demo import page_hook, welcome
from bot.demo.guide import START, Guide
from bot.demo.stories import STORIES
from bot.demo.table import LoadedDice, SimulatedTable, SimulatedUser, buttons_of, sit_down, text_of
from bot.demo.tours import TOURS
from bot.host import start_logging, stop_signal
from rules.errors import Refusal

NAME = "Turnwright"
Say = Callable[[str], None]


@asynccontextmanager
async def throwaway() -> AsyncIterator[SimulatedTable]:
    """A simulated server whose database is deleted afterwards."""
    start_logging("WARNING")
    with tempfile.TemporaryDirectory(prefix="turnwright-demo-") as folder:
        async with sit_down(f"sqlite:///{Path(folder) / 'demo.db'}", LoadedDice(system_dice)) as table:
            assert table.env.bot.user
            await table.env.bot.user.edit(username=NAME)
            yield table


async def _set_up(table: SimulatedTable, system: str | None) -> tuple[list[SimulatedUser], Guide | None]:
    """Play a game's story and begin its tour. Returns the people, with whoever acts first in front, and the guide.

    With no system, the server is empty, as it is when the bot has just been invited, and there is no tour.
    """
    if system is None:
        people = [table.gm, table.seat("Ana"), table.seat("Ben")]
        await welcome.post(table, welcome.for_an_empty_server())
        return people, None
    people = await STORIES[system](table)
    tour = await TOURS[system](table, *people)
    guide = Guide(table, tour)
    await guide.begin()
    return sorted(people, key=lambda each: each is not tour.steps[0].who), guide


async def serve(system: str | None, port: int, say: Say) -> None:
    async with throwaway() as table, AsyncExitStack() as serving:
        people, guide = await _set_up(table, system)
        viewers = [each.actor for each in people]
        preview = table.env.preview(table.channel, viewers=viewers, layout="channel", port=port or None)
        page_hook.after_each_move(preview, guide.react if guide else None)
        try:
            await serving.enter_async_context(preview)
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise Refusal(f"Port {port} is in use or not allowed. Choose another, or leave out --port.") from None
        stop = stop_signal()
        say(f"A simulated Discord, on this machine only: {preview.url}")
        first = f'Press "{START}"' if system else "Enter /campaign create"
        say(f'{first} to begin, and switch "Viewing as" to be the GM, Ana or Ben.')
        say(welcome.TYPING)
        say("Ctrl+C stops it.")
        waits = [asyncio.create_task(stop.wait()), asyncio.create_task(preview.wait_closed())]
        _, unfinished = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for task in unfinished:
            task.cancel()


def _readable(table: SimulatedTable, text: str) -> str:
    """Replace Discord's timestamps and user mentions with plain words."""

    def when(match: re.Match[str]) -> str:
        moment = datetime.fromtimestamp(int(match[1]), UTC)
        if match[2] != "R":
            return f"{moment:%d %b %H:%M}"
        days = (moment - table.env.now()).days
        return f"in {days} days" if days > 0 else "just now"

    def who(match: re.Match[str]) -> str:
        return f"@{table.names.get(int(match[1]), 'someone')}"

    return re.sub(r"<@([0-9]+)>", who, re.sub(r"<t:([0-9]+):(\w)>", when, text))


async def transcript(system: str, say: Say) -> None:
    async with throwaway() as table:
        printed: dict[int, str] = {}

        def on_move(move: str, answers: Sequence[discord.Message]) -> None:
            say(f"\n{move}")
            for message in (*answers, *table.channel.history()):
                labels = " ".join(f"[{button.label}]" for button in buttons_of(message))
                card = "\n".join(filter(None, [_readable(table, text_of(message)), labels]))
                if printed.get(message.id) != card:
                    author = NAME if message.author == table.env.bot.user else message.author.name
                    heading = f"  ┌ {author}"
                    if message.flags.ephemeral:
                        heading += " (private)"
                    if message.id in printed:
                        heading += " (edited)"
                    say(heading)
                    say(textwrap.indent(card, "  │ "))
                    printed[message.id] = card

        say(f"\n=== {system.title()}, in a simulated Discord with loaded dice ===")
        table.on_move = on_move
        await STORIES[system](table)
