"""SQLite databases as files. Everything here blocks."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rules.store.errors import UnusableDatabase

OWNER_ONLY = 0o600
_SIDE_FILES = ("-wal", "-shm", "-journal")


def create_private(path: Path) -> None:
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(OWNER_ONLY)


def _parts(path: Path) -> list[Path]:
    return [path, *(Path(f"{path}{suffix}") for suffix in _SIDE_FILES)]


def remove(path: Path) -> None:
    for part in _parts(path):
        part.unlink(missing_ok=True)


def rename(path: Path, new_path: Path) -> None:
    """A write-ahead log goes with its database, or it would be replayed into the next one."""
    for part, new_part in zip(_parts(path), _parts(new_path), strict=True):
        if part.exists():
            part.replace(new_part)


@contextmanager
def _opened(path: Path, *, timeout: float = 5) -> Iterator[sqlite3.Connection]:
    if not path.is_file():  # Connecting would make one.
        raise UnusableDatabase(f"There is no database at {path}.")
    try:
        with closing(sqlite3.connect(path, timeout=timeout)) as connection:
            yield connection
    except sqlite3.Error as error:
        raise UnusableDatabase(f"{path} cannot be used: {error}.") from error


def copy(source: Path, target: Path) -> None:
    """A consistent copy, even while the bot is writing."""
    with _opened(source) as live:
        create_private(target)
        with closing(sqlite3.connect(target)) as duplicate:
            live.backup(duplicate)


def require_intact(path: Path) -> None:
    with _opened(path) as connection:
        if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise UnusableDatabase(f"{path} is damaged.")


def require_idle(path: Path) -> None:
    """In WAL mode, a connection holds a shared lock on the file for as long as it is open."""
    with _opened(path, timeout=0) as connection:
        try:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.Error as error:  # Any other fault is damage, and no sign of a user.
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise UnusableDatabase(f"{path} is in use: stop the bot first.") from None
