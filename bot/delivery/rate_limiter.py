"""Keeping the bot's own requests inside Discord's limits. Answers to interactions are exempt.

aiolimiter does not fit: it cannot put play first, or count a request without waiting for it.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import TypeVar

import discord

T = TypeVar("T")

# Discord allows 50 a second, counted as they arrive, and the network can bunch them.
REQUESTS_A_SECOND, REQUEST_BURST = 42, 3
# Discord bans an address for 10,000 of these in ten minutes. This allows 6,800.
REFUSALS_A_SECOND, REFUSAL_BURST = 8, 2000
_BANNABLE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)
_BATCH = 6


async def in_batches(send: Callable[[int], Awaitable[T]], ids: Sequence[int]) -> list[T]:
    """A few at a time, so that other campaigns' requests do not queue behind them all.

    Not by a semaphore: SimCord never settles while a task waits for one whose holder sleeps.
    """
    results: list[T] = []
    for start in range(0, len(ids), _BATCH):
        results += await asyncio.gather(*map(send, ids[start : start + _BATCH]))
    return results


class LeakyBucket:
    """A steady rate, with a burst allowed ahead of it."""

    def __init__(self, rate: float, burst: float, clock: Callable[[], float]) -> None:
        self._interval, self._credit, self._clock = 1 / rate, burst / rate, clock
        self._paid_until = 0.0

    def wait(self) -> float:
        return max(0.0, self._paid_until - self._credit - self._clock())

    def charge(self) -> None:
        self._paid_until = max(self._paid_until, self._clock()) + self._interval


class RateLimiter:
    """Play never queues behind the background, which gets what is left."""

    def __init__(self, shards: int = 1) -> None:
        """The limits are the token's and the address's, so each shard takes an equal share."""
        requests = REQUESTS_A_SECOND / shards, REQUEST_BURST / shards
        refusals = REFUSALS_A_SECOND / shards, REFUSAL_BURST / shards
        self.backlog = 0  # Requests that are waiting their turn.
        # A simulation stops `monotonic` between inputs, which would make play seem a flood.
        self._play = LeakyBucket(*requests, time.perf_counter)
        self._all = LeakyBucket(*requests, lambda: time.monotonic())
        self._refusals = LeakyBucket(*refusals, time.perf_counter)

    @asynccontextmanager
    async def request(self, *, is_play: bool) -> AsyncIterator[None]:
        await self._sleep(self._refusals.wait())
        wait = (self._play if is_play else self._all).wait()
        self._all.charge()
        if is_play:
            self._play.charge()
        await self._sleep(wait)
        try:
            yield
        except discord.HTTPException as error:
            if error.status in _BANNABLE:
                self._refusals.charge()
            raise

    async def _sleep(self, seconds: float) -> None:
        if seconds:
            self.backlog += 1
            try:
                await asyncio.sleep(seconds)
            finally:
                self.backlog -= 1
