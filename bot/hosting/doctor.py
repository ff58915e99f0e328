"""`jumpzone doctor`: what stands between this machine and a working bot. It changes nothing."""

import asyncio
import os
import stat
from collections.abc import AsyncIterator, Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import discord

from bot.app import PERMISSIONS, invite_link, require_own_database
from bot.delivery.access import lacking
from bot.hosting.backups import dailies
from bot.hosting.faults import sentence_for
from bot.hosting.settings import Settings
from rules.store.database import schema, sqlite_files
from rules.store.errors import UnusableDatabase
from rules.store.records import Home
from rules.store.store import Store
from rules.wording import count, listed

# Each takes a few requests, and Discord bans an address for too many that fail.
MOST_CHANNELS_CHECKED = 100


class Verdict(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "FAIL"


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:<6}{self.subject:<13}{self.text}"


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    shard = settings.shard
    yield Finding(Verdict.OK, "settings", f"Shard {shard.id} of {shard.of}.")
    records = _Records(None, [])
    try:
        async with settings.store() as store:
            records = await _read_records(store)
            for finding in _database(store, records):
                yield finding
    except UnusableDatabase as error:
        yield Finding(Verdict.FAIL, "database", str(error))
    else:
        yield _backups(settings)
    subject = "token"
    try:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(settings.token)
            yield _token(client, records.application)
            subject = "permissions"
            async for finding in permissions(client, records.homes):
                yield finding
    except Exception as error:
        if (sentence := sentence_for(error)) is None:
            raise
        yield Finding(Verdict.FAIL, subject, sentence)


class _Records(NamedTuple):
    application: str | None
    homes: list[Home]
    is_current: bool = False


async def _read_records(store: Store) -> _Records:
    if store.file and store.file.exists():
        await asyncio.to_thread(sqlite_files.require_intact, store.file)
    if await store.revision() != schema.revisions()[0]:
        return _Records(None, [])
    homes = await store.in_play()
    return _Records(await store.fact("application"), list(homes.values()), is_current=True)


def _database(store: Store, records: _Records) -> Iterator[Finding]:
    url, file = store.url, store.file
    name = file.resolve() if file else url.set(url.get_backend_name(), query={})
    if file and not _is_writable(file):
        yield Finding(Verdict.FAIL, "database", f"{name} cannot be written by this user.")
    elif records.is_current:
        playing = count(len(records.homes), "campaign")
        yield Finding(Verdict.OK, "database", f"{name} has {playing} in play.")
    else:
        yield Finding(Verdict.OK, "database", f"{name} will be set up when the bot starts.")
    if file and _is_exposed(file):
        yield Finding(Verdict.WARN, "database", f"Other users can read it: chmod 600 {name}")


def _is_writable(path: Path) -> bool:
    """Whether it can be changed or, if it is not there yet, made."""
    path = path.resolve()
    nearest = next(each for each in (path, *path.parents) if each.exists())
    return os.access(nearest, os.W_OK) and (nearest == path or nearest.is_dir())


def _is_exposed(file: Path) -> bool:
    others = stat.S_IRWXG | stat.S_IRWXO
    return os.name == "posix" and file.exists() and bool(file.stat().st_mode & others)


def _backups(settings: Settings) -> Finding:
    folder = settings.backup_folder.resolve()
    if not settings.backups_kept:
        return Finding(Verdict.WARN, "backups", "BACKUPS_KEPT is 0, so none are made.")
    if not settings.makes_daily_backups:
        return Finding(Verdict.OK, "backups", "Shard 0 makes them.")
    if folder.is_file() or not _is_writable(folder):
        return Finding(Verdict.FAIL, "backups", f"{folder} is not a folder that can be written.")
    if made := dailies(folder):
        return Finding(Verdict.OK, "backups", f"The newest is {made[-1]}.")
    return Finding(Verdict.OK, "backups", f"The first goes to {folder} when the bot starts.")


def _token(client: discord.Client, bound: str | None) -> Finding:
    require_own_database(client, bound)
    if client.application and client.application.interactions_endpoint_url:
        text = "Commands go to the application's Interactions Endpoint URL: clear it in the portal."
        return Finding(Verdict.FAIL, "token", text)
    return Finding(Verdict.OK, "token", f"It is {client.user}'s. Invite it: {invite_link(client)}")


async def permissions(client: discord.Client, homes: list[Home]) -> AsyncIterator[Finding]:
    """One server's choices are no failure of the installation, so these only warn."""
    checked, sound = homes[-MOST_CHANNELS_CHECKED:], 0
    for home in checked:
        if problem := await _channel_problem(client, home):
            text = f"Channel {home.channel} of server {home.guild}: {problem}."
            yield Finding(Verdict.WARN, "permissions", text)
        else:
            sound += 1
    text = f"Complete in {sound} of {count(len(checked), 'campaign channel')}."
    yield Finding(Verdict.OK, "permissions", text if checked else "No campaign channel to check.")


async def _channel_problem(client: discord.Client, home: Home) -> str | None:
    assert client.user, "the client has logged in"
    try:
        guild = await client.fetch_guild(home.guild)
        member = await guild.fetch_member(client.user.id)
        channel = await guild.fetch_channel(home.channel)
        if isinstance(channel, discord.Thread):  # It has its parent's permissions.
            channel = await guild.fetch_channel(channel.parent_id)
    except (discord.NotFound, discord.Forbidden):
        return "it is gone, or hidden from the bot"
    names = lacking(PERMISSIONS, channel.permissions_for(member))
    return f"the bot lacks {listed(names)}" if names else None
