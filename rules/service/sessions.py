"""Campaigns in memory: a bounded cache, a lock for each, and commits that keep the two true."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from rules.campaign.rulings.prompts import raise_prompts
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Viewer
from rules.errors import Refusal
from rules.events.narration import Narrated
from rules.model.campaign import Campaign
from rules.service.erasure import unseat_the_erased
from rules.service.outbox import queued_posts, queued_reports
from rules.service.pings import ping_the_touched
from rules.service.timed.timekeeping import keep_time, wake_at
from rules.store import changes
from rules.store.commits import Commit, encode_commit
from rules.store.errors import Unsavable
from rules.store.records import Entry, Home, Post, Saved, SavedLink
from rules.store.store import Store
from rules.threads import computed, on_the_loop

CACHED_BYTES = 100_000_000  # As stored.
WARMED_UP = 1500  # A few seconds' work.
CACHED_GUILDS = 10_000
_DELETED = "That campaign has been deleted."
_LINES_AN_ENTRY = 100  # Of an imported log, so that /log reads only as much as it shows.


def _weight(saved: Saved) -> int:
    drafts = sum(len(draft.text) for draft in saved.state.drafts.values())
    return min(5000 + saved.size + drafts, CACHED_BYTES)


def _imported_entries(tx: Transaction, after: int, now: datetime) -> list[Entry]:
    lines, step = tx.imported_log, _LINES_AN_ENTRY
    return [
        Entry(version=version, at=now, member=None, events=tuple(lines[start : start + step]))
        for version, start in enumerate(range(0, len(lines), step), after + 1)
    ]


def _name_the_encounter(tx: Transaction, before: Campaign, changed: list[changes.Change]) -> None:
    """An undo or redo within one encounter is told where that is played."""
    keys = {change.id for change in changed} & {*before.encounters, *tx.state.encounters}
    if len(keys) == 1:
        [key] = keys
        tx.events = [replace(event, encounter=event.encounter or key) for event in tx.events]


class Concluded(NamedTuple):
    """An action that is ready to be saved."""

    before: Saved
    after: Saved
    entry: Entry
    commit: Commit


def conclude(
    saved: Saved,
    tx: Transaction,
    now: datetime,
    actor: Viewer | None,
    *,
    post_in: int | None = None,
    move_to: int | None = None,
    undoable: bool = True,
) -> Concluded:
    """Add what follows any action, and encode it all. `actor` None is the bot."""
    before, bookkeeping = saved.state, saved.state.bookkeeping
    if is_reversal := (tx.state.bookkeeping.undo, tx.state.bookkeeping.redo) != (
        bookkeeping.undo,
        bookkeeping.redo,
    ):
        unseat_the_erased(tx)  # The rows that came back may be older than an erasure.
    raise_prompts(tx, before)
    keep_time(tx, before, now, actor)
    ping_the_touched(tx, before, actor)
    state = tx.finish()
    changed = changes.in_game(before, state)
    if is_reversal:
        _name_the_encounter(tx, before, changed)
    imported = _imported_entries(tx, bookkeeping.version, now)
    entry = Entry(
        version=bookkeeping.version + len(imported) + 1,
        at=now,
        member=actor.member if actor else None,
        events=tuple(tx.events),
        rolled=tx.dice.used,
        undo=bookkeeping.undo,
        redo=bookkeeping.redo,
    )
    is_narration = any(isinstance(event, Narrated) for event in entry.events)
    is_new_step = (changed or is_narration) and undoable and not is_reversal
    stacks = {"undo": entry.version, "redo": None} if is_new_step else {}
    posts = queued_posts(saved, entry, post_in)
    tx.update_bookkeeping(
        version=entry.version,
        posts=max([bookkeeping.posts, *(p.number for p in posts)]),
        **stacks,
    )
    home = Home(
        guild=saved.home.guild,
        channel=move_to or saved.home.channel,
        ended=state.bookkeeping.ended_at is not None,
        wake_at=wake_at(state),
    )
    reports = queued_reports(saved, state, entry)
    after = Saved(saved.id, home, state, posts, reports=reports, links=saved.links)
    try:
        commit = encode_commit(saved, after, changed, [*imported, entry])
    except Unsavable as error:
        if error.name and actor and actor.is_gm:
            raise Unsavable(f"for {error.name}, {error.cause}") from error
        raise
    after.size = commit.size
    return Concluded(saved, after, entry, commit)


class Gone(Refusal):
    """The campaign has been deleted, or its server has removed the bot."""


class Sessions:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._cache: LRUCache[int, Saved] = LRUCache(CACHED_BYTES, _weight)
        self._guilds: LRUCache[int, dict[int, Home]] = LRUCache(CACHED_GUILDS)
        self._linked: LRUCache[int, dict[int, int]] = LRUCache(CACHED_GUILDS)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.resting: frozenset[int] = frozenset()  # Guilds that have removed the bot.

    def count_cached(self) -> int:
        return len(self._cache)

    def lock(self, key: int) -> asyncio.Lock:
        """One for each campaign, and for each guild's list of them."""
        return self._locks.setdefault(key, asyncio.Lock())

    async def in_guild(self, guild: int) -> dict[int, Home]:
        """Where a guild's campaigns are. Their `wake_at` may be out of date."""
        if (homes := self._guilds.get(guild)) is None:
            async with self.lock(-guild):
                self._guilds[guild] = homes = await self.store.in_guild(guild)
        return homes

    async def linked_in(self, guild: int) -> dict[int, int]:
        """The factions' homes and the encounters' threads in a guild, each with its campaign."""
        if (linked := self._linked.get(guild)) is None:
            async with self.lock(-guild):
                self._linked[guild] = linked = await self.store.linked_channels(guild)
        return linked

    async def forget_guild(self, guild: int) -> None:
        async with self.lock(-guild):  # Or a read already under way would bring it back stale.
            self._guilds.pop(guild, None)
            self._linked.pop(guild, None)

    async def warm_up(self) -> None:
        """Load campaigns that are in play, so that a restart does not bring a rush of reads."""
        for campaign, home in list((await self.store.with_timers()).items())[-WARMED_UP:]:
            with suppress(Exception):  # A campaign that cannot load will say so when it is asked.
                await self.in_guild(home.guild)
                await self.peek(campaign)

    @on_the_loop
    async def peek(self, campaign: int) -> Saved:
        """The last commit, without waiting for an action under way."""
        if campaign in self._cache:
            return await self.load(campaign)
        async with self.lock(campaign):
            return await self.load(campaign)

    async def home(self, campaign: int) -> Home:
        """For the holder of the campaign's lock. Even one that cannot be read has a home."""
        if saved := self._cache.get(campaign):
            return saved.home
        if (home := await self.store.home(campaign)) is None:
            raise Gone(_DELETED)
        return home

    async def load(self, campaign: int) -> Saved:
        """For the holder of the campaign's lock."""
        if (saved := self._cache.get(campaign)) is None:
            if (saved := await self.store.load(campaign)) is None:
                raise Gone(_DELETED)
            self._cache[campaign] = saved
        if saved.home.guild in self.resting:
            raise Gone("I am not a member of this server. Invite me again to go on.")
        return saved

    def forget(self, campaign: int) -> None:
        self._cache.pop(campaign, None)

    async def create(
        self, home: Home, tx: Transaction, now: datetime, actor: Viewer
    ) -> tuple[Saved, Entry]:
        keep_time(tx, None, now, actor)
        tx.update_bookkeeping(version=1, posts=1)
        state = tx.finish()
        entry = Entry(version=1, at=now, member=actor.member, events=tuple(tx.events))
        home, post = replace(home, wake_at=wake_at(state)), Post(number=1, entry=entry)
        try:
            saved = await self.store.create(home, state, post)
        finally:
            await self.forget_guild(home.guild)
        self._cache[saved.id] = saved
        return saved, entry

    async def commit(
        self,
        saved: Saved,
        tx: Transaction,
        now: datetime,
        actor: Viewer | None,
        *,
        undoable: bool = True,
    ) -> None:
        await self.save(await computed(lambda: conclude(saved, tx, now, actor, undoable=undoable)))

    async def save(self, action: Concluded) -> None:
        before, after = action.before, action.after
        try:
            await self.store.commit(before, after, action.commit)
        except BaseException:
            self.forget(before.id)  # Whether or not it landed, the database knows best.
            raise
        self._cache[after.id] = after
        if (after.home.channel, after.home.ended) != (before.home.channel, before.home.ended):
            await self.forget_guild(after.home.guild)

    async def mark_posted(self, campaign: int, number: int, faction: int | None = None) -> None:
        async with self.lock(campaign):
            # Memory first: if the write fails, only a restart repeats the post.
            saved = self._cache.get(campaign)
            if faction is None:
                if saved:
                    saved.posts = [post for post in saved.posts if post.number != number]
                await self.store.mark_posted(campaign, number)
            else:
                if saved:
                    done = (faction, number)
                    saved.reports = [
                        r for r in saved.reports if (r.faction, r.entry.version) != done
                    ]
                await self.store.mark_reported(campaign, faction, number)

    async def links(self, campaign: int) -> Mapping[str, SavedLink]:
        return (await self.peek(campaign)).links

    async def link(self, campaign: int, key: str, link: SavedLink | None) -> None:
        """Remember a channel, thread or message under a key or, given None, forget it."""
        async with self.lock(campaign):
            saved = await self.load(campaign)
            if saved.links.get(key) == link:
                return
            await self.store.link(campaign, key, link)
            if link:
                saved.links[key] = link
            else:
                del saved.links[key]
            if not (link and link.message):
                await self.forget_guild(saved.home.guild)

    async def delete(self, campaign: int, guild: int) -> None:
        await self.store.delete(campaign)
        self.forget(campaign)
        await self.forget_guild(guild)
