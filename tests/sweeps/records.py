"""Watches the database from outside: which tables were read, which rows changed, and putting them back."""

import re
from dataclasses import dataclass

from sqlalchemy import Engine, column, delete, event, insert, select, table

from bot.store.database import Database
from bot.store.tables import metadata

# Without their types, so that values come and go exactly as they are stored.
_TABLES = {name: table(name, *(column(c.name) for c in each.columns)) for name, each in metadata.tables.items()}
_KEYS = {name: [c.name for c in each.primary_key] for name, each in metadata.tables.items()}


@dataclass(frozen=True)
class Difference:
    table: str
    before: dict | None
    after: dict | None

    @property
    def row(self):
        return self.before or self.after

    @property
    def fields(self):
        """Those that differ, or `+` for a new row and `-` for a deleted one."""
        if self.before and self.after:
            return {name for name in self.row if self.before[name] != self.after[name]}
        return {"+" if self.after else "-"}


def _rows(session, name):
    found = session.connection().execute(select(_TABLES[name])).mappings()
    return {tuple(row[key] for key in _KEYS[name]): dict(row) for row in found}


class Records:
    """Comparing every table after every move would be slow, so only those that a statement wrote to are compared."""

    def __init__(self, url):
        self._database = Database(url)
        self.read, self._written = set(), set()
        self.writes = 0
        self._writes_at_savepoint = {}

    async def __aenter__(self):
        self.start = await self._database.read(lambda db: {name: _rows(db, name) for name in _TABLES})
        event.listen(Engine, "before_cursor_execute", self._note)
        return self

    async def __aexit__(self, *_):
        event.remove(Engine, "before_cursor_execute", self._note)
        await self._database.close()

    def _note(self, connection, cursor, statement, *_):
        self.read.update(re.findall(r"FROM (\w+)", statement))
        written = re.findall(r"^(?:INSERT INTO|UPDATE|DELETE FROM) (\w+)", statement)
        # A search brings its index up to date, which is no change to any campaign.
        written = [name for name in written if not name.startswith("search_")]
        self._written.update(written)
        self.writes += len(written)
        # A preview tries its work in a savepoint and rolls it back, which is no write.
        match statement.split():
            case ["SAVEPOINT", name]:
                self._writes_at_savepoint[connection, name] = self.writes
            case ["ROLLBACK", "TO", "SAVEPOINT", name]:
                self.writes = self._writes_at_savepoint.pop((connection, name))

    async def rewind(self):
        """Put everything back as it was at the start, and say what had changed."""
        written = set(self._written)
        differences = await self._database.write(0, lambda db: self._rewind(db, written)) if written else []
        self._written.clear()
        return differences

    def _rewind(self, session, names):
        differences = []
        for name in names:
            start, now, rows = self.start[name], _rows(session, name), _TABLES[name]
            moved = [key for key in {**start, **now} if start.get(key) != now.get(key)]
            differences += (Difference(name, start.get(key), now.get(key)) for key in moved)
            for key in now.keys() & moved:
                same = (rows.c[part] == value for part, value in zip(_KEYS[name], key, strict=True))
                session.execute(delete(rows).where(*same))
            if lost := [start[key] for key in moved if key in start]:
                session.execute(insert(rows), lost)
        return differences
