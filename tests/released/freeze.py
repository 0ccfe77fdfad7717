"""Saves what this release stores, for later ones to be tested against: python -m tests.released.freeze FOLDER

Run it once for each released format, into a new `format_N` folder here. What it wrote is never edited.
"""

import asyncio
import gzip
import json
import random
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from bot.demo.table import LoadedDice, buttons_of, sit_down
from bot.services.spine.view_models import KINDS
from tests.play.scenery import attachment
from tests.released import frontier, stories
from tests.released.seating import PEOPLE, READERS, make_server, make_users

FIRST_ID = 900_000_000_000_000_001
# These have a kind, but are only ever part of a reply.
NEVER_STORED = ["hint", "more tiers"]
STORIES = {
    "demigod": partial(stories.play, system="demigod"),
    "realm": partial(stories.play, system="realm"),
    "frontier": frontier.play,
}


class Recorder:
    """Notes the buttons that a story leaves waiting, by name, and its threads and ordinary messages."""

    def __init__(self, server):
        self.server, self.waiting = server, {}
        self.threads, self.messages = {}, []

    def _where(self, sitter):
        return next(name for name, channel in self.server.channels.items() if channel.id == sitter.channel.id)

    def _place(self, sitter, button):
        where = self._where(sitter)
        return {"who": sitter.actor.name, "channel": where, "label": button.label, "custom_id": button.custom_id}

    def button(self, name, sitter, label, on=None, nth=-1):
        messages = on.messages if on else sitter.history
        found = [each for message in messages for each in buttons_of(message) if each.label == label]
        assert found, f"{sitter.actor.name} sees no button called {label}: {on}"
        self.waiting[name] = self._place(sitter, found[nth])

    async def form(self, name, sitter, label, on=None):
        """The button, and the form that it opened, which is left unsent."""
        self.button(name, sitter, label, on)
        self.waiting[name]["form"] = (await sitter.press(label, on)).result.modal
        assert self.waiting[name]["form"], name

    def thread(self, name, *readers):
        """A private thread that the bot has made. The story can then sit people in it by its name."""
        [made] = (each for each in self.server.channels["table"].threads if each.name == name)
        self.server.channels[name] = made
        self.threads[name] = {"id": made.id, "readers": readers}

    async def message(self, sitter, text):
        """Writes an ordinary message."""
        sent = await sitter.write(text)
        self.messages.append({"id": sent.id, "who": sitter.actor.name, "channel": self._where(sitter), "text": text})

    def one_of_each_kind(self):
        """The newest button of each kind on any message, whether or not it still waits."""
        found = {}
        for where, readers in READERS.items():
            for sitter in (self.server(who, where) for who in (*readers, "gm")):
                for message, button in ((m, each) for m in sitter.history for each in buttons_of(m)):
                    kind = re.match(r"[a-z-]+", button.custom_id)[0]
                    if kind not in found or found[kind][0] < message.id:
                        found[kind] = message.id, self._place(sitter, button)
        return [found[kind][1] for kind in sorted(found)]


async def play(database, folder):
    ids = iter(range(FIRST_ID, FIRST_ID + 100))
    manifest = {"users": {name: next(ids) for name in PEOPLE}, "games": {}}
    seeded = random.Random(1)
    async with sit_down(f"sqlite+aiosqlite:///{database}", LoadedDice(lambda sides: seeded.randint(1, sides))) as table:
        users = make_users(table, manifest["users"])
        for game, story in STORIES.items():
            guild, channels = next(ids), {name: next(ids) for name in READERS}
            server = await make_server(table, users, guild, channels)
            keep = Recorder(server)
            await story(table, server, keep)
            assert not table.dice.faces, "scripted dice were left over"
            export = await attachment(await server("gm")("campaign export"))
            (folder / f"{game}.json.gz").write_bytes(gzip.compress(export, mtime=0))
            manifest["games"][game] = {
                "guild": guild,
                "channels": channels,
                "threads": keep.threads,
                "messages": keep.messages,
                "words": stories.WORDS.get(game, {}),
                "waiting": keep.waiting,
                "buttons": keep.one_of_each_kind(),
            }
        return {"format": json.loads(export)["version"], "frozen_at": table.env.now().isoformat()} | manifest


def freeze(folder):
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        played, packed = Path(scratch, "played.db"), Path(scratch, "packed.db")
        manifest = asyncio.run(play(played, folder))
        with closing(sqlite3.connect(played)) as database:
            [(revision,)] = database.execute("SELECT version_num FROM alembic_version")
            tables = sorted(name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"))
            database.execute("VACUUM INTO ?", [str(packed)])
        (folder / "database.sqlite.gz").write_bytes(gzip.compress(packed.read_bytes(), mtime=0))
    release = {"revision": revision, "tables": tables, "kinds": sorted(KINDS), "never_stored": NEVER_STORED}
    (folder / "manifest.json").write_text(json.dumps(release | manifest, indent=1) + "\n")


if __name__ == "__main__":
    if len(sys.argv) != 2 or Path(sys.argv[1]).exists():
        sys.exit("Name a new folder: python -m tests.released.freeze FOLDER")
    freeze(Path(sys.argv[1]))
