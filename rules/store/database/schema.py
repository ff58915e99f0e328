"""Bringing a database to this release's tables."""

from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select
from sqlalchemy.exc import OperationalError

from rules.store.database import sqlite_files
from rules.store.database.urls import sqlite_file
from rules.store.errors import UnusableDatabase

MIGRATIONS = str(files("migrations"))
_ADVISORY_LOCK = int.from_bytes(b"jumpzone")


def _config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", MIGRATIONS.replace("%", "%%"))
    return config


def revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def revision_of(connection: Connection) -> str | None:
    """None for a database that Jumpzone has never used."""
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in revisions():
        raise UnusableDatabase("The database is from a newer Jumpzone: upgrade this one to use it.")
    return current


def _use_write_ahead_log(connection: Connection) -> None:
    """The switch does not wait for another writer, as a transaction does. It fails at once."""
    try:
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    except OperationalError:
        for statement in ("BEGIN IMMEDIATE", "ROLLBACK", "PRAGMA journal_mode=WAL"):
            connection.exec_driver_sql(statement)


def upgrade(connection: Connection) -> None:
    """One transaction, which shards that start together take in turn."""
    if connection.dialect.name == "sqlite":
        revision_of(connection)  # The file remembers its mode, and a newer one must not change.
        _use_write_ahead_log(connection)
        # Python's driver opens no transaction for schema changes, and half of one is no use.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
    current, newest = revision_of(connection), revisions()[0]
    if current not in (None, newest) and (path := sqlite_file(connection.engine.url)):
        sqlite_files.copy(path, path.with_name(f"{path.name}-before-{newest}"))
    if current != newest:
        command.upgrade(_config(connection), "head")
