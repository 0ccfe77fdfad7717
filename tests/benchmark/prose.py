"""Posts that read like play, and a quick way to give a campaign a great many."""

import random
import sqlite3
from contextlib import closing
from functools import lru_cache

from tests.process.story import ROLL

_WHO = ("The ferryman", "Mira", "A hooded rider", "Old Tam", "The reeve's daughter", "Brother Aldous", "Nobody")
_DOES = ("watches", "curses", "edges toward", "points at", "*almost* trips over", "remembers", "won't look at")
_WHAT = ("the broken gate", "a guttering lamp", "the *other* boat", "**the seal**", "Bob's muddy cloak", "the ford")
_HOW = ("in the rain", "without a word", "as the bells begin", "for the third time", "— slowly, and with great care")
_SAID = ("We ride at dawn", "That isn't *mine*", "Salt & iron, then", "You knew, didn't you", "Keep your voice down")


def post(chance):
    """From 300 to 900 characters with its ending, in paragraphs, with italics and speech."""
    text, length = "", chance.randint(300, 770)
    while len(text) < length:
        who, does, what, how, said = map(chance.choice, (_WHO, _DOES, _WHAT, _HOW, _SAID))
        text += chance.choice((f"{who} {does} {what} {how}.", f'"{said}," I say, {how}.', f"*I wait {how}.*"))
        text += chance.choice((" ", " ", " ", "\n\n"))
    return text.strip()


def lengthen(path, campaign, posts):
    """Repeat all that has happened since the first post, with new words each time, until there are that many."""
    with closing(sqlite3.connect(path, timeout=60)) as db, db:
        # A post's words are asked for twice: for its event and for its row.
        @lru_cache
        def words(seed, old):
            return post(random.Random(seed)) + (f" {ROLL}" if ROLL in old else "")

        db.create_function("words", 2, words)
        wanted = "SELECT count(*), min(entry), min(id) FROM posts WHERE campaign_id = ?"
        played, first, first_id = db.execute(wanted, [campaign]).fetchone()
        last, last_id = db.execute("SELECT last_entry, last_id FROM campaigns WHERE id = ?", [campaign]).fetchone()
        numbers = {"entries": "number", "events": "entry", "posts": "entry"}
        for table, number in numbers.items():
            ours = f"campaign_id = {campaign} AND {number} >= {first}"
            db.execute(f"CREATE TEMP TABLE played_{table} AS SELECT * FROM {table} WHERE {ours}")
        shift = ids = 0
        for copy in range(1, posts // played):
            shift, ids = copy * (last - first + 1), copy * (last_id - first_id + 1)
            changed = {
                "number": f"number + {shift}",
                "entry": f"entry + {shift}",
                "id": f"id + {ids}",
                # The stand-in's ids leave their low 22 bits clear, so these meet no others.
                "interaction_id": f"interaction_id + {copy}",
                "message_id": f"message_id + {copy}",
                "footprint": f"iif(json_extract(footprint, '$.batch'), json_set(footprint, '$.batch', "
                f"json_extract(footprint, '$.batch') + {shift}), footprint)",
                "text": f"words(entry + {shift}, text)",
                "event": f"iif(json_extract(event, '$.kind') = 'post', json_set(event, "
                f"'$.data.post_id', json_extract(event, '$.data.post_id') + {ids}, "
                f"'$.data.text', words(entry + {shift}, json_extract(event, '$.data.text'))), event)",
            }
            for table in numbers:
                columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
                values = ", ".join(changed.get(each, f'"{each}"') for each in columns)
                db.execute(f"INSERT INTO {table} SELECT {values} FROM played_{table}")
        moved_on = [last + shift, last_id + ids, campaign]
        db.execute("UPDATE campaigns SET last_entry = ?, last_id = ? WHERE id = ?", moved_on)
        assert db.execute(wanted, [campaign]).fetchone()[0] == posts
