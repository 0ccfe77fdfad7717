"""The database's search for edits finds just those that reading each footprint finds."""

import json
from dataclasses import asdict

from sqlalchemy import Text, bindparam, select

from bot.store.database import Database
from bot.store.history import edit_filter
from bot.store.models.journal import Change, Footprint

FOOTPRINTS = {
    "a column": (True, Change("characters", 7, {"armor": 1}, {"armor": 2})),
    "a key of a mapping": (True, Change("characters", 7, {"skills.St. Ives": None}, {"skills.St. Ives": 1})),
    "beside a NUL": (True, Change("characters", 7, {"armor": 1}, {"armor": 2}, claims=("a\0b", "\\u0000"))),
    "another row": (False, Change("characters", 17, {"armor": 7}, {"armor": 2})),
    "another column": (False, Change("characters", 7, {"armored": "armor"}, {"armored": "skills"})),
    "a new row": (False, Change("characters", 7, None, {"armor": 2})),
    "a deleted row": (False, Change("characters", 7, {"armor": 2}, None)),
}
LAYOUTS = ({"separators": (",", ":")}, {"indent": 1, "sort_keys": True})


async def test_it_finds_edits_however_their_json_is_laid_out(database_url):
    def passes(session, stored):
        entries = select(bindparam("stored", stored, Text).label("footprint")).subquery("entries")
        is_an_edit = edit_filter.edits(session, [7, 8], ["armor", "skills"])
        return session.scalar(select(entries.c.footprint).where(is_an_edit)) is not None

    def check(session):
        unrelated = Change("items", 9, {"armor": 1}, {"armor": 2})
        for name, (expected, change) in FOOTPRINTS.items():
            for layout in LAYOUTS:
                stored = json.dumps(asdict(Footprint((unrelated, change))), **layout)
                assert passes(session, stored) == expected, name

    database = Database(database_url)
    try:
        await database.read(check)
    finally:
        await database.close()
