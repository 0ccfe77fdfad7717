"""Lists and mappings that are kept on disk, for an export that is too long to hold while it is read."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any


def _load(data: bytes) -> Any:
    return pickle.loads(data)  # noqa: S301 - only what this process has just written


@dataclass(frozen=True)
class Kept:
    """A list that can be read any number of times. Each reading gives fresh copies."""

    _spool: "Spool"
    _first: int
    _length: int

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        for place, data in self._stored():
            yield (item := _load(data))
            if self._spool.is_editing:
                self._spool.db.execute("UPDATE items SET data = ? WHERE rowid = ?", (pickle.dumps(item), place))

    def _stored(self) -> Iterator[tuple[int, bytes]]:
        wanted = "SELECT rowid, data FROM items WHERE rowid >= ? AND rowid < ? ORDER BY rowid"
        return self._spool.db.execute(wanted, (self._first, self._first + self._length))

    def batches(self, size: int) -> Iterator[list[Any]]:
        """Each is of about this many bytes."""
        batch, filled = [], 0
        for _, data in self._stored():
            batch.append(_load(data))
            filled += len(data)
            if filled >= size:
                yield batch
                batch, filled = [], 0
        if batch:
            yield batch


class Notes(MutableMapping[Any, Any]):
    """Keys are told apart by their `repr`, since they may come from a file that has not been checked yet."""

    def __init__(self, db: sqlite3.Connection, number: int) -> None:
        self._db, self._number = db, number

    def __getitem__(self, key: Any) -> Any:
        wanted = "SELECT data FROM notes WHERE mapping = ? AND key = ?"
        if found := self._db.execute(wanted, (self._number, repr(key))).fetchone():
            return _load(found[0])[1]
        raise KeyError(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._db.execute("REPLACE INTO notes VALUES (?, ?, ?)", (self._number, repr(key), pickle.dumps((key, value))))

    def __delitem__(self, key: Any) -> None:
        if not self._db.execute("DELETE FROM notes WHERE mapping = ? AND key = ?", (self._number, repr(key))).rowcount:
            raise KeyError(key)

    def __iter__(self) -> Iterator[Any]:
        wanted = "SELECT data FROM notes WHERE mapping = ? ORDER BY rowid"
        return (_load(data)[0] for (data,) in self._db.execute(wanted, (self._number,)))

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM notes WHERE mapping = ?", (self._number,)).fetchone()[0])


class Spool:
    """SQLite's own temporary database, which has no name and so goes with the process however that ends."""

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
        """Meanwhile, whatever is done to an item of a list before the next is asked for is saved."""
        self.is_editing = True
        try:
            yield
        finally:
            self.is_editing = False

    def keep(self, items: Iterable[Any]) -> Kept:
        first, length = next(self._lists) << 32, 0
        for item in items:
            self.db.execute("INSERT INTO items (rowid, data) VALUES (?, ?)", (first + length, pickle.dumps(item)))
            length += 1
        return Kept(self, first, length)

    def notes(self, items: Iterable[tuple[Any, Any]] = ()) -> Notes:
        notes = Notes(self.db, next(self._mappings))
        notes.update(items)
        return notes

    def close(self) -> None:
        self.db.close()
