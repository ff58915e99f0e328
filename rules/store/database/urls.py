"""What DATABASE_URL means."""

from pathlib import Path
from urllib.parse import quote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from rules.store.errors import UnusableDatabase

_DRIVERS = {
    "sqlite": "sqlite+pysqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


def parse_url(database_url: str) -> URL:
    try:
        url = make_url(database_url.strip())
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        # The URL stays out of the message, since it may hold a password.
        raise UnusableDatabase(
            "DATABASE_URL must look like sqlite:///file or postgresql://user:password@host/name."
        ) from None
    if "@" in (url.host or ""):  # Or the rest of the password would be shown as the host.
        raise UnusableDatabase("In DATABASE_URL, write each @ in the password as %40.")
    return url


def sqlite_file(url: URL) -> Path | None:
    is_file = url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:")
    return Path(str(url.database)) if is_file else None


def url_of(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def passwords_in(url: URL) -> list[str]:
    """Each as it is sent, and as a URL spells it."""
    query = url.normalized_query
    given = filter(None, (url.password, *query.get("password", ()), *query.get("sslpassword", ())))
    return [spelling for password in given for spelling in (password, quote(password, safe=""))]
