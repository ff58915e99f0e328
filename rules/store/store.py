"""Reading and writing campaigns. Each write is one transaction."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from dataclasses import asdict
from typing import Any

from sqlalchemy import ColumnElement, Executable, Row, bindparam, delete, insert, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from rules.model.base import adapter
from rules.model.campaign import Campaign
from rules.store import changes, database, tables
from rules.store.records import JOURNAL_FORMAT, Entry, Home, Post, Saved
from rules.store.tables import campaigns, facts, journal, members, outbox


class Conflict(Exception):  # noqa: N818
    """Another writer got there first."""


_ADD_ENTRY, _ADD_POST, _ADD_MEMBER = insert(journal), insert(outbox), insert(members)
_DROP_ROW = delete(tables.state).where(
    *(tables.state.c[key] == bindparam(key) for key in ("campaign", "kind", "id"))
)
_DROP_POST = delete(outbox).where(
    *(outbox.c[key] == bindparam(key) for key in ("campaign", "number"))
)


def _entry(text: str) -> Entry:
    entry: Entry = adapter(Entry).validate_json(text)
    return entry


class Store:
    def __init__(self, database_url: str) -> None:
        self.engine = database.create_engine(database_url)
        is_sqlite = self.engine.dialect.name == "sqlite"
        # SQLite takes one writer. Queueing here is fairer and faster than its busy-waiting.
        self._writer: AbstractAsyncContextManager[Any] = (
            asyncio.Lock() if is_sqlite else nullcontext()
        )
        upsert: Callable[..., Any] = sqlite.insert if is_sqlite else postgresql.insert
        self._put_row, self._put_fact = (
            (put := upsert(table)).on_conflict_do_update(
                index_elements=table.primary_key, set_={column: put.excluded[column]}
            )
            for table, column in ((tables.state, "data"), (facts, "value"))
        )

    async def open(self) -> None:
        await database.migrate(self.engine)

    async def close(self) -> None:
        await self.engine.dispose()

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[AsyncConnection]:
        try:
            async with self._writer, self.engine.begin() as connection:
                yield connection
        except IntegrityError as error:
            raise Conflict from error

    async def _read(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        async with self.engine.connect() as connection:
            return (await connection.execute(query)).all()

    async def fact(self, name: str) -> str | None:
        rows = await self._read(select(facts.c.value).where(facts.c.name == name))
        return rows[0].value if rows else None

    async def set_fact(self, name: str, value: str) -> None:
        async with self._writing() as connection:
            await connection.execute(self._put_fact, {"name": name, "value": value})

    async def homes(self, where: ColumnElement[bool]) -> dict[int, Home]:
        rows = await self._read(select(campaigns).where(where).order_by(campaigns.c.id))
        return {
            row.id: Home(guild=row.guild, channel=row.channel, ended=row.ended, wake_at=row.wake_at)
            for row in rows
        }

    async def in_guild(self, guild: int) -> dict[int, Home]:
        return await self.homes(campaigns.c.guild == guild)

    async def with_timers(self) -> dict[int, Home]:
        return await self.homes(campaigns.c.wake_at.is_not(None))

    async def with_posts(self) -> dict[int, Home]:
        return await self.homes(campaigns.c.id.in_(select(outbox.c.campaign)))

    async def load(self, campaign: int) -> Saved | None:
        if (home := (await self.homes(campaigns.c.id == campaign)).get(campaign)) is None:
            return None
        state = tables.state
        rows = await self._read(
            select(state.c.kind, state.c.id, state.c.data).where(state.c.campaign == campaign)
        )
        people = await self._read(select(members).where(members.c.campaign == campaign))
        unposted = await self._read(
            select(outbox.c.number, outbox.c.channel, journal.c.entry)
            .join(
                journal, (journal.c.campaign == campaign) & (journal.c.version == outbox.c.version)
            )
            .where(outbox.c.campaign == campaign)
            .order_by(outbox.c.number)
        )
        return Saved(
            campaign,
            home,
            changes.assemble(map(tuple, rows), {row.member: row.user_id for row in people}),
            [Post(number=p.number, channel=p.channel, entry=_entry(p.entry)) for p in unposted],
        )

    async def create(self, home: Home, state: Campaign, entry: Entry, post: Post | None) -> int:
        async with self._writing() as connection:
            added = await connection.execute(
                insert(campaigns).returning(campaigns.c.id), asdict(home)
            )
            campaign: int = added.scalar_one()
            rows = changes.in_game(None, state) + changes.in_bookkeeping(None, state)
            await self._write(connection, campaign, rows, entry, "[]", post)
            await self._add_members(connection, campaign, state.members)
        return campaign

    async def commit(
        self,
        before: Saved,
        after: Saved,
        changed: Sequence[changes.Change],
        entry: Entry,
    ) -> None:
        old_posts, new_posts = (
            {post.number: post for post in each.posts} for each in (before, after)
        )
        post = next((new_posts[number] for number in new_posts.keys() - old_posts.keys()), None)
        rows = [*changed, *changes.in_bookkeeping(before.state, after.state)]
        previous = changes.encode_previous(changed)
        async with self._writing() as connection:
            await self._write(connection, after.id, rows, entry, previous, post)
            for number in old_posts.keys() - new_posts.keys():
                await connection.execute(_DROP_POST, {"campaign": after.id, "number": number})
            joined = dict(after.state.members.items() - before.state.members.items())
            await self._add_members(connection, after.id, joined)
            if after.home != before.home:
                moved = update(campaigns).where(campaigns.c.id == after.id)
                await connection.execute(moved, asdict(after.home))

    async def _write(
        self,
        connection: AsyncConnection,
        campaign: int,
        changed: Sequence[changes.Change],
        entry: Entry,
        previous: str,
        post: Post | None,
    ) -> None:
        key = {"campaign": campaign}
        record = {
            "version": entry.version,
            "format": JOURNAL_FORMAT,
            "entry": changes.encode(entry),
            "previous": previous,
        }
        await connection.execute(_ADD_ENTRY, key | record)
        rows = [(key | {"kind": change.kind, "id": change.id}, change.new) for change in changed]
        put = [row | {"data": changes.encode(new)} for row, new in rows if new is not None]
        await connection.execute(self._put_row, put)
        if gone := [row for row, new in rows if new is None]:
            await connection.execute(_DROP_ROW, gone)
        if post:
            queued = {"number": post.number, "version": entry.version, "channel": post.channel}
            await connection.execute(_ADD_POST, key | queued)

    async def _add_members(
        self, connection: AsyncConnection, campaign: int, joined: dict[int, int]
    ) -> None:
        if joined:
            rows = [
                {"campaign": campaign, "member": m, "user_id": user} for m, user in joined.items()
            ]
            await connection.execute(_ADD_MEMBER, rows)

    async def mark_posted(self, campaign: int, number: int) -> None:
        async with self._writing() as connection:
            await connection.execute(_DROP_POST, {"campaign": campaign, "number": number})

    async def delete(self, campaign: int) -> None:
        async with self._writing() as connection:
            await connection.execute(delete(campaigns).where(campaigns.c.id == campaign))

    async def entries(self, campaign: int, *, up_to: int, limit: int) -> list[Entry]:
        """Newest first."""
        rows = await self._read(
            select(journal.c.entry)
            .where(journal.c.campaign == campaign, journal.c.version <= up_to)
            .order_by(journal.c.version.desc())
            .limit(limit)
        )
        return [_entry(row.entry) for row in rows]

    async def reversal(self, campaign: int, version: int) -> tuple[Entry, str] | None:
        """An entry with the values that it replaced, unless they are in an older format."""
        rows = await self._read(
            select(journal.c.entry, journal.c.previous).where(
                journal.c.campaign == campaign,
                journal.c.version == version,
                journal.c.format == JOURNAL_FORMAT,
            )
        )
        return (_entry(rows[0].entry), rows[0].previous) if rows else None
