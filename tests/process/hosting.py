"""Starts and stops real processes, in a folder and an environment of their own."""

import asyncio
import os
import re
import shutil
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from alembic.script import ScriptDirectory

from bot.store import migrate
from tests.process.people import PATIENCE, until
from tests.process.standin import TOKEN

PROJECT = Path(__file__).resolve().parents[2]
# Not the whole environment, so that a developer's own token, database or proxy is never picked up.
INHERITED = ("PATH", "HOME", "LANG", "LD_LIBRARY_PATH", "PYTHONPYCACHEPREFIX", "PGPASSWORD")


def next_release(folder, *steps):
    """A copy of the bot with one more migration, made of these lines."""
    for package in ("bot", "migrations"):
        shutil.copytree(PROJECT / package, folder / package)
    head = ScriptDirectory.from_config(migrate.config()).get_current_head()
    revision = f"{int(head) + 1:04}"
    lines = [
        "import time",
        "from alembic import op",
        f"revision = {revision!r}",
        f"down_revision = {head!r}",
        "def upgrade():",
    ]
    (folder / f"migrations/versions/{revision}_next.py").write_text(
        "\n".join([*lines, *(f"    {each}" for each in steps)])
    )
    return folder


class Process:
    def __init__(self, child):
        self.child, self.output = child, ""
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        while chunk := await self.child.stdout.read(2**16):
            self.output += chunk.decode(errors="replace")

    async def exit_code(self):
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reading)
            return await self.child.wait()

    async def stop(self, how=signal.SIGTERM):
        if self.child.returncode is None:
            self.child.send_signal(how)
        return await self.exit_code()

    async def kill(self):
        await self.stop(signal.SIGKILL)

    async def logs(self, phrase):
        await until(lambda: phrase in self.output)


class Respawning:
    """A bot that is killed and started again many times. Each life is a process of its own."""

    def __init__(self, discord, parent):
        self.discord, self.parent, self.pid = discord, parent, None

    async def start(self):
        sessions, lives = self.discord.gateway.sessions, self.parent.output.count("started ")
        self.parent.child.stdin.write(b"\n")
        await until(lambda: self.parent.output.count("started ") > lives)
        self.pid = int(re.findall(r"started (\d+)", self.parent.output)[-1])
        await until(lambda: self.discord.gateway.sessions > sessions)

    async def kill(self):
        if self.pid:
            os.kill(self.pid, signal.SIGKILL)
            ended = self.parent.output.count("ended ")
            await until(lambda: self.parent.output.count("ended ") > ended)
            self.pid = None


class Host:
    """An operator's machine."""

    def __init__(self, discord, folder, database_url):
        self.discord, self.folder, self.database_url = discord, folder, database_url
        self.processes = []

    async def spawn(self, *arguments, module="tests.process.launch", release=PROJECT, **settings):
        """`release` is a folder whose packages take the place of the project's."""
        environment = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "PYTHONPATH": f"{release}{os.pathsep}{PROJECT}",
            "STANDIN": self.discord.url,
            "DISCORD_TOKEN": TOKEN,
            "DATABASE_URL": self.database_url,
        }
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", module, *map(str, arguments)),
            cwd=self.folder,
            env=environment | {name: str(value) for name, value in settings.items()},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.processes.append(Process(child))
        return self.processes[-1]

    async def start(self, **settings):
        """`turnwright run`, as soon as it is on the gateway and so can be given commands."""
        sessions = self.discord.gateway.sessions
        bot = await self.spawn("run", **settings)
        await until(lambda: self.discord.gateway.sessions > sessions or bot.child.returncode is not None)
        assert bot.child.returncode is None, bot.output
        return bot

    @asynccontextmanager
    async def respawning(self):
        bot = Respawning(self.discord, await self.spawn("run", module="tests.process.respawning"))
        try:
            yield bot
        finally:
            await bot.kill()

    async def turnwright(self, *arguments, **settings):
        """Run a command to its end, for its exit code and all that it printed."""
        process = await self.spawn(*arguments, **settings)
        return await process.exit_code(), process.output.strip()

    async def succeeds(self, *arguments, **settings):
        code, output = await self.turnwright(*arguments, **settings)
        assert code == 0, output
        return output

    async def close(self):
        for process in self.processes:
            await process.kill()
