"""Deciding which task posts from an outbox, so that its posts keep their order."""

import asyncio
import logging
import time
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord

from bot.cards.card import Card
from bot.delivery.access import Access
from bot.delivery.channels import ChannelSender, Stamp
from bot.delivery.errors import UNREACHABLE, PostFailure
from bot.delivery.homes import FactionHomes
from bot.delivery.live import LiveMessages
from bot.delivery.outbox.factions import FactionReports
from bot.delivery.outbox.poster import Poster
from bot.delivery.outbox.table import TablePosts
from bot.delivery.rate_limiter import RateLimiter, in_batches
from bot.delivery.reply import Reply
from bot.delivery.threads import EncounterThreads
from bot.messages.rendering import RenderPool
from rules.service.referee import Referee

log = logging.getLogger(__name__)

# How long an answer waits behind its campaign's earlier posts, before it is given privately.
LONGEST_WAIT, CHECK_EVERY = 1.0, 0.02


@dataclass
class _Sending:
    """One task at a time posts from an outbox, and others may leave their posts to it."""

    is_busy: bool = False
    has_more: bool = False


class OutboxSender:
    def __init__(self, client: discord.Client, referee: Referee, render_pool: RenderPool) -> None:
        self._referee = referee
        self.limiter = RateLimiter(referee.store.shard.of)
        self.access = Access(client, self.limiter)
        self.homes = FactionHomes(referee, self.access)
        self.live = LiveMessages(referee.sessions, ChannelSender(client, self.limiter))
        self._poster = Poster(referee, render_pool, self.live)
        self._table = TablePosts(self._poster, EncounterThreads(referee.sessions, self.access))
        self._factions = FactionReports(client, referee, self._poster, self.access, self.homes)
        self._sending: WeakValueDictionary[tuple[int, int | None], _Sending] = WeakValueDictionary()

    async def deliver(
        self,
        campaign: int,
        reply: Reply | None = None,
        *,
        faction: int | None = None,
        is_play: bool = True,
    ) -> PostFailure | None:
        """Post from one outbox, through `reply` where it can. If some cannot go, say why."""
        current = self._sending.setdefault((campaign, faction), _Sending())
        if not await _take_over(current, LONGEST_WAIT if reply else 0):
            return None
        post_all = self._table.post_all if faction is None else self._factions.post_all
        try:
            while current.has_more:
                current.has_more = False
                await post_all(await self._referee.outbox(campaign, faction), reply, is_play)
        except UNREACHABLE as error:
            log.warning("The posts of campaign %d wait: %s", campaign, error)
            return PostFailure.of(error)
        finally:
            current.is_busy = False
        return None

    async def deliver_reports(self, campaign: int, *, is_play: bool = True) -> PostFailure | None:
        """Several factions' side by side, so that none waits for one slow channel."""
        factions = {each.faction for each in (await self._referee.sessions.peek(campaign)).reports}
        failures = await in_batches(
            lambda faction: self.deliver(campaign, faction=faction, is_play=is_play),
            sorted(factions),
        )
        return next(filter(None, failures), None)

    async def post(self, channel: int, card: Card, stamp: Stamp) -> None:
        """A card that is in no outbox."""
        await self._poster.post(channel, card, stamp)


async def _take_over(current: _Sending, longest_wait: float) -> bool:
    """Become the one who posts, or else tell whoever does that there is more to post.

    It is no lock, since SimCord never settles while a task waits for one whose holder sleeps.
    """
    give_up_at = time.monotonic() + longest_wait
    while current.is_busy and time.monotonic() < give_up_at:  # noqa: ASYNC110
        await asyncio.sleep(CHECK_EVERY)
    was_free = not current.is_busy
    current.is_busy = current.has_more = True
    return was_free
