import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import create_engine, inspect, text

from rules.store.database import schema
from rules.store.database.tables import metadata
from rules.store.database.urls import url_of
from rules.store.errors import UnusableDatabase
from rules.store.store import Store
from tests.store.playing import begin, every_row, referee_of

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{newest}"

def upgrade():
    op.create_table("novelty", sa.Column("id", sa.Integer, primary_key=True))
    {then}
"""


@pytest.fixture
def release_next(tmp_path, monkeypatch):
    def release(then="pass"):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        script = NEXT_MIGRATION.format(newest=schema.revisions()[0], then=then)
        (folder / "versions" / "next.py").write_text(script)
        monkeypatch.setattr(schema, "MIGRATIONS", str(folder))

    return release


async def table_names(store):
    return await store.snapshot(lambda sync: set(inspect(sync).get_table_names()))


async def test_the_migrations_make_the_tables_that_the_code_describes(store):
    differences = await store.snapshot(
        lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
    )
    assert differences == []


async def test_they_match_in_what_alembic_does_not_compare(tmp_path):
    """Primary keys, partial indexes and AUTOINCREMENT."""

    def definitions(name):
        with closing(sqlite3.connect(tmp_path / name)) as database:
            rows = database.execute(
                "SELECT name, sql FROM sqlite_master WHERE tbl_name != 'alembic_version'"
            )
            return {name: sorted((sql or "").replace(",", " ").split()) for name, sql in rows}

    async with Store(url_of(tmp_path / "migrated.db")) as store:
        await store.open()
    metadata.create_all(engine := create_engine(url_of(tmp_path / "described.db")))
    engine.dispose()
    assert definitions("migrated.db") == definitions("described.db")


async def test_a_sqlite_file_is_backed_up_before_it_is_migrated(sqlite_url, release_next):
    async with Store(sqlite_url) as store:
        await store.open()
        await begin(referee_of(store))
        await store.open()
        assert not list(store.file.parent.glob("*-before-*"))
        old_revision, rows = await store.revision(), await every_row(store)
        release_next(then='op.execute("DELETE FROM journal")')
        await store.open()
        assert await store.revision() == "next"
    backup = store.file.with_name("jumpzone.db-before-next")
    assert backup.stat().st_mode & 0o777 == 0o600
    async with Store(url_of(backup)) as old:
        assert (await old.revision(), await every_row(old)) == (old_revision, rows)


async def test_a_migration_that_fails_changes_nothing(store, release_next):
    before = await store.revision(), await table_names(store)
    release_next(then='op.execute("DELETE FROM no_such_table")')
    with pytest.raises(UnusableDatabase, match="no_such_table"):
        await store.open()
    assert (await store.revision(), await table_names(store)) == before


async def test_a_newer_database_is_refused(store):
    await store.write(text("UPDATE alembic_version SET version_num = 'future'"))
    with pytest.raises(UnusableDatabase, match="newer Jumpzone"):
        await store.open()
