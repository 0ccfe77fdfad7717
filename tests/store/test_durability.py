"""A SQLite commit reaches the disk itself, on macOS too."""

from sqlalchemy import make_url

from bot.store.sqlite.engines import sqlite_engine

FULL = 2


def test_a_connection_syncs_each_commit_through_the_drives_cache(tmp_path):
    engine = sqlite_engine(make_url(f"sqlite:///{tmp_path / 'turnwright.db'}"), 1, "BEGIN IMMEDIATE")
    with engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == FULL
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    engine.dispose()
