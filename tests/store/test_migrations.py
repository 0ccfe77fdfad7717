import shutil
from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text
from sqlalchemy.exc import DBAPIError

from bot.store import migrate
from bot.store.database import Database
from bot.store.history.search_index import is_not_index_table
from bot.store.tables import metadata
from rules.errors import Refusal

NOW = datetime(2027, 3, 1, tzinfo=UTC)
HEAD = ScriptDirectory.from_config(migrate.config()).get_current_head()
FAILS_HALFWAY = f"""
from alembic import op

revision, down_revision = "next", "{HEAD}"

def upgrade():
    op.execute("CREATE TABLE half_done (id INTEGER)")
    op.execute("DELETE FROM facts")
    op.execute("SELECT * FROM no_such_table")
"""


@pytest.fixture
async def database(database_url):
    opened = Database(database_url)
    yield opened
    await opened.close()


@pytest.fixture
def failing_scripts(tmp_path):
    scripts = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
    (scripts / "versions" / "next.py").write_text(FAILS_HALFWAY)
    return scripts


def contents(session):
    tables = inspect(session.connection()).get_table_names()
    return {name: session.execute(text(f"SELECT * FROM {name}")).all() for name in tables}


async def test_the_migrations_build_what_the_models_describe(database):
    await migrate.upgrade(database.url, NOW)

    def differences(session):
        context = MigrationContext.configure(session.connection(), opts={"include_name": is_not_index_table})
        return compare_metadata(context, metadata)

    assert await database.read(differences) == []


async def test_a_failed_upgrade_leaves_everything_as_it_was(database, failing_scripts):
    await migrate.upgrade(database.url, NOW)
    await database.write(0, lambda db: db.execute(text("INSERT INTO facts VALUES ('kept', 'yes')")))
    before = await database.read(contents)
    with pytest.raises(DBAPIError, match="no_such_table"):
        await migrate.upgrade(database.url, NOW, scripts=failing_scripts)
    assert await database.read(contents) == before


async def test_a_failed_first_start_leaves_no_tables(database, failing_scripts):
    with pytest.raises(DBAPIError, match="no_such_table"):
        await migrate.upgrade(database.url, NOW, scripts=failing_scripts)
    assert await database.read(contents) == {}


async def test_a_database_from_a_newer_release_is_refused_untouched(database):
    await migrate.upgrade(database.url, NOW)
    await database.write(0, lambda db: db.execute(text("UPDATE alembic_version SET version_num = 'future'")))
    before = await database.read(contents)
    with pytest.raises(Refusal, match="newer release"):
        await migrate.upgrade(database.url, NOW)
    assert await database.read(contents) == before
