"""Reaching PostgreSQL as hosts offer it: by their URLs, behind poolers, and not always up."""

import os
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar
from urllib.parse import urlencode

from sqlalchemy import URL, Connection, event, exc
from sqlalchemy.dialects import postgresql
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from rules.store.database import schema
from rules.store.errors import DatabaseDown, UnconfirmedCommit, UnusableDatabase, cause_of

T = TypeVar("T")
PATIENCE = 10.0  # Seconds, for a connection and for each statement.

_ADDRESS = {"host", "password", "port", "user"}  # SQLAlchemy reads these, and asyncpg the next.
_FILES = {"sslcert", "sslcrl", "sslkey", "sslrootcert"}
_FOR_ASYNCPG = _FILES | {
    *("application_name", "options", "passfile", "target_session_attrs"),
    *("sslmode", "sslnegotiation", "sslpassword", "ssl_min_protocol_version"),
}
# These tune other clients' pools and sockets, or only label the URL.
_FOR_OTHER_CLIENTS = {
    *("connection_limit", "pgbouncer", "pool_mode", "pool_timeout", "statement_cache_size"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval"),
    *("supa", "uselibpqcompat", "workaround"),
}
_ALREADY_SO = {("schema", "public"), ("gssencmode", "disable"), ("gssencmode", "prefer")}
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable"}
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
# A broken connection, a server that is stopping or starting, and one that has no room.
_OUTAGE_CODES = ("08", "57P01", "57P02", "57P03", "53300")


class Postgres:
    begin_snapshot = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
    insert = staticmethod(postgresql.insert)

    def __init__(self, url: URL) -> None:
        self._url, self._pool = url, _create_engine(url)
        self.engine = self._pool.sync_engine

    async def read(self, work: Callable[[Connection], T]) -> T:
        with _naming_outages():
            async with self._pool.connect() as connection:
                return await connection.run_sync(work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        is_committing = False
        try:
            with _naming_outages():
                async with self._pool.begin() as connection:
                    result = await connection.run_sync(work)
                    is_committing = True
                    return result
        except DatabaseDown as error:
            if is_committing:
                raise UnconfirmedCommit(error.cause) from error
            raise

    async def upgrade(self) -> None:
        """A migration, or the wait for another shard's, may outlast the usual timeout."""
        if await self.read(schema.revision_of) == schema.revisions()[0]:
            return
        engine = _create_engine(self._url, is_patient=True)
        try:
            with _naming_outages():
                async with engine.begin() as connection:
                    await connection.run_sync(schema.upgrade)
        finally:
            await engine.dispose()

    async def close(self) -> None:
        await self._pool.dispose()


def _create_engine(url: URL, *, is_patient: bool = False) -> AsyncEngine:
    """A patient one lets a statement take as long as it likes."""
    arguments = connect_arguments(url) | {
        "command_timeout": None if is_patient else PATIENCE,
        # Statements then have no names, which a transaction pooler would mix up between clients.
        "statement_cache_size": 0,
    }
    try:
        engine = create_async_engine(
            url.difference_update_query(url.query.keys() - _ADDRESS),
            connect_args=arguments,
            hide_parameters=True,
            pool_pre_ping=True,  # It replaces connections that a restart of the server has dropped.
            pool_timeout=PATIENCE,
        )
    except ModuleNotFoundError:
        raise UnusableDatabase(
            "PostgreSQL needs the postgres extra: in Jumpzone's folder, "
            "run pip install '.[postgres]' or uv sync --extra postgres."
        ) from None
    event.listen(engine.sync_engine, "invalidate", _hang_up)
    return engine


def _hang_up(connection: Any, *_: object) -> None:
    """Or asyncpg would ask a frozen server to cancel, which can crash Debian 12's PgBouncer."""
    connection.driver_connection.terminate()


def connect_arguments(url: URL) -> dict[str, Any]:
    """A URL's options, as asyncpg takes them."""
    options = {
        "sslmode" if name == "ssl" else name: values[-1]
        for name, values in url.normalized_query.items()
        if name not in _ADDRESS | _FOR_OTHER_CLIENTS and (name, values[-1]) not in _ALREADY_SO
    }
    if mode := options.get("sslmode"):
        options["sslmode"] = _SSL_MODES.get(mode, mode)
    # asyncpg cannot bind the channel. Checking the certificate keeps out the same impostor.
    if options.pop("channel_binding", None) == "require" and url.host not in _THIS_MACHINE:
        options["sslmode"] = "verify-full"
    seconds = options.pop("connect_timeout", "0")
    if not seconds.isdecimal():
        raise UnusableDatabase("In DATABASE_URL, connect_timeout must be a number of seconds.")
    arguments: dict[str, Any] = {"timeout": int(seconds) or PATIENCE}
    if _trusts_the_system(options):
        options.pop("sslrootcert", None)
        arguments["ssl"] = True
    if unknown := options.keys() - _FOR_ASYNCPG:
        raise UnusableDatabase(f"Take {min(unknown)} out of DATABASE_URL: it is not supported.")
    for name in sorted(options.keys() & _FILES):
        if not os.access(options[name], os.R_OK):
            raise UnusableDatabase(f"The {name} in DATABASE_URL, {options[name]}, cannot be read.")
    return arguments | {"dsn": f"postgresql://?{urlencode(options)}"}


def _trusts_the_system(options: dict[str, str]) -> bool:
    """With no authority of the host's choosing, a certificate is checked as a browser would."""
    if "sslcert" in options:  # asyncpg sends a client's certificate only with a file to trust.
        return False
    if root := options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT"):
        return root == "system"
    own_root = os.path.expanduser("~/.postgresql/root.crt")  # noqa: PTH111 - there may be no home
    return options.get("sslmode") == "verify-full" and not os.access(own_root, os.R_OK)


@contextmanager
def _naming_outages() -> Iterator[None]:
    """Tell a server that is away from one that objects to what it was asked."""
    try:
        yield
    except ssl.SSLCertVerificationError as error:
        raise UnusableDatabase(
            f"The database's certificate cannot be verified ({error.verify_message.rstrip('.')}): "
            "give the file of the authority that signed it as sslrootcert in DATABASE_URL."
        ) from error
    except (TimeoutError, exc.TimeoutError) as error:
        raise DatabaseDown("it does not answer") from error
    except ConnectionRefusedError as error:
        raise DatabaseDown("it is stopped, or is not at that address") from error
    except ssl.SSLError:
        raise
    except OSError as error:
        raise DatabaseDown(cause_of(error)) from error
    except exc.DBAPIError as error:
        code = getattr(error.orig, "sqlstate", None) or ""
        if error.connection_invalidated or code.startswith(_OUTAGE_CODES):
            raise DatabaseDown(cause_of(error)) from error
        raise
