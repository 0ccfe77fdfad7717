"""Gives a campaign a long past quickly, by copying the rows that real rolls wrote."""

import sqlite3
from contextlib import closing

from bot import cogs
from bot.services.history import indexing
from bot.services.notices.outbox import Shards
from bot.store.database import Database
from bot.ui.history import search


async def index(path):
    """Fill the search index, as the bot does once a day, so that a bot under measurement has none of that to do."""
    # Loading the commands registers every kind of event.
    cogs.commands()
    database = Database(f"sqlite:///{path}")
    try:
        await indexing.catch_up_all(database, Shards(), search.text_of)
    finally:
        await database.close()


def lengthen(path, guild_id, rolls, entries):
    """Repeat a Realm campaign's last `rolls` entries, which are checks, until its journal has `entries`."""
    with closing(sqlite3.connect(path, timeout=60)) as db:
        with db:
            wanted = "SELECT id, last_entry, last_id FROM campaigns WHERE guild_id = ?"
            campaign, last, last_id = db.execute(wanted, [guild_id]).fetchone()
            first = last - rolls + 1
            while last < entries:
                # Each check takes one entry number and one row id, so both move on by the same amount.
                shift = last - first + 1
                count = min(shift, entries - last)
                for table, number in (("entries", "number"), ("events", "entry"), ("rolls", "entry")):
                    changed = {
                        number: f"{number} + {shift}",
                        "id": f"id + {shift}",
                        # The stand-in's ids leave their low 22 bits clear, so these meet no others.
                        "interaction_id": f"interaction_id + {shift}",
                    }
                    columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
                    values = ", ".join(changed.get(each, f'"{each}"') for each in columns)
                    db.execute(
                        f"INSERT INTO {table} SELECT {values} FROM {table} "
                        f"WHERE campaign_id = ? AND {number} BETWEEN ? AND ?",
                        [campaign, first, first + count - 1],
                    )
                last, last_id = last + count, last_id + count
            db.execute("UPDATE campaigns SET last_entry = ?, last_id = ? WHERE id = ?", [last, last_id, campaign])
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        assert db.execute("SELECT count(*) FROM entries WHERE campaign_id = ?", [campaign]).fetchone() == (entries,)
