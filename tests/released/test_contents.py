"""The frozen files hold something of everything that their release could store."""

import json
import sqlite3
from contextlib import closing

import pytest

# These belong to one installation, and an export leaves them out.
NOT_EXPORTED = {"alembic_version", "campaigns", "facts", "notices", "uploaded_charts", "uploaded_reports"}
# So do these, which are about one server's threads and messages.
NOT_EXPORTED |= {"private_threads", "refused_actions"}


@pytest.fixture
def database(release, tmp_path):
    with closing(sqlite3.connect(release.database(tmp_path))) as opened:
        yield opened


def but_the_index(tables):
    """The search index is made from the journal, so its tables may be empty and are never exported."""
    return {name for name in tables if not name.startswith("search_")}


def journaled_kinds(database):
    return {json.loads(event)["kind"] for (event,) in database.execute("SELECT event FROM events")}


def test_the_database_has_a_row_in_every_table(release, database):
    manifest = release.manifest
    tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert sorted(tables) == manifest["tables"]
    empty = [name for name in but_the_index(tables) if not database.execute(f"SELECT 1 FROM {name}").fetchone()]
    assert empty == []
    assert database.execute("SELECT version_num FROM alembic_version").fetchall() == [(manifest["revision"],)]


def test_the_database_has_every_kind_of_event(release, database):
    manifest = release.manifest
    posted = {each["kind"] for (shown,) in database.execute("SELECT shown FROM notices") for each in json.loads(shown)}
    assert journaled_kinds(database) | posted == set(manifest["kinds"]) - set(manifest["never_stored"])


def test_the_exports_have_every_table_and_kind_that_travels(release, database):
    manifest = release.manifest
    exports = [json.loads(release.export(system)) for system in manifest["games"]]
    assert {f"format_{each['version']}" for each in exports} == {release.folder.name}
    filled = {name for each in exports for name, rows in each["rows"].items() if rows}
    assert filled | {"entries", "events"} == but_the_index(manifest["tables"]) - NOT_EXPORTED
    kinds = {told["event"]["kind"] for each in exports for entry in each["journal"] for told in entry["events"]}
    assert kinds == journaled_kinds(database)


def test_the_marked_words_and_both_sorts_of_undo_are_there(release, system, game, database):
    rows = [database.execute(f"SELECT * FROM {name}").fetchall() for name in but_the_index(release.manifest["tables"])]
    export, dump = release.export(system).decode(), repr(rows)
    assert [word for words in game["words"].values() for word in words if word not in export or word not in dump] == []
    undone = [entry for entry in json.loads(export)["journal"] if entry["undone_by"]]
    assert {bool(entry["undid"]) for entry in undone} == {True, False}
