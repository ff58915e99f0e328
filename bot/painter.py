"""Drawing pictures off the event loop, and going without when there is no time."""

import asyncio
import logging
from collections.abc import Callable

log = logging.getLogger(__name__)

AT_ONCE = 2
# A longer queue could make an answer miss Discord's three seconds.
LONGEST_QUEUE = 16


class Painter:
    def __init__(self) -> None:
        self._easels = asyncio.Semaphore(AT_ONCE)
        self._queued = 0

    async def paint(self, draw: Callable[[], bytes]) -> bytes | None:
        """A card says in text all that its picture shows, so it can go out without one."""
        if self._queued >= LONGEST_QUEUE:
            return None
        self._queued += 1
        try:
            async with self._easels:
                return await asyncio.to_thread(draw)
        except Exception:
            log.exception("A picture could not be drawn")
            return None
        finally:
            self._queued -= 1
