"""Keeping the bot's own requests inside Discord's limits. Answers to interactions are exempt."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

import discord

# Discord allows 50 a second, counted as they arrive, and the network can bunch them.
REQUESTS_A_SECOND, REQUEST_BURST = 44, 3
# Discord bans an address for 10,000 of these in ten minutes. This allows 6,800.
REFUSALS_A_SECOND, REFUSAL_BURST = 8, 2000
_BANNABLE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)


class Meter:
    """A steady rate, with a burst allowed ahead of it."""

    def __init__(self, rate: float, burst: int) -> None:
        self._interval, self._credit = 1 / rate, burst / rate
        self._paid_until = 0.0

    def wait(self, now: float) -> float:
        return max(0.0, self._paid_until - self._credit - now)

    def charge(self, now: float) -> None:
        self._paid_until = max(self._paid_until, now) + self._interval


class Pacer:
    def __init__(self) -> None:
        self.backlog = 0  # Background requests that are waiting their turn.
        self._requests = Meter(REQUESTS_A_SECOND, REQUEST_BURST)
        self._refusals = Meter(REFUSALS_A_SECOND, REFUSAL_BURST)
        self._background = asyncio.Lock()

    @asynccontextmanager
    async def request(self, *, is_play: bool) -> AsyncIterator[None]:
        if is_play:
            await self._take_slot()
        else:
            await self._queue_for_slot()
        try:
            yield
        except discord.HTTPException as error:
            if error.status in _BANNABLE:
                self._refusals.charge(time.perf_counter())
            raise

    async def _queue_for_slot(self) -> None:
        """The background holds one slot at a time, so play never has more than one ahead of it."""
        self.backlog += 1
        try:
            async with self._background:
                await self._take_slot()
        finally:
            self.backlog -= 1

    async def _take_slot(self) -> None:
        now = time.perf_counter()  # Real time, even where a simulation has stopped the clock.
        wait = max(self._requests.wait(now), self._refusals.wait(now))
        self._requests.charge(now + wait)
        if wait:
            await asyncio.sleep(wait)
