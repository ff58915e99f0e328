"""Opening a database and bringing it to this release's schema."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_OWNER_ONLY = 0o600


class UnusableDatabase(Exception):  # noqa: N818
    """One sentence for the host, who can mend it."""


def parse_url(database_url: str) -> URL:
    try:
        url = make_url(database_url)
        return url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        # The URL stays out of the message, since it may hold a password.
        raise UnusableDatabase(
            "DATABASE_URL must start with sqlite:/// or postgresql://."
        ) from None


def sqlite_file(url: URL) -> Path | None:
    is_file = url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:")
    return Path(str(url.database)) if is_file else None


def create_engine(database_url: str) -> AsyncEngine:
    url = parse_url(database_url)
    engine = create_async_engine(url, hide_parameters=True)
    if url.get_backend_name() == "sqlite":
        event.listen(engine.sync_engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: Any, _record: object) -> None:
    with closing(connection.cursor()) as cursor:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            cursor.execute(f"PRAGMA {pragma}")


def create_private(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(_OWNER_ONLY)


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent copy, even while the bot is writing."""
    create_private(target)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)


async def migrate(engine: AsyncEngine) -> None:
    if path := sqlite_file(engine.url):
        create_private(path)
    async with engine.begin() as connection:
        await connection.run_sync(_upgrade)


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    current = MigrationContext.configure(connection).get_current_revision()
    if current == known[0]:
        return
    if current is not None and current not in known:
        raise UnusableDatabase("The database is from a newer Jumpzone. Upgrade this one to use it.")
    if path := sqlite_file(connection.engine.url):
        if current is not None:
            copy_sqlite(path, path.with_name(f"{path.name}-before-{known[0]}"))
        # Python's driver opens no transaction for schema changes, and half of one is no use.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    command.upgrade(config, "head")
