"""Transactions, the same on SQLite and PostgreSQL. Each is a plain function of a connection."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self, TypeVar

from sqlalchemy import URL, Connection, Executable, Insert, Row, Table
from sqlalchemy.exc import DBAPIError, IntegrityError

from rules.store.database import schema
from rules.store.database.sqlite import Sqlite
from rules.store.database.urls import parse_url, sqlite_file
from rules.store.errors import Conflict, UnusableDatabase, cause_of
from rules.threads import on_the_loop

if TYPE_CHECKING:
    from rules.store.database.postgres import Postgres

T = TypeVar("T")
Values = Mapping[str, Any]


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turn a fault of the disk, the network or the database into a sentence."""
    try:
        yield
    except (DBAPIError, OSError) as error:
        raise UnusableDatabase(f"{failure}: {cause_of(error)}.") from error


def _postgres(url: URL) -> "Postgres":
    from rules.store.database.postgres import Postgres

    return Postgres(url)


class Database:
    def __init__(self, database_url: str | URL) -> None:
        self.url = parse_url(database_url) if isinstance(database_url, str) else database_url
        self.file = sqlite_file(self.url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._backend = Sqlite(self.url) if self.is_sqlite else _postgres(self.url)
        self.engine = self._backend.engine

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def open(self) -> None:
        """Create the database, or bring it up to date."""
        with explained("The database cannot be opened"):
            await self._backend.upgrade()

    async def close(self) -> None:
        await self._backend.close()

    async def revision(self) -> str | None:
        """Which migration it has reached. This changes nothing, and makes no file."""
        if self.file and not self.file.exists():
            return None
        with explained("The database cannot be opened"):
            return await self.snapshot(schema.revision_of)

    async def require_used(self) -> None:
        if await self.revision() is None:
            where = self.file or "DATABASE_URL"
            raise UnusableDatabase(f"There is no database at {where} that the bot has used.")

    async def transaction(self, work: Callable[[Connection], T]) -> T:
        try:
            return await self._backend.write(work)
        except IntegrityError as error:
            raise Conflict from error

    async def write(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> None:
        await self.transaction(lambda connection: connection.execute(statement, values).close())

    async def snapshot(self, work: Callable[[Connection], T]) -> T:
        """Reads that all see the same commit."""

        def begin(connection: Connection) -> T:
            connection.exec_driver_sql(self._backend.begin_snapshot)
            return work(connection)

        return await self._backend.read(begin)

    @on_the_loop
    async def read(self, query: Executable, **values: Any) -> Sequence[Row[*tuple[Any, ...]]]:
        return await self._backend.read(lambda connection: connection.execute(query, values).all())

    def upsert(self, table: Table, *columns: str) -> Insert:
        """An insert that, where the row exists, changes these columns instead."""
        put = self._backend.insert(table)
        return put.on_conflict_do_update(
            index_elements=table.primary_key, set_={name: put.excluded[name] for name in columns}
        )
