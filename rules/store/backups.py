"""Backups. Each is one SQLite file, whichever kind of database it came from."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkstemp

from sqlalchemy import URL, inspect

from rules.store.database import schema, sqlite_files
from rules.store.database.tables import campaigns, journal, state
from rules.store.database.transactions import Database, explained
from rules.store.database.transfer import transfer
from rules.store.database.urls import url_of
from rules.store.errors import UnusableDatabase

PARTIAL = ".partial"


def stamp(now: datetime) -> str:
    return f"{now:%Y-%m-%d-%H%M%S}"


@contextmanager
def _partial_file(folder: Path) -> Iterator[Path]:
    """An owner-only file, which takes its real name only once it is whole."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    descriptor, name = mkstemp(PARTIAL, "jumpzone-", folder)
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        sqlite_files.remove(Path(name))


async def back_up(database: Database, target: Path) -> None:
    """Safe while the bot is running."""
    if await asyncio.to_thread(target.exists):
        raise UnusableDatabase(f"{target} exists already: choose another name.")
    await database.require_used()
    with explained("The backup cannot be written"), _partial_file(target.parent) as partial:
        if database.file:
            await asyncio.to_thread(sqlite_files.copy, database.file, partial)
        elif await database.revision() != schema.revisions()[0]:
            raise UnusableDatabase("The database is from an older Jumpzone: back it up with that.")
        else:
            # With an event loop of its own, since writing the file blocks.
            await asyncio.to_thread(lambda: asyncio.run(_copy_server(database.url, partial)))
        # A damaged copy must not push a good one out of the rotation.
        await asyncio.to_thread(sqlite_files.require_intact, partial)
        partial.replace(target)


async def _copy_server(url: URL, file: Path) -> None:
    async with Database(url) as server, Database(url_of(file)) as copy:
        await copy.open()
        with copy.engine.begin() as target:
            await server.snapshot(lambda source: transfer(source, target))


@asynccontextmanager
async def _checked_copy(backup: Path, folder: Path) -> AsyncIterator[Path]:
    """A copy that is whole, and that this release can use. The original is left as it is."""
    await asyncio.to_thread(sqlite_files.require_intact, backup)
    with _partial_file(folder) as partial:
        await asyncio.to_thread(sqlite_files.copy, backup, partial)
        async with Database(url_of(partial)) as copy:
            if await copy.revision() is None or not await _has_campaign_tables(copy):
                raise UnusableDatabase(f"{backup} is not a Jumpzone database.")
        yield partial


async def _has_campaign_tables(database: Database) -> bool:
    """Other programs use Alembic too, and number their migrations as these are."""
    names = await database.snapshot(lambda connection: inspect(connection).get_table_names())
    return {campaigns.name, state.name, journal.name} <= set(names)


async def restore_file(backup: Path, file: Path, now: datetime) -> Path | None:
    """Put a backup in a SQLite database's place, and give the new name of what was there."""
    with explained("The backup cannot be restored"):
        async with _checked_copy(backup, file.parent) as copy:
            return await asyncio.to_thread(_swap_in, copy, file, now)


def _swap_in(copy: Path, file: Path, now: datetime) -> Path | None:
    kept = file.with_name(f"{file.name}-replaced-{stamp(now)}") if file.exists() else None
    if kept:
        sqlite_files.require_idle(file)
        if kept.exists():
            raise UnusableDatabase(f"{kept} exists already: try again.")
        sqlite_files.rename(file, kept)
    sqlite_files.remove(file)  # A stray write-ahead log would be replayed into the copy.
    copy.replace(file)
    return kept


async def load_into(database: Database, backup: Path) -> int:
    """Fill an empty database from a file, and give the number of campaigns."""
    # A folder of its own, which also takes away any copy that migrating makes.
    with explained("The campaigns cannot be copied"), TemporaryDirectory() as folder:
        async with _checked_copy(backup, Path(folder)) as file, Database(url_of(file)) as copy:
            await copy.open()
            await database.open()
            with copy.engine.connect() as source:
                return await database.transaction(lambda target: transfer(source, target))
