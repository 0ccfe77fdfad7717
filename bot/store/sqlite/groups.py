"""Group commit: several guilds' transactions go under one commit, and so share its wait for the disk."""

import sqlite3
from contextlib import closing
from typing import Any

from sqlalchemy import URL, Connection
from sqlalchemy.exc import OperationalError

from bot.store.kept_sessions import KeptSessions
from bot.store.row_cache import WritingSession
from bot.store.sqlite.engines import sqlite_engine
from bot.store.transactions import TRY_FOR_MS, T, Work

# How long an erasure waits for readers, before it leaves the write-ahead log to be emptied later.
SCRUB_PATIENCE_MS = 100


class Locked(OSError):
    """Another process holds the write lock, so nothing has been begun."""


class CommitGroup:
    """Runs several guilds' work on the one writing connection, under a single commit.

    It is for one thread. Begin it, run each guild's work, and commit or abandon it.

    Each piece of work has a savepoint, so a refusal or a fault takes back only its own changes. A guild keeps its
    session, and so its rows, for its next write, unless its work fails or anyone else writes to the database.
    """

    def __init__(self, url: URL) -> None:
        self._engine = sqlite_engine(url, 1, "BEGIN IMMEDIATE", wait_ms=TRY_FOR_MS)
        self._opened: Connection | None = None
        self._kept = KeptSessions()
        self._version = 0
        self._has_erased = self._log_holds_erased_text = False

    @property
    def _connection(self) -> Connection:
        self._opened = self._opened or self._engine.connect()
        return self._opened

    @property
    def _driver(self) -> Any:
        return self._connection.connection.driver_connection

    def begin(self) -> None:
        try:
            self._connection.begin()
        except OperationalError as error:
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
                raise Locked from error
            raise
        # This moves whenever another connection commits, such as the command line's.
        version = self._connection.exec_driver_sql("PRAGMA data_version").scalar_one()
        if version != self._version:
            self._version = version
            self._kept.forget_all()

    def run(self, guild_id: int, work: Work[T]) -> T:
        session = self._kept.take(guild_id) or self._new_session()
        try:
            session.begin()
            result = work(session)
            session.commit()
        except BaseException:
            session.close()
            raise
        self._has_erased |= session.info.get("scrub", False)
        self._kept.keep(guild_id, session)
        return result

    def _new_session(self) -> WritingSession:
        return WritingSession(self._connection, expire_on_commit=False, join_transaction_mode="create_savepoint")

    @property
    def is_whole(self) -> bool:
        """Whether the transaction is still open. A full or failing disk makes SQLite take back the whole of it."""
        return not self._connection.invalidated and self._driver.in_transaction

    def commit(self) -> None:
        self._connection.commit()
        if self._has_erased or self._log_holds_erased_text:
            patience_ms = SCRUB_PATIENCE_MS if self._has_erased else 0
            self._log_holds_erased_text = not self._empty_the_log(patience_ms)
            self._has_erased = False

    def _empty_the_log(self, patience_ms: int) -> bool:
        """Truncate the write-ahead log, and say whether that worked.

        It fails while another connection reads. It is then tried after each later write, so that none has to wait.
        """
        with closing(self._driver.cursor()) as cursor:
            cursor.execute(f"PRAGMA busy_timeout={patience_ms}")
            try:
                [(was_busy, _, _)] = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
                return not was_busy
            except sqlite3.OperationalError:
                # What was committed stands, and must not be reported as a failure.
                return False
            finally:
                cursor.execute(f"PRAGMA busy_timeout={TRY_FOR_MS}")

    def abandon(self) -> None:
        """Take back whatever has not been committed, and start afresh with the next group."""
        self._kept.forget_all()
        if self._opened:
            self._opened.invalidate()
            self._opened.close()
            self._opened = None

    def close(self) -> None:
        self.abandon()
        self._engine.dispose()
