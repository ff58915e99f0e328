"""What DATABASE_URL means."""

from pathlib import Path
from urllib.parse import quote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from rules.store.errors import UnusableDatabase

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_ASYNCPG_OPTIONS = {"host", "passfile", "password", "port", "ssl", "target_session_attrs", "user"}


def parse_url(database_url: str) -> URL:
    try:
        url = make_url(database_url)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        # The URL stays out of the message, since it may hold a password.
        raise UnusableDatabase(
            "DATABASE_URL must look like sqlite:///file or postgresql://user:password@host/name."
        ) from None
    return _for_asyncpg(url) if url.get_backend_name() == "postgresql" else url


def _for_asyncpg(url: URL) -> URL:
    if "@" in (url.host or ""):  # Or the rest of the password would be shown as the host.
        raise UnusableDatabase("In DATABASE_URL, write each @ in the password as %40.")
    # Hosting providers hand out libpq's name for it, and asyncpg has its own.
    options = {"ssl" if name == "sslmode" else name: each for name, each in url.query.items()}
    if unknown := options.keys() - _ASYNCPG_OPTIONS:
        raise UnusableDatabase(f"Take {min(unknown)} out of DATABASE_URL: it is not supported.")
    return url.set(query=options)


def sqlite_file(url: URL) -> Path | None:
    is_file = url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:")
    return Path(str(url.database)) if is_file else None


def url_of(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def passwords_in(url: URL) -> list[str]:
    """Each as it is sent, and as a URL spells it."""
    given = filter(None, (url.password, *url.normalized_query.get("password", ())))
    return [spelling for password in given for spelling in (password, quote(password, safe=""))]
