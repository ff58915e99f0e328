"""Drawing pictures off the event loop, and going without when there is no time."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack
from weakref import WeakValueDictionary

log = logging.getLogger(__name__)

EASELS = 2
# Any longer, and the answer could miss Discord's three seconds.
LONGEST_WAIT = 1.0


class Painter:
    """One campaign's. It draws one picture at a time, so a huge map holds up nobody else's."""

    def __init__(self, easels: asyncio.Semaphore | None = None) -> None:
        self._hands = asyncio.Lock()
        self._easels = easels or asyncio.Semaphore(EASELS)

    async def paint(self, draw: Callable[[], bytes]) -> bytes | None:
        """A card says in text all that its picture shows, so it can go out without one."""
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(LONGEST_WAIT):
                    await held.enter_async_context(self._hands)
                    await held.enter_async_context(self._easels)
            except TimeoutError:
                return None
            try:
                return await asyncio.to_thread(draw)
            except Exception:
                log.exception("A picture could not be drawn")
                return None


class Studio:
    """Every campaign's painter shares the same few easels."""

    def __init__(self) -> None:
        self._easels = asyncio.Semaphore(EASELS)
        self._painters: WeakValueDictionary[int, Painter] = WeakValueDictionary()

    def painter(self, campaign: int) -> Painter:
        return self._painters.setdefault(campaign, Painter(self._easels))
