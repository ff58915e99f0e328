"""Reading and writing campaigns. Each write is one transaction."""

from collections import deque
from contextlib import suppress
from dataclasses import asdict
from functools import partial

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    insert,
    select,
    true,
    update,
)

from rules.model.campaign import Campaign
from rules.store import changes, loading
from rules.store.commits import Commit, encode_start
from rules.store.database import tables
from rules.store.database.shard import UNSHARDED, Shard
from rules.store.database.tables import (
    IS_UNPOSTED,
    PACKED_ENTRY,
    campaigns,
    facts,
    journal,
    links,
    members,
    removals,
    reports,
)
from rules.store.database.transactions import Database
from rules.store.errors import Conflict, DatabaseDown, UnconfirmedCommit
from rules.store.records import Entry, Home, Post, Report, Saved, SavedLink, StoredEntry
from rules.threads import computed

_BATCH = 100

_ADD_ENTRY, _ADD_MEMBER = insert(journal), insert(members)
_DROP_ROW, _DROP_MEMBER, _DROP_REPORT, _DROP_LINK = (
    delete(table).where(*(column == bindparam(column.name) for column in table.primary_key))
    for table in (tables.state, members, reports, links)
)
_MOVE = update(campaigns).where(campaigns.c.id == bindparam("of"))
_NEWEST_ENTRIES = (
    select(PACKED_ENTRY, journal.c.format)
    .where(journal.c.campaign == bindparam("of"), journal.c.version <= bindparam("up_to"))
    .order_by(journal.c.version.desc())
    .limit(bindparam("limit"))
)
_DROP_POST = (
    update(journal)
    .where(journal.c.campaign == bindparam("of"), journal.c.post == bindparam("number"))
    .values(post=None)
)


def _report_rows(campaign: int, these: list[Report], but: list[Report]) -> list[dict[str, int]]:
    left, out = ({(r.faction, r.entry.version) for r in each} for each in (these, but))
    return [{"campaign": campaign, "faction": f, "version": version} for f, version in left - out]


def _write_members(
    connection: Connection, campaign: int, old: dict[int, int], new: dict[int, int]
) -> None:
    key = {"campaign": campaign}
    if erased := [key | {"member": member} for member in old.keys() - new.keys()]:
        connection.execute(_DROP_MEMBER, erased)
    if joined := [key | {"member": m, "user_id": new[m]} for m in new.keys() - old.keys()]:
        connection.execute(_ADD_MEMBER, joined)


class Store(Database):
    def __init__(self, database_url: str, shard: Shard = UNSHARDED) -> None:
        super().__init__(database_url)
        self.shard = shard
        self._posted: deque[dict[str, int]] = deque()
        self._put_row = self.upsert(tables.state, "data")
        self._put_link = self.upsert(links, "channel", "message", "detail")
        self._put_fact = self.upsert(facts, "value")
        # The campaigns for which this process keeps time and posts.
        self._is_served = shard.serves(campaigns.c.guild) & campaigns.c.guild.not_in(
            select(removals.c.guild)
        )

    async def fact(self, name: str) -> str | None:
        rows = await self.read(select(facts.c.value).where(facts.c.name == name))
        return rows[0].value if rows else None

    async def set_fact(self, name: str, value: str) -> None:
        await self.write(self._put_fact, {"name": name, "value": value})

    async def homes(self, *where: ColumnElement[bool]) -> dict[int, Home]:
        rows = await self.read(select(campaigns).where(*where).order_by(campaigns.c.id))
        return {row.id: loading.home_from(row) for row in rows}

    async def home(self, campaign: int) -> Home | None:
        return (await self.homes(campaigns.c.id == campaign)).get(campaign)

    async def in_guild(self, guild: int) -> dict[int, Home]:
        return await self.homes(campaigns.c.guild == guild)

    async def in_play(self) -> dict[int, Home]:
        return await self.homes(self._is_served, ~campaigns.c.ended)

    async def with_timers(self) -> dict[int, Home]:
        return await self.homes(self._is_served, campaigns.c.wake_at.is_not(None))

    async def with_posts(self) -> dict[int, Home]:
        waiting = select(journal.c.campaign).where(IS_UNPOSTED).union(select(reports.c.campaign))
        return await self.homes(self._is_served, campaigns.c.id.in_(waiting))

    async def linked_channels(self, guild: int) -> dict[int, int]:
        """The factions' channels and the encounters' threads in a guild, each with its campaign."""
        rows = await self.read(
            select(links.c.channel, links.c.campaign)
            .join(campaigns)
            .where(campaigns.c.guild == guild, ~campaigns.c.ended, links.c.message.is_(None))
        )
        return {row.channel: row.campaign for row in rows}

    async def with_member(self, user: int, guild: int | None) -> dict[int, Home]:
        """The campaigns that hold a person's id, in one guild or in all."""
        return await self.homes(
            campaigns.c.id.in_(select(members.c.campaign).where(members.c.user_id == user)),
            true() if guild is None else campaigns.c.guild == guild,
        )

    async def load(self, campaign: int) -> Saved | None:
        if (fetched := await self.snapshot(partial(loading.fetch, campaign))) is None:
            return None
        return await computed(fetched.read)

    async def create(self, home: Home, state: Campaign, post: Post) -> Saved:
        """Save a new campaign, whose first entry is that of `post`."""
        commit = await computed(partial(encode_start, state, post))

        def add(connection: Connection) -> int:
            added = connection.execute(insert(campaigns).returning(campaigns.c.id), asdict(home))
            campaign: int = added.scalar_one()
            self._write_commit(connection, campaign, commit)
            _write_members(connection, campaign, {}, state.members)
            return campaign

        return Saved(await self.transaction(add), home, state, [post], commit.size)

    async def commit(self, before: Saved, after: Saved, commit: Commit) -> None:
        try:
            await self._save(before, after, commit)
        except UnconfirmedCommit:
            is_saved = False
            with suppress(DatabaseDown):
                is_saved = await self._save_again(before, after, commit)
            if not is_saved:
                raise

    async def _save_again(self, before: Saved, after: Saved, commit: Commit) -> bool:
        """Whether it is saved now. The journal's key stops it from being saved twice."""
        try:
            await self._save(before, after, commit)
        except Conflict:
            ours = commit.journal[-1]
            is_ours = (journal.c.campaign == after.id) & (journal.c.version == ours["version"])
            found = select(PACKED_ENTRY).where(is_ours)
            return [row.entry for row in await self.read(found)] == [ours["entry"]]
        return True

    async def _save(self, before: Saved, after: Saved, commit: Commit) -> None:
        def save(connection: Connection) -> None:
            self._write_commit(connection, after.id, commit, is_whole=before.is_upgraded)
            for number in {p.number for p in before.posts} - {p.number for p in after.posts}:
                connection.execute(_DROP_POST, {"of": after.id, "number": number})
            if dropped := _report_rows(after.id, before.reports, but=after.reports):
                connection.execute(_DROP_REPORT, dropped)
            if added := _report_rows(after.id, after.reports, but=before.reports):
                connection.execute(insert(reports), added)
            _write_members(connection, after.id, before.state.members, after.state.members)
            if after.home != before.home:
                connection.execute(_MOVE, asdict(after.home) | {"of": after.id})

        await self.transaction(save)

    def _write_commit(
        self, connection: Connection, campaign: int, commit: Commit, *, is_whole: bool = False
    ) -> None:
        key = {"campaign": campaign}
        # The journal comes first, so that a second writer stops there and holds no row's lock.
        for start in range(0, len(commit.journal), _BATCH):  # Others get their turn between.
            batch = commit.journal[start : start + _BATCH]
            connection.execute(_ADD_ENTRY, [key | row for row in batch])
        if is_whole:
            connection.execute(delete(tables.state).filter_by(campaign=campaign))
        rows = [(key | {"kind": kind, "id": row_id}, data) for kind, row_id, data in commit.rows]
        put = [row | {"data": data} for row, data in rows if data is not None]
        connection.execute(self._put_row, put)
        if gone := [row for row, data in rows if data is None]:
            connection.execute(_DROP_ROW, gone)

    async def mark_posted(self, campaign: int, number: int) -> None:
        """When writes queue, the first of these to get its turn does the work of them all."""

        def mark_all(connection: Connection) -> None:
            if posted := [self._posted.popleft() for _ in range(len(self._posted))]:
                connection.execute(_DROP_POST, posted)

        self._posted.append({"of": campaign, "number": number})
        await self.transaction(mark_all)

    async def mark_reported(self, campaign: int, faction: int, version: int) -> None:
        row = {"campaign": campaign, "faction": faction, "version": version}
        await self.write(_DROP_REPORT, row)

    async def link(self, campaign: int, key: str, link: SavedLink | None) -> None:
        row = {"campaign": campaign, "key": key}
        if link:
            await self.write(self._put_link, row | asdict(link))
        else:
            await self.write(_DROP_LINK, row)

    async def delete(self, campaign: int) -> None:
        await self.write(delete(campaigns).where(campaigns.c.id == campaign))

    async def entries(self, campaign: int, *, up_to: int, limit: int) -> list[Entry]:
        """Newest first."""
        stored = await self.stored_entries(campaign, up_to=up_to, limit=limit)
        return await computed(lambda: [each.read() for each in stored])

    async def stored_entries(self, campaign: int, *, up_to: int, limit: int) -> list[StoredEntry]:
        """The same, for a reader that may want only the first few."""
        rows = await self.read(_NEWEST_ENTRIES, of=campaign, up_to=up_to, limit=limit)
        return [StoredEntry(*row) for row in rows]

    async def whole_journal(self, campaign: int, *, up_to: int) -> list[StoredEntry]:
        """Oldest first. It is fetched in batches, between which others get their turn."""
        stored: list[StoredEntry] = []
        for start in range(1, up_to + 1, _BATCH):
            batch = journal.c.version.between(start, min(start + _BATCH - 1, up_to))
            rows = await self.read(
                select(PACKED_ENTRY, journal.c.format)
                .where(journal.c.campaign == campaign, batch)
                .order_by(journal.c.version)
            )
            stored += (StoredEntry(*row) for row in rows)
        return stored

    async def reversal(self, campaign: int, version: int) -> tuple[Entry, changes.Previous]:
        """An entry with the values that it replaced."""
        [row] = await self.read(select(journal).filter_by(campaign=campaign, version=version))
        stored = StoredEntry(row.entry, row.format)
        entry = await computed(stored.read)
        return entry, changes.Previous(row.previous, row.format)
