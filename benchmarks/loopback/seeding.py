"""Filling a database with campaigns: one is made through the service, and the rest are copies."""

import random
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.loopback import payloads
from benchmarks.loopback.launcher import database_file, database_url
from rules.service import lifecycle
from rules.service.actions.base import Order
from rules.service.actions.gm.seats import Seat
from rules.service.caller import Caller
from rules.service.referee import Referee
from rules.store.store import Store

FLEET = "Varro Flotilla"
CAMPAIGNS_A_GUILD = 5
_WEEK = timedelta(weeks=1)
# Each kind of id has a range of its own, and a campaign's number picks from it.
_GUILDS, _CHANNELS, _GMS, _CAPTAINS = (kind * 10**17 for kind in (3, 4, 5, 6))


@dataclass(frozen=True)
class Table:
    """A copy of the example campaign, whose captain commands `FLEET`."""

    campaign: int

    @property
    def guild(self) -> int:
        return _GUILDS + self.campaign // CAMPAIGNS_A_GUILD

    @property
    def channel(self) -> int:
        return _CHANNELS + self.campaign

    @property
    def gm(self) -> payloads.Member:
        return payloads.Member(_GMS + self.campaign, self.guild, self.channel)

    @property
    def captain(self) -> payloads.Member:
        return payloads.Member(_CAPTAINS + self.campaign, self.guild, self.channel)

    @property
    def as_gm(self) -> Caller:
        return Caller(
            user=self.gm.user, guild=self.guild, channel=self.channel, manages_channels=True
        )


async def seed(folder: Path, count: int, reminders_in: timedelta = _WEEK) -> list[Table]:
    tables = [Table(number) for number in range(1, count + 1)]
    first, began = tables[0], datetime.now(UTC) + reminders_in - _WEEK
    store = Store(database_url(folder))
    await store.open()
    referee = Referee(store, random.Random(0), lambda: began)
    await lifecycle.start(referee, first.as_gm, "The Reach", example=True)
    await store.close()
    await prepare(folder, first, [Seat(user=first.captain.user, fleet=FLEET)])
    with closing(sqlite3.connect(database_file(folder))) as database, database:
        _copy_first(database, tables[1:])
    return tables


async def prepare(folder: Path, table: Table, orders: Iterable[Order]) -> None:
    """Give a GM's orders before the bot starts, and leave nothing waiting to be posted."""
    store = Store(database_url(folder))
    await store.open()
    referee = Referee(store, random.Random(0), lambda: datetime.now(UTC))
    for order in orders:
        await referee.act(table.as_gm, order)
    for post in (await referee.outbox(table.campaign)).posts:
        await referee.sessions.mark_posted(table.campaign, post.number)
    await store.close()


def _copy_first(database: sqlite3.Connection, copies: list[Table]) -> None:
    database.execute("CREATE TEMP TABLE copies (copy, copy_guild, copy_channel)")
    database.executemany(
        "INSERT INTO copies VALUES (?, ?, ?)", [(t.campaign, t.guild, t.channel) for t in copies]
    )
    differences = {
        "campaigns": {"id": "copy", "guild": "copy_guild", "channel": "copy_channel"},
        "members": {"campaign": "copy", "user_id": "user_id + copy - 1"},
        "state": {"campaign": "copy"},
        "journal": {"campaign": "copy"},
    }
    for table, different in differences.items():
        columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
        values = ", ".join(different.get(column, f'"{column}"') for column in columns)
        key = next(iter(different))
        database.execute(
            f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table} WHERE {key} = 1"
        )
