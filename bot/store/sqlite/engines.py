"""Creates SQLite engines, with the settings that make each commit durable."""

from typing import Any

from sqlalchemy import URL, Engine, create_engine, event

from bot.store.transactions import PATIENCE_SECONDS


def tune_sqlite(engine: Engine, begin: str, foreign_keys: bool = True, wait_ms: int = PATIENCE_SECONDS * 1000) -> None:
    """Set each connection's pragmas, and start each transaction with the statement `begin`.

    The driver opens no transaction for a SELECT, which silently loses updates, so we begin them ourselves.
    """

    @event.listens_for(engine, "connect")
    def connect(connection: Any, _: object) -> None:
        connection.isolation_level = None
        cursor = connection.cursor()
        cursor.execute(f"PRAGMA busy_timeout={wait_ms}")
        cursor.execute("PRAGMA journal_mode=WAL")
        cursor.execute("PRAGMA synchronous=FULL")
        # On macOS a plain fsync leaves the commit in the drive's cache. Other systems ignore this.
        cursor.execute("PRAGMA fullfsync=ON")
        cursor.execute("PRAGMA secure_delete=ON")
        cursor.execute(f"PRAGMA foreign_keys={int(foreign_keys)}")
        cursor.close()

    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))


def sqlite_engine(url: URL, connections: int, begin: str, wait_ms: int = PATIENCE_SECONDS * 1000) -> Engine:
    """A blocking engine, for threads. Through aiosqlite each statement would cross between threads several times."""
    plain = url.set(drivername="sqlite")
    engine = create_engine(plain, pool_size=connections, max_overflow=0, pool_use_lifo=True, hide_parameters=True)
    tune_sqlite(engine, begin, wait_ms=wait_ms)
    return engine
