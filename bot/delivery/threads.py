"""Which thread, if any, each standoff, landing and battle that the table sees is played in."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

import discord

from bot.cards import encounters
from bot.delivery.access import FOR_PUBLIC_THREADS, LONGEST_IDLE, THREAD_NAME, Access, lacking
from bot.delivery.errors import UNREACHABLE, is_about_content
from rules.events.base import Event
from rules.model.campaign import Campaign, Encounter
from rules.service.outbox import Outbox
from rules.service.sessions import Sessions
from rules.store.records import Post, SavedLink

log = logging.getLogger(__name__)

# For one post, since each takes Discord a while. The other encounters get theirs when played.
MOST_NEW_THREADS = 8


def _key(encounter: int) -> str:
    return f"thread {encounter}"


class PostPart(NamedTuple):
    """What one channel gets of a post."""

    channel: int
    events: Sequence[Event]
    encounter: int | None = None  # Set if the channel is its thread.
    is_news: bool = False  # The encounter has just begun or ended, so the table hears of it.


def in_threads(outbox: Outbox) -> frozenset[int]:
    return frozenset(key for key in outbox.view.state.encounters if _key(key) in outbox.links)


def _is_between_rivals(state: Campaign, encounter: Encounter) -> bool:
    factions = {fleet.faction for fleet in state.fleets_in(encounter)} & state.player_factions
    return any(not state.friendly(*pair) for pair in combinations(factions, 2))


class EncounterThreads:
    """A thread's link holds its name. It outlasts the encounter, which an undo may bring back."""

    def __init__(self, sessions: Sessions, access: Access) -> None:
        self._sessions, self._access = sessions, access

    async def split(self, outbox: Outbox, post: Post) -> list[PostPart]:
        """The common channel's part comes first, and may have no events."""
        events, threads = post.entry.events, []
        by_encounter: dict[int, list[Event]] = defaultdict(list)
        for event in events:
            if event.encounter:
                by_encounter[event.encounter].append(event)
        ongoing, room = outbox.view.state.encounters, MOST_NEW_THREADS
        for key, own in by_encounter.items():
            if link := outbox.links.get(_key(key)):
                threads.append(PostPart(link.channel, own, key, is_news=key not in ongoing))
            elif key in ongoing and room:
                room -= 1
                if thread := await self._open(outbox, ongoing[key]):
                    threads.append(PostPart(thread, own, key, is_news=True))
        elsewhere = {part.encounter for part in threads}
        rest = [event for event in events if event.encounter not in elsewhere]
        return [PostPart(post.channel or outbox.home.channel, rest), *threads]

    async def forget(self, outbox: Outbox, thread: int) -> None:
        """One that is gone or locked."""
        for key in [key for key, link in outbox.links.items() if link.channel == thread]:
            await self._sessions.link(outbox.view.campaign, key, None)

    async def close(self, thread: int) -> None:
        """Take it off the channel list. A later post reopens it."""
        with suppress(*UNREACHABLE):
            if isinstance(found := await self._access.channel(thread), discord.Thread):
                await self._access.call(found.edit(archived=True))

    async def _open(self, outbox: Outbox, encounter: Encounter) -> int | None:
        """None if it is played in the common channel."""
        state, key = outbox.view.state, encounter.id
        is_first = min(state.encounters.keys() - in_threads(outbox)) == key
        if is_first and not _is_between_rivals(state, encounter):
            return None
        name = encounters.title(state, encounter)[:THREAD_NAME]
        # The same fleets meet in the same thread, so doing again what was undone makes no second.
        named = (link for link in outbox.links.values() if not link.message and link.detail == name)
        if link := next(named, None) or await self._make(outbox.home.channel, name):
            await self._sessions.link(outbox.view.campaign, _key(key), link)
        return link.channel if link else None

    async def _make(self, channel: int, name: str) -> SavedLink | None:
        parent = await self._access.channel(channel)
        if not isinstance(parent, discord.TextChannel) or lacking(
            FOR_PUBLIC_THREADS, parent.permissions_for(parent.guild.me)
        ):
            return None
        kind = discord.ChannelType.public_thread
        try:
            thread = await self._access.call(
                parent.create_thread(name=name, type=kind, auto_archive_duration=LONGEST_IDLE)
            )
        except discord.HTTPException as error:
            if not (isinstance(error, discord.Forbidden) or is_about_content(error)):
                raise
            log.warning("A thread was not made: %s", error)
            return None
        return SavedLink(channel=thread.id, detail=name)
