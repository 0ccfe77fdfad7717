"""Lists and mappings of JSON values that are kept on disk, for an export that is too long to hold in memory.

Values come back as JSON has them, so a tuple becomes a list and a moment becomes text.
"""

import sqlite3
from collections.abc import Iterable, Iterator, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any

from pydantic_core import from_json, to_json

# Each list has a range of rowids to itself, so that one can be filled while another is read or filled.
_ROWIDS_FOR_A_LIST = 2**32


@dataclass(frozen=True)
class DiskList:
    """A list on disk that can be read any number of times. Each reading gives fresh copies."""

    _spool: "Spool"
    _first: int
    _length: int

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        for rowid, data in self._stored():
            item = from_json(data)
            yield item
            if self._spool.is_editing:
                self._spool.db.execute("UPDATE items SET data = ? WHERE rowid = ?", (to_json(item), rowid))

    def _stored(self) -> Iterator[tuple[int, bytes]]:
        query = "SELECT rowid, data FROM items WHERE rowid >= ? AND rowid < ? ORDER BY rowid"
        return self._spool.db.execute(query, (self._first, self._first + self._length))

    def batches(self, size: int) -> Iterator[list[Any]]:
        """The items, in batches of about this many bytes."""
        batch, filled = [], 0
        for _, data in self._stored():
            batch.append(from_json(data))
            filled += len(data)
            if filled >= size:
                yield batch
                batch, filled = [], 0
        if batch:
            yield batch


class DiskMapping(MutableMapping[Any, Any]):
    """A mapping on disk. A key may be any JSON value, since it may come from a file that has not been checked yet."""

    def __init__(self, db: sqlite3.Connection, number: int) -> None:
        self._db, self._number = db, number

    def __getitem__(self, key: Any) -> Any:
        query = "SELECT data FROM notes WHERE mapping = ? AND key = ?"
        found = self._db.execute(query, (self._number, to_json(key))).fetchone()
        if found is None:
            raise KeyError(key)
        return from_json(found[0])

    def __setitem__(self, key: Any, value: Any) -> None:
        self._db.execute("REPLACE INTO notes VALUES (?, ?, ?)", (self._number, to_json(key), to_json(value)))

    def add(self, key: Any, value: Any) -> bool:
        """Store the value if the key is new, and say whether it was."""
        query = "INSERT OR IGNORE INTO notes VALUES (?, ?, ?)"
        return bool(self._db.execute(query, (self._number, to_json(key), to_json(value))).rowcount)

    def __delitem__(self, key: Any) -> None:
        deleted = self._db.execute("DELETE FROM notes WHERE mapping = ? AND key = ?", (self._number, to_json(key)))
        if not deleted.rowcount:
            raise KeyError(key)

    def __iter__(self) -> Iterator[Any]:
        query = "SELECT key FROM notes WHERE mapping = ? ORDER BY rowid"
        return (from_json(key) for (key,) in self._db.execute(query, (self._number,)))

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM notes WHERE mapping = ?", (self._number,)).fetchone()[0])


class Spool:
    """Temporary storage on disk for lists and mappings.

    It is SQLite's own temporary database, which has no name and so goes with the process however that ends.
    """

    def __init__(self) -> None:
        self.db = sqlite3.connect("", check_same_thread=False)
        self.db.executescript(
            """
            PRAGMA journal_mode=OFF;
            PRAGMA cache_size=-512;
            CREATE TABLE items (data);
            CREATE TABLE notes (mapping, key, data, UNIQUE (mapping, key));
            """
        )
        self._lists, self._mappings = count(), count()
        self.is_editing = False

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Within this, edits to a list's item are saved when the next item is asked for."""
        self.is_editing = True
        try:
            yield
        finally:
            self.is_editing = False

    def keep(self, items: Iterable[Any]) -> DiskList:
        """Store these as a new list."""
        first = next(self._lists) * _ROWIDS_FOR_A_LIST
        length = 0
        for item in items:
            self.db.execute("INSERT INTO items (rowid, data) VALUES (?, ?)", (first + length, to_json(item)))
            length += 1
        return DiskList(self, first, length)

    def notes(self, items: Iterable[tuple[Any, Any]] = ()) -> DiskMapping:
        """Store these pairs as a new mapping."""
        notes = DiskMapping(self.db, next(self._mappings))
        notes.update(items)
        return notes

    def close(self) -> None:
        self.db.close()
