"""Reaching SQLite. A whole transaction runs in a thread, so it waits for the event loop once."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, event
from sqlalchemy.dialects import sqlite

from rules.store.database import schema, sqlite_files
from rules.store.database.urls import sqlite_file

T = TypeVar("T")
_READERS = 2


def _create_engine(url: URL, **options: Any) -> Engine:
    engine = create_engine(
        url, hide_parameters=True, connect_args={"check_same_thread": False}, **options
    )
    event.listen(engine, "connect", _configure)
    return engine


def _configure(connection: Any, _record: object) -> None:
    with closing(connection.cursor()) as cursor:
        # Without secure_delete, an erased id would linger in the file's free space.
        for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            cursor.execute(f"PRAGMA {pragma}")


class Sqlite:
    begin_snapshot = "BEGIN"
    insert = staticmethod(sqlite.insert)

    def __init__(self, url: URL) -> None:
        self._file = sqlite_file(url)
        # SQLite takes one writer. Queueing for one thread is fairer than its busy-waiting.
        self._writer = ThreadPoolExecutor(1, "writing")
        self._write_engine = _create_engine(url, poolclass=StaticPool)
        # A database in memory has only the one connection, so readers queue with the writers.
        self._readers = ThreadPoolExecutor(_READERS, "reading") if self._file else self._writer
        self.engine = _create_engine(url) if self._file else self._write_engine

    async def read(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self.engine.connect() as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._readers, run)

    async def write(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self._write_engine.begin() as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._writer, run)

    async def upgrade(self) -> None:
        if self._file:
            sqlite_files.create_private(self._file)
        await self.write(schema.upgrade)

    async def close(self) -> None:
        """After the writes that are waiting."""
        for engine in (self.engine, self._write_engine):
            await asyncio.get_running_loop().run_in_executor(self._writer, engine.dispose)
