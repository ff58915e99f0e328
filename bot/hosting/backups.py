"""The daily backup, and its rotation."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date
from pathlib import Path

import discord

from bot.hosting.settings import Settings
from rules.store import backups
from rules.store.database.transactions import Database
from rules.store.errors import UnusableDatabase

log = logging.getLogger(__name__)

CHECK_EVERY = 3600


def dailies(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob("jumpzone-daily-????-??-??.db"))


async def back_up_once_a_day(database: Database, folder: Path, kept: int, today: date) -> None:
    """Named by date, so that no number of restarts in a day pushes an older one out."""
    target = folder / f"jumpzone-daily-{today}.db"
    if target not in dailies(folder):
        await backups.back_up(database, target)
        log.info("Backed up to %s", target)
        await asyncio.to_thread(_rotate, folder, kept)


def _rotate(folder: Path, kept: int) -> None:
    abandoned = folder.glob(f"jumpzone-*{backups.PARTIAL}*")  # By a crash in mid-backup.
    for old in (*dailies(folder)[:-kept], *abandoned):
        old.unlink(missing_ok=True)


async def _keep_backing_up(database: Database, folder: Path, kept: int) -> None:
    while True:
        try:
            await back_up_once_a_day(database, folder, kept, discord.utils.utcnow().date())
        except (UnusableDatabase, OSError) as error:
            log.error("The daily backup failed, and will be tried again in an hour. %s", error)
        await asyncio.sleep(CHECK_EVERY)


@asynccontextmanager
async def daily_backups(database: Database, settings: Settings) -> AsyncIterator[None]:
    """`jumpzone run` starts these, not the bot, so a test or the demo makes none."""
    if not settings.makes_daily_backups:
        yield
        return
    task = asyncio.create_task(
        _keep_backing_up(database, settings.backup_folder, settings.backups_kept)
    )
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
